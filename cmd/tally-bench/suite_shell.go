package main

import (
	"fmt"
	"strings"

	//nolint:depguard // The shell is timed on the files themselves.
	"github.com/tally/tally/queries"
)

// shellQuery is a file of queries/, as the sqlite3 shell runs it, and the same in DuckDB's SQL.
type shellQuery struct {
	name string
	// columns are those that sql gives. The two shells print a float differently, so none is one.
	columns string
	sql     string
}

// rankingOf returns DuckDB's query for the kiosks or the flavors, in the order of a sum.
func rankingOf(kind, figure, columns string) string {
	const ranking = `
		SELECT row_number() OVER (ORDER BY sum(%[2]s) DESC, %[1]s) AS rank, %[1]s, %[3]s
		FROM sales GROUP BY %[1]s ORDER BY rank`
	return fmt.Sprintf(ranking, kind, figure, columns)
}

const scoopsAndCents = "sum(scoops), (100 * sum(revenue))::BIGINT"

var salesQueries = []shellQuery{
	{"top-flavors", "*", rankingOf("flavor", "scoops", "sum(scoops)") + " LIMIT 3"},
	{"flavor-revenue", "*", rankingOf("flavor", "revenue", scoopsAndCents)},
	{"kiosk-revenue", "*", rankingOf("kiosk", "revenue", scoopsAndCents)},
	{
		"flavor-share", "rank, flavor, scoops, CAST(round(10 * share) AS INTEGER)",
		rankingOf("flavor", "scoops", "sum(scoops), round(1000 * sum(scoops) / sum(sum(scoops)) OVER ())::INT"),
	},
	{"kiosks", "*", `
		SELECT row_number() OVER (ORDER BY sum(scoops) DESC, kiosk) AS rank, kiosk, sum(scoops),
		       first(flavor ORDER BY scoops DESC, flavor)
		FROM (SELECT kiosk, flavor, sum(scoops) AS scoops FROM sales GROUP BY ALL) GROUP BY kiosk ORDER BY rank`},
	{"busy-hours", "*", fmt.Sprintf(busyHoursRows, "true")},
	{"sales-summary", "days, orders, scoops, revenue", `
		SELECT count(DISTINCT date), count(DISTINCT (kiosk, date, receipt)) FILTER (scoops > 0), ` + scoopsAndCents + `
		FROM sales`},
}

var diaryQueries = []shellQuery{
	{"above-average", "runner, workouts, distance", `
		WITH runners AS (SELECT runner, count(distance) AS entries, sum(distance) AS metres FROM diary GROUP BY runner)
		FROM runners
		WHERE metres * (SELECT sum(entries) FROM runners) > (SELECT sum(metres) FROM runners) * entries
		ORDER BY runner`},
	{"leaderboard", "runner, workouts, distance", `
		SELECT runner, count(*), sum(distance) AS metres
		FROM diary WHERE distance > 0 GROUP BY runner ORDER BY metres DESC, runner`},
	{"pace", "type, runner, workouts, distance, seconds", `
		SELECT type, runner, count(*), sum(distance) AS metres, sum(duration) AS seconds
		FROM diary WHERE distance > 0 GROUP BY type, runner ORDER BY type, seconds / metres, runner`},
	{"bests", "type, runner, longest, CAST(pace AS INTEGER)", `
		SELECT type, runner, max(distance) AS longest,
		       coalesce(min(1000 * duration // distance) FILTER (distance >= 1000)::TEXT, '')
		FROM diary WHERE distance > 0 GROUP BY type, runner ORDER BY type, longest DESC, runner`},
}

var visitsQueries = []shellQuery{
	{"top-bigram", "first, second", fmt.Sprintf(topBigram.sql, "true")},
	{"top-pages", "page_code, title, views", `
		SELECT page_code, title, views
		FROM (SELECT page_code, count(*) AS views FROM visits GROUP BY ALL) LEFT JOIN pages USING (page_code)
		ORDER BY views DESC, page_code LIMIT 10`},
}

// shellSuite times what someone who opens the file with sqlite3 would run.
func shellSuite(b *bench) {
	runs := reportRunsPerLoad * b.runs
	chain := databasesOf(b, chainSales(b.rows))
	ranking := duckdbOn(chain, rankingOf("flavor", "scoops", "sum(scoops)"))
	b.compare(chain+": flavor_ranking", runs,
		task{name: "duckdb", command: ranking},
		task{name: "sqlite3", command: sqliteOn(chain, "SELECT * FROM flavor_ranking"), rightAnswer: ranking})

	groupBy := func(table string) task {
		const query = "SELECT flavor, sum(scoops) FROM %s GROUP BY flavor ORDER BY flavor"
		right := duckdbOn(chain, fmt.Sprintf(query, "sales"))
		return task{name: table, command: sqliteOn(chain, fmt.Sprintf(query, table)), rightAnswer: right}
	}
	b.compare(chain+": a GROUP BY in sqlite3", b.runs, groupBy("sales"), groupBy("clean_sales"))

	compareInShell(b, chain, runs, salesQueries...)
	compareInShell(b, databasesOf(b, diary(b.rows)), b.runs, diaryQueries...)
	compareInShell(b, siteDatabases(b), b.runs, visitsQueries...)
}

func compareInShell(b *bench, databases string, runs int, all ...shellQuery) {
	for _, q := range all {
		file, err := queries.FS.ReadFile(q.name + ".sql")
		b.folder.check(err)
		// The shell would take the file's first comment for an option.
		sql := "\n" + strings.TrimSuffix(string(file), ";\n")
		inDuckDB := task{name: "duckdb", command: duckdbOn(databases, q.sql)}
		b.compare(databases+": queries/"+q.name+".sql", runs, inDuckDB, task{
			name:        "sqlite3",
			command:     sqliteOn(databases, sql),
			answer:      sqliteOn(databases, "SELECT "+q.columns+" FROM ("+sql+")"),
			rightAnswer: inDuckDB.command,
		})
	}
}

// sqliteOn returns the command that prints the rows of some SQL from tally's NAME.db, as duckdb does.
func sqliteOn(databases, sql string) []string {
	return []string{"sqlite3", "-batch", "-list", "-noheader", "-separator", " ", databases + ".db", sql}
}
