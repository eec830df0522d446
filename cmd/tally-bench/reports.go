package main

import (
	"fmt"
	"strings"
)

// question is a report as tally's arguments, and as DuckDB's SQL with a %s for the condition on its dates.
type question struct {
	title string
	args  []string
	sql   string
}

// period is a span of days, or all time if it has none.
type period struct{ name, since, until string }

var (
	always     = period{name: "all time"}
	week       = period{"a week", "2025-06-02", "2025-06-08"}
	month      = period{"a calendar month", "2025-06-01", "2025-06-30"}
	quarter    = period{"a quarter", "2025-04-01", "2025-06-30"}
	thirtyDays = period{"30 days from mid-month", "2025-06-17", "2025-07-16"}
	ninetyDays = period{"90 days from mid-month", "2025-06-17", "2025-09-14"}
)

// selecting returns the flags that select the first names of a kind, and the condition that does.
func selecting(kind string, count int) (args []string, condition string) {
	var names []string
	for i := range count {
		args, names = append(args, "--"+kind, word(kind, i)), append(names, word(kind, i))
	}
	return args, kind + " IN ('" + strings.Join(names, "', '") + "')"
}

func topFlavors(kiosks int) question {
	args, condition := selecting("kiosk", kiosks)
	return question{fmt.Sprintf("top-flavors, %d kiosks", kiosks), append([]string{"top-flavors"}, args...), `
		SELECT string_agg(flavor, ' ' ORDER BY total DESC, flavor) FROM (
		  SELECT flavor, sum(scoops) AS total FROM sales WHERE %s AND ` + condition + `
		  GROUP BY flavor ORDER BY total DESC, flavor LIMIT 3)`}
}

func aboveAverage() question {
	args, condition := selecting("type", 3)
	return question{"above-average, 3 types", append([]string{"above-average"}, args...), `
		WITH runners AS (
		  SELECT runner, sum(distance) AS metres, count(distance) AS entries FROM diary WHERE %s AND ` + condition + ` GROUP BY runner)
		SELECT runner FROM runners
		WHERE metres * (SELECT sum(entries) FROM runners) > (SELECT sum(metres) FROM runners) * entries
		ORDER BY runner`}
}

var topBigram = question{"top-bigram", []string{"top-bigram"}, `
	WITH titles AS (
	  SELECT string_split(title, ' ') AS w, views
	  FROM pages JOIN (SELECT page_code, count(*) AS views FROM visits WHERE %s GROUP BY page_code) USING (page_code)
	), pairs AS (SELECT unnest(w[:-2]) AS a, unnest(w[2:]) AS b, views FROM titles)
	SELECT a, b FROM pairs GROUP BY a, b ORDER BY sum(views) DESC, a, b LIMIT 1`}

func revenue(kind string) question {
	return question{kind + "-revenue", []string{kind + "-revenue", "--top", "0", "--format", "csv"}, `
		SELECT 'rank,` + kind + `,scoops,revenue';
		SELECT row_number() OVER (ORDER BY sum(revenue) DESC, ` + kind + `) AS rank, ` + kind + `, sum(scoops), sum(revenue)
		FROM sales WHERE %s GROUP BY ` + kind + ` ORDER BY rank`}
}

var busyHours = question{"busy-hours", []string{"busy-hours", "--format", "csv"}, `
	SELECT 'weekday,hour,scoops';
	SELECT dayname(DATE '2023-12-31' + day::INT), hour, scoops FROM (
	  SELECT isodow(date) AS day, hour(time) AS hour, sum(scoops) AS scoops FROM sales WHERE %s GROUP BY ALL)
	ORDER BY day, hour`}

