package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"time"
)

// refreshes times one week's refresh against a table, and against a tenth of it with as many rows a day.
func refreshes(b *bench) error {
	const longest = 360
	perDay := max(b.rows/longest, 1)
	week, err := b.generate(fmt.Sprintf("week-%d.csv", perDay), func(w io.Writer, _ *rand.Rand) { writeDays(w, -5, 1, perDay, true) })
	if err != nil {
		return err
	}
	var entrants []entrant
	for _, length := range []int{longest / 10, longest} {
		name := fmt.Sprintf("history-%d", length*perDay)
		history, err := b.generate(name+".csv", func(w io.Writer, _ *rand.Rand) { writeDays(w, 1-length, 0, perDay, false) })
		if err != nil {
			return err
		}
		if err := b.removing(name + ".db")(); err != nil {
			return err
		}
		if err := b.prepare(b.tallyOn(name+".db", "load", "sales", history, "--source", "tills")); err != nil {
			return err
		}
		entrants = append(entrants, entrant{
			name:    fmt.Sprintf("a table of %d rows", length*perDay),
			before:  b.copying(name+".db", "refresh.db"),
			command: b.tallyOn("refresh.db", "load", "sales", week, "--source", "tills", "--refresh"),
			answer:  b.tallyOn("refresh.db", "sql", "--format", "answer", sumSales+" WHERE date >= '"+dayAt(-5)+"'"),
		})
	}
	return b.race(fmt.Sprintf("Refresh 7 days of %d sales each", perDay), b.runs, entrants...)
}

// dayAt returns a date, counted from the last day of the history.
func dayAt(offset int) string {
	return time.Date(2025, 12, 30+offset, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

// writeDays writes sales that depend only on their day. If corrected is set, one in a hundred has another flavor.
func writeDays(w io.Writer, first, last, perDay int, corrected bool) {
	fmt.Fprint(w, salesHeader)
	for offset := first; offset <= last; offset++ {
		day := dayAt(offset)
		random := seeded(day)
		for i := range perDay {
			line := sale(random, i, day)
			if corrected && i%100 == 50 {
				line = kiosks[0] + ",corrected,1," + day
			}
			fmt.Fprintln(w, line)
		}
	}
}

// copying returns a step that puts a copy of one database in place of another, safely on disk.
func (b *bench) copying(from, to string) func() error {
	return func() error {
		if err := b.removing(to)(); err != nil {
			return err
		}
		original, err := os.Open(b.path(from))
		if err != nil {
			return err
		}
		defer original.Close()
		copied, err := os.Create(b.path(to))
		if err != nil {
			return err
		}
		defer copied.Close()
		if _, err := io.Copy(copied, original); err != nil {
			return err
		}
		return copied.Sync()
	}
}
