package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

const sumSales = "SELECT count(*), sum(scoops) FROM "

// loading is a command on load.db, after which it must hold the sales in a file, or in those that a pattern matches.
func (b *bench) loading(name string, before func(), holds string, args ...string) entrant {
	return entrant{
		name: name, before: before, command: b.tallyOn("load.db", args...),
		answer: b.tallyOn("load.db", "sql", "--format", "answer", sumSales+"sales"),
		want:   duckdb(sumSales + "read_csv('" + holds + "')"),
	}
}

func (b *bench) startAnew() { b.remove("load.db") }

// exporting is a load of the next export, which has the path of the last.
func (b *bench) exporting(name, file string, isFirst bool) entrant {
	return b.loading(name, func() {
		if isFirst {
			b.startAnew()
		}
		b.check(cmp.Or(os.RemoveAll(b.path("export.csv")), os.Link(b.path(file), b.path("export.csv"))))
	}, file, "load", "sales", "export.csv")
}

// raceLoads times a first load of a year beside the peers', and then some more work.
func (b *bench) raceLoads(s shape, more ...entrant) {
	year := b.year(s)
	create := "CREATE TABLE sales (" + strings.Replace(s.header, "scoops", "scoops INTEGER", 1) + ")"
	first := []entrant{
		{name: "sqlite3 .import", before: b.startAnew, command: []string{"sqlite3", "load.db", create, ".import --csv --skip 1 " + year + " sales"}},
		{name: "duckdb", before: b.startAnew, command: duckImport("load.db", "sales", year)},
		b.exporting("tally", year, true),
	}
	b.race(fmt.Sprintf("%s: load %d sales", s.name, 365*s.perDay), b.runs, append(first, more...)...)
}

func loads(b *bench) { b.raceLoads(b.wide()) }

// chain has the shape of a real chain's sales: eleven rows for each day, kiosk and flavor.
func chain(b *bench) {
	s := tills("chain", b.perDay(0.4), 12, 40)
	b.ask(b.database(s), topFlavors(3), week, thirtyDays, ninetyDays)
	b.raceLoads(s, b.exporting("tally, the file again with a day added", b.export(s, -364, 1, false), false))
}

// memory is for the peak of a first load and of a new version, of rows with and without marks.
func memory(b *bench) {
	for _, s := range []shape{b.wide(), b.wideTills()} {
		b.race(fmt.Sprintf("%s: load %d sales twice", s.name, 365*s.perDay), 1,
			b.exporting("a first load", b.year(s), true),
			b.exporting("a new version with corrected rows", b.export(s, -364, 1, true), false))
	}
}

// window times an export of 7 days, with one new day and some corrected rows, into a year and into a tenth of one.
func window(b *bench) {
	s := b.wideTills()
	var entrants []entrant
	for _, days := range []int{36, 365} {
		db := fmt.Sprint("history", days, ".db")
		b.remove(db)
		b.execute(b.tallyOn(db, "load", "sales", b.export(s, 1-days, 0, false))...)
		entrants = append(entrants, b.loading(fmt.Sprintf("into %d rows", days*s.perDay), func() { b.copy(db, "load.db") },
			b.export(s, 1-days, 1, true), "load", "sales", b.export(s, -5, 1, true)))
	}
	b.race(fmt.Sprintf("Load a window of 7 days, of %d sales each", s.perDay), b.runs, entrants...)
}

// daily times a first update from a year's daily files and from ten years'.
func daily(b *bench) {
	s := tills("daily", 136, 10, 30)
	tenth := max(b.rows*365/5_000_000, 1)
	var entrants []entrant
	for _, days := range []int{tenth, 10 * tenth} {
		folder := fmt.Sprint("daily", days)
		for day := 1 - days; day <= 0; day++ {
			b.generate(folder+dayAt(day).Format("/2006-01-02.csv"), func(w io.Writer) { s.write(w, day, day, false) })
		}
		b.generate(folder+"/tally.toml", func(w io.Writer) { fmt.Fprintln(w, "[[source]]\nname = 'tills'\ntable = 'sales'\nfiles = '*.csv'") })
		entrants = append(entrants, b.loading(fmt.Sprint(days, " new files"), b.startAnew, b.export(s, 1-days, 0, false), "update", "--config", folder))
	}
	b.race(fmt.Sprintf("Update from daily files of %d sales", s.perDay), 1, entrants...)
}

func tracks(b *bench) {
	tenth := max(b.rows/25_000, 1)
	var entrants []entrant
	for _, count := range []int{tenth, 10 * tenth} {
		folder := fmt.Sprint("tracks", count)
		for i := range count {
			b.generate(fmt.Sprintf("%s/%d.gpx", folder, i), func(w io.Writer) { writeTrack(w, dayAt(-i).Add(9*time.Hour)) })
		}
		entrants = append(entrants, entrant{
			name: fmt.Sprint(count, " files"), before: b.startAnew,
			command: b.tallyOn("load.db", "load", "diary", folder+"/*.gpx", "--set", "runner=Ada"),
			answer:  b.tallyOn("load.db", "sql", "--format", "answer", "SELECT count(*), sum(seconds), sum(distance) FROM diary"),
			want:    duckdb(fmt.Sprintf("SELECT %d, %[1]d * 3600, %[1]d * round(6371000 * radians(0.09))::INT", count)),
		})
	}
	b.race("Load GPX tracks of an hour each", 1, entrants...)
}

// upgrade times the first write to a database that an earlier tally made, beside a load of the same rows.
func upgrade(b *bench) {
	if b.earlier == "" {
		fmt.Fprintln(b.out, "\nThe suite upgrade is left out, since it needs -earlier")
		return
	}
	year := b.year(b.wide())
	b.remove("earlier.db")
	b.execute(b.earlier, "-q", "--db", "earlier.db", "load", "sales", year)
	b.race("Upgrade a database of sales", b.runs,
		b.loading("a load of them", b.startAnew, year, "load", "sales", year),
		b.loading("an alias, which upgrades the file", func() { b.copy("earlier.db", "load.db") }, year, "alias", "kiosk", "typo", word("kiosk", 0)),
	)
}
