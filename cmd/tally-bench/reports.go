package main

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
)

// question is a report, as tally's arguments and as a peer's SQL.
type question struct {
	title string
	args  []string
	sql   string
	// inSQLite is set if sqlite3 is asked too.
	inSQLite bool
}

func selecting(report, flag string, names []string) (args []string, list string) {
	args = []string{"report", report}
	for _, name := range names {
		args = append(args, flag, name)
	}
	return args, "('" + strings.Join(names, "', '") + "')"
}

func topFlavors(condition string) string {
	return `SELECT group_concat(flavor, ' ' ORDER BY total DESC, flavor) FROM (
		SELECT flavor, sum(scoops) AS total FROM sales WHERE ` + condition + ` GROUP BY flavor ORDER BY total DESC, flavor LIMIT 3)`
}

func aboveAverage(condition string) string {
	return `
		WITH runners AS (
		  SELECT runner, sum(distance) AS metres, count(distance) AS entries FROM diary WHERE ` + condition + ` GROUP BY runner)
		SELECT runner FROM runners
		WHERE metres * (SELECT sum(entries) FROM runners) > (SELECT sum(metres) FROM runners) * entries
		ORDER BY runner`
}

func topBigram(condition string) string {
	return `
		WITH titles AS (
		  SELECT string_split(title, ' ') AS w, views
		  FROM pages JOIN (SELECT page_code, count(*) AS views FROM visits WHERE ` + condition + ` GROUP BY page_code) USING (page_code)
		), pairs AS (SELECT unnest(w[:-2]) AS a, unnest(w[2:]) AS b, views FROM titles)
		SELECT a, b FROM pairs GROUP BY a, b ORDER BY sum(views) DESC, a, b LIMIT 1`
}

// topFlavorsBy is top-flavors --by, as CSV. A group is the value of key, and label prints it as g.
func topFlavorsBy(name, key, label string) question {
	return question{title: "top-flavors --by " + name, args: []string{"report", "top-flavors", "--by", name, "--format", "csv"}, sql: `
		SELECT '` + name + `,rank,flavor,scoops';
		SELECT concat_ws(',', ` + label + `, rank, flavor, total) FROM (
		  SELECT *, row_number() OVER (PARTITION BY g ORDER BY total DESC, flavor) AS rank
		  FROM (SELECT ` + key + ` AS g, flavor, sum(scoops) AS total FROM sales GROUP BY g, flavor))
		WHERE rank <= 3 ORDER BY g, rank`}
}

// asking is a report for some names, which can be asked about any period.
type asking struct {
	title     string
	args      []string
	sql       func(condition string) string
	condition string
}

func (a asking) always() question {
	return question{title: a.title, args: a.args, sql: a.sql(a.condition)}
}

func (a asking) during(period, since, until string) question {
	return question{
		title: a.title + ", " + period, args: slices.Concat(a.args, []string{"--since", since, "--until", until}),
		sql: a.sql(fmt.Sprintf("date BETWEEN '%s' AND '%s' AND %s", since, until, a.condition)),
	}
}

func (a asking) week() question  { return a.during("a week", "2025-06-02", "2025-06-08") }
func (a asking) month() question { return a.during("a calendar month", "2025-06-01", "2025-06-30") }

func someKiosks() asking {
	args, list := selecting("top-flavors", "--kiosk", kiosks[:50])
	return asking{"top-flavors, 50 kiosks", args, topFlavors, "kiosk IN " + list}
}

// questions starts with the three reports that have no period.
func questions() []question {
	args, list := selecting("above-average", "--type", types[:3])
	someTypes := asking{"above-average, 3 types", args, aboveAverage, "type IN " + list}
	bigram := asking{"top-bigram", []string{"report", "top-bigram"}, topBigram, "true"}
	everyKiosk := asking{"top-flavors, every kiosk", []string{"report", "top-flavors"}, topFlavors, "true"}
	first := someKiosks().always()
	first.inSQLite = true
	return []question{
		first, someTypes.always(), bigram.always(), everyKiosk.always(), everyKiosk.week(), everyKiosk.month(),
		someKiosks().week(), someKiosks().month(),
		someKiosks().during("a quarter", "2025-04-01", "2025-06-30"),
		someKiosks().during("30 days from mid-month", "2025-06-17", "2025-07-16"),
		someTypes.week(), someTypes.month(), bigram.week(), bigram.month(),
		topFlavorsBy("month", "date_trunc('month', date)", "strftime(g, '%Y-%m')"), topFlavorsBy("kiosk", "kiosk", "g"),
	}
}

