package read_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// FuzzExports reads headers, subtotals, voids and distances.
// A file gives at most a row for each line, or a fault in words.
func FuzzExports(f *testing.F) {
	f.Add("kiosk,flavor,qty,Void?\nPark,Liquor Total,3,\nPark,Gin,1,False\nPark,Rum,2,no\nPark,Ale,4,True\nPark,,3,\n")
	f.Add("Filiale;Sorte;Menge;Datum\nPark;Minze;2,9999999;1. März 2026\nPark;Summe;3;\n")
	f.Add("runner,type,Distance,Distance.1,date\nAda,Run,6.32,6325.6,2026-03-01\n" +
		"Ada,Swim,\"1,500\",1500.0,2026-03-02\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, table := range []*tables.Table{tables.Sales, tables.Diary} {
			file, err := readtest.Try(t, table, text, read.Options{})
			if _, worded := errors.AsType[*problem.Problem](err); err != nil && !worded {
				t.Fatalf("%s: %v", table.Name, err)
			}
			lines := int64(strings.Count(text, "\n") + strings.Count(text, "\r") + 1)
			if err == nil && file.Format == input.CSV && !file.Gzipped && file.Count > lines {
				t.Fatalf("%s: %d rows from %d lines", table.Name, file.Count, lines)
			}
		}
	})
}
