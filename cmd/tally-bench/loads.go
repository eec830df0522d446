package main

import (
	"cmp"
	"errors"
	"fmt"
)

const (
	createSales = "CREATE TABLE sales (kiosk TEXT, flavor TEXT, scoops INTEGER, date TEXT)"
	sumSales    = "SELECT count(*) || ' ' || sum(scoops) FROM sales"
)

func sqlite(db string, commands ...string) []string {
	return append([]string{"sqlite3", "-batch", "-separator", " ", db}, commands...)
}

func duckdb(db, sql string, flags ...string) []string {
	return append(append([]string{"duckdb", "-batch", "-list", "-noheader", "-separator", " "}, flags...), db, "-c", sql)
}

func duckImport(table, file string) string {
	return fmt.Sprintf("CREATE OR REPLACE TABLE %s AS SELECT * FROM read_csv('%s', header = true);", table, file)
}

// loading is tally's first load of a file of sales.
func (b *bench) loading(name, db, file string) entrant {
	return entrant{
		name: name, command: b.tallyOn(db, "load", "sales", file), before: b.removing(db),
		answer: b.tallyOn(db, "sql", "--format", "answer", sumSales),
	}
}

func loads(b *bench) error {
	file, err := b.sales(b.rows)
	if err != nil {
		return err
	}
	importing := func(name string, more ...string) entrant {
		commands := append([]string{createSales, ".import --csv --skip 1 " + file + " sales"}, more...)
		return entrant{name: name, command: sqlite("load.sqlite", commands...), before: b.removing("load.sqlite"), answer: sqlite("load.sqlite", sumSales)}
	}
	again := b.loading("tally, the same file again", "load.db", file)
	again.before = nil
	existing := b.loading("tally, into a database that exists", "load.db", file)
	existing.before = func() error {
		diary, err := b.diary(100)
		return cmp.Or(err, b.removing("load.db")(), b.prepare(b.tallyOn("load.db", "load", "diary", diary)))
	}
	return b.race("Load the sales CSV", b.runs,
		b.loading("tally", "load.db", file),
		again,
		entrant{name: "tally check", command: b.tallyOn("load.db", "check"), apart: true},
		existing,
		importing("sqlite3 .import"),
		importing("sqlite3 .import and an index", "CREATE INDEX by_kiosk ON sales (kiosk, flavor, scoops)"),
		entrant{
			name: "duckdb", command: duckdb("load.duckdb", duckImport("sales", file)),
			before: b.removing("load.duckdb"), answer: duckdb("load.duckdb", sumSales),
		},
	)
}

// upgrade times the first write to a database that an earlier tally made, beside that tally's load of it.
func upgrade(b *bench) error {
	if b.earlier == "" {
		return errors.New("the suite upgrade needs -earlier")
	}
	file, err1 := b.sales(b.rows)
	diary, err2 := b.diary(100)
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	earlier := b.loading("the earlier tally's load", "upgrade.db", file)
	earlier.command[0] = b.earlier
	return b.race("Upgrade a database of sales", b.runs, earlier,
		entrant{name: "a load of 100 workouts, which upgrades it", command: b.tallyOn("upgrade.db", "load", "diary", diary), answer: earlier.answer})
}

// scale compares tally with itself on ten times the rows.
func scale(b *bench) error {
	var loading []entrant
	for _, rows := range []int{b.rows, 10 * b.rows} {
		file, err := b.sales(rows)
		if err != nil {
			return err
		}
		e := b.loading(fmt.Sprintf("%d rows", rows), fmt.Sprintf("scale-%d.db", rows), file)
		e.apart = true
		loading = append(loading, e)
	}
	if err := b.race("Load the sales CSV", min(b.runs, 3), loading...); err != nil {
		return err
	}
	for _, rows := range []int{b.rows, 10 * b.rows} {
		if _, err := b.loadAll(fmt.Sprintf("scale-%d.db", rows), rows); err != nil {
			return err
		}
	}
	for _, q := range questions()[:3] {
		var entrants []entrant
		for _, rows := range []int{b.rows, 10 * b.rows} {
			entrants = append(entrants, entrant{name: fmt.Sprintf("%d rows", rows), command: b.tallyOn(fmt.Sprintf("scale-%d.db", rows), q.args...), apart: true})
		}
		if err := b.race(q.title, 5*b.runs, entrants...); err != nil {
			return err
		}
	}
	return nil
}