// loadAll fills a tally database, and returns the file of each table.
func (b *bench) loadAll(db string, rows int) (map[string]string, error) {
	sales, err1 := b.sales(rows)
	diary, err2 := b.diary(rows)
	visits, err3 := b.visits(rows, pageCount)
	pages, err4 := b.pages(pageCount)
	files := map[string]string{"sales": sales, "diary": diary, "visits": visits, "pages": pages}
	err := cmp.Or(err1, err2, err3, err4)
	for _, table := range []string{"sales", "diary", "visits", "pages"} {
		if err == nil {
			err = b.prepare(b.tallyOn(db, "load", table, files[table]))
		}
	}
	return files, err
}

func reports(b *bench) error {
	if err := cmp.Or(b.removing("report.db")(), b.removing("report.sqlite")()); err != nil {
		return err
	}
	files, err := b.loadAll("report.db", b.rows)
	for table, file := range files {
		if err == nil {
			err = b.prepare(duckdb("report.duckdb", duckImport(table, file)))
		}
	}
	if err == nil {
		err = b.prepare(sqlite("report.sqlite", createSales, ".import --csv --skip 1 "+files["sales"]+" sales", "CREATE INDEX by_kiosk ON sales (kiosk, flavor, scoops)"))
	}
	for _, q := range questions() {
		entrants := []entrant{
			{name: "tally", command: b.tallyOn("report.db", q.args...)},
			{name: "duckdb", command: duckdb("report.duckdb", q.sql, "-readonly")},
		}
		if q.inSQLite {
			// Before 3.44, group_concat takes no ORDER BY, and keeps the order that it is given.
			sql := strings.Replace(q.sql, " ORDER BY total DESC, flavor)", ")", 1)
			entrants = append(entrants, entrant{name: "sqlite3 with an index", command: sqlite("report.sqlite", sql)})
		}
		if err == nil {
			err = b.race(q.title, 5*b.runs, entrants...)
		}
	}
	return err
}

// countedRuns times run on counted files of the largest guaranteed sizes.
func countedRuns(b *bench) error {
	long := func(n, length int) string { return (word("", n) + strings.Repeat("a", length))[:length-1] + "z" }
	lines := func(w io.Writer, count int, line func(i int) string) {
		for i := range count {
			fmt.Fprintln(w, line(i))
		}
	}
	sales, err1 := b.generate("flavors.txt", func(w io.Writer, random *rand.Rand) {
		fmt.Fprintln(w, 500, 2000)
		lines(w, 500, func(i int) string { return long(i, 15) })
		lines(w, 2000, func(int) string {
			return fmt.Sprint(long(random.IntN(500), 15), " ", long(random.IntN(500), 15), " ", random.IntN(10001))
		})
		fmt.Fprintln(w, 500)
		lines(w, 500, func(i int) string { return long(i, 15) })
	})
	diary, err2 := b.generate("runners.txt", func(w io.Writer, random *rand.Rand) {
		fmt.Fprintln(w, 2000)
		lines(w, 2000, func(i int) string { return fmt.Sprint(long(i, 12), " ", types[i%8], " ", 1+random.IntN(100_000)) })
		fmt.Fprintln(w, 8)
		lines(w, 8, func(i int) string { return types[i] })
	})
	visits, err3 := b.generate("bigram.txt", func(w io.Writer, random *rand.Rand) {
		fmt.Fprintln(w, 1000, 1000)
		lines(w, 1000, func(i int) string { return long(i, 12) + " " + long(random.IntN(1000), 12) })
		lines(w, 1000, func(i int) string {
			line := long(i, 12)
			for range 10 {
				line += " " + long(random.IntN(1000), 20)
			}
			return line
		})
	})
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	return b.race("run on the largest guaranteed counted files", 5*b.runs,
		entrant{name: "duckdb -c 'SELECT 1'", command: []string{"duckdb", "-c", "SELECT 1"}, apart: true},
		entrant{name: "tally run top-flavors", command: []string{b.tally, "run", "top-flavors", sales}, apart: true},
		entrant{name: "tally run above-average", command: []string{b.tally, "run", "above-average", diary}, apart: true},
		entrant{name: "tally run top-bigram", command: []string{b.tally, "run", "top-bigram", visits}, apart: true},
	)
}