var pace = question{"pace, 1 type", []string{"pace", "--type", word("type", 0), "--format", "csv"}, `
	SELECT 'type,runner,workouts,distance,seconds,pace';
	SELECT type, runner, workouts, metres, seconds, format('{}:{:02d}', pace // 60, mod(pace, 60)) FROM (
	  SELECT type, runner, count(*) AS workouts, sum(distance) AS metres, sum(duration) AS seconds,
	         ((2000 * seconds + metres) // (2 * metres))::INT AS pace
	  FROM diary WHERE %s AND type = '` + word("type", 0) + `' AND distance IS NOT NULL GROUP BY type, runner)
	ORDER BY type, seconds / metres, runner`}

// database loads a year of a shape into tally's file and DuckDB's, and returns the name that they share.
func (b *bench) database(s shape) string {
	if !b.loaded[s.name] {
		b.loaded[s.name] = true
		b.remove(s.name + ".db")
		b.remove(s.name + ".duckdb")
		b.fill(s.name, s.table, b.year(s))
	}
	return s.name
}

func (b *bench) fill(db, table, file string) {
	b.execute(b.tallyOn(db+".db", "load", table, file)...)
	b.execute(duckImport(db+".duckdb", table, file)...)
}

// duckImport keeps money exact, as tally does.
func duckImport(db, table, file string) []string {
	const types = "['BIGINT', 'DECIMAL(12, 2)', 'TIME', 'DATE', 'VARCHAR']"
	return duckdb(fmt.Sprintf("CREATE TABLE %s AS FROM read_csv('%s', header = true, auto_type_candidates = %s)", table, file, types), db)
}

// asking returns tally's way to answer a question, and DuckDB's.
func (b *bench) asking(db string, q question, p period) (ours, theirs entrant) {
	args, condition := append([]string{"report"}, q.args...), "true"
	if p != always {
		args = append(args, "--since", p.since, "--until", p.until)
		condition = fmt.Sprintf("date BETWEEN '%s' AND '%s'", p.since, p.until)
	}
	theirs = entrant{name: "duckdb", command: duckdb(fmt.Sprintf(q.sql, condition), "-readonly", db+".duckdb")}
	return entrant{name: "tally", command: b.tallyOn(db+".db", args...), want: theirs.command}, theirs
}

func (b *bench) ask(db string, q question, periods ...period) {
	for _, p := range periods {
		ours, theirs := b.asking(db, q, p)
		b.race(db+": "+q.title+", "+p.name, 5*b.runs, ours, theirs)
	}
}

func reports(b *bench) {
	periods := []period{always, month, quarter, week}
	b.ask(b.database(b.wide()), topFlavors(50), periods...)
	b.ask(b.database(b.diary()), aboveAverage(), periods...)
	visits := b.database(b.visits())
	b.fill(visits, "pages", b.pages())
	b.ask(visits, topBigram, periods...)
}

func money(b *bench) {
	sales := b.database(b.wideTills())
	for _, q := range []question{revenue("flavor"), revenue("kiosk"), busyHours} {
		b.ask(sales, q, always)
	}
	b.ask(b.database(b.diary()), pace, always)
}

// edit times a report before and after one row is changed in the sqlite3 shell. The change decides the answer.
func edit(b *bench) {
	db := b.database(b.wide())
	row := b.rows / 2
	change := fmt.Sprintf("UPDATE sales SET scoops = 1000000, kiosk = '%s' WHERE rowid = ", word("kiosk", 0))
	b.copy(db+".db", "edited.db")
	b.execute("sqlite3", "edited.db", fmt.Sprint(change, row))
	if !isMissing("duckdb") {
		b.copy(db+".duckdb", "edited.duckdb")
		// DuckDB counts rows from 0.
		b.execute(duckdb(fmt.Sprint(change, row-1), "edited.duckdb")...)
	}
	usual, _ := b.asking(db, topFlavors(50), always)
	edited, _ := b.asking("edited", topFlavors(50), always)
	usual.name, edited.name = "as loaded", "after the edit"
	b.race(db+": "+topFlavors(50).title+", and one row edited", 5*b.runs, usual, edited)
}
