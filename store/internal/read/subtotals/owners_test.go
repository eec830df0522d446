package subtotals_test

import (
	"testing"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestTotalOfARunner(t *testing.T) {
	const header = "runner,type,distance (km)|"
	const ada = "Ada,Run,5|Ada,Run,7|"
	const skipped = "skipped a totals row"
	readtest.Check(t, tables.Diary, "runner", []readtest.Case{
		{Name: "after the name", Text: header + ada + "Ada Total,Run,12|Bo,Run,3", Want: "Ada Ada Bo", Says: skipped},
		{Name: "before the name", Text: header + ada + "Total Ada,Run,12|Bo,Run,3", Want: "Ada Ada Bo", Says: skipped},
		{Name: "of one row", Text: header + "Ada,Run,5|Ada Total,Run,5|Bo,Run,3", Want: "Ada Bo", Says: skipped},
		{
			Name: "below a runner who has none", Text: header + "Bo,Run,3|" + ada + "Ada Total,Run,12",
			Want: "Bo Ada Ada", Says: skipped,
		},
		{
			Name: "for each runner", Text: header + ada + "Ada Total,Run,12|Bo,Run,3|Bo,Run,4|Bo Total,Run,7",
			Want: "Ada Ada Bo Bo", Says: "skipped 2 totals rows",
		},
		{
			Name: "not the sum", Text: header + ada + "Ada Total,Run,13",
			Want: "Ada Ada Ada Total", Says: "--where 'runner!=Ada Total'",
		},
	})
}

func TestTotalOfAKiosk(t *testing.T) {
	const park = "kiosk,flavor,scoops|Park,a,1|Park,b,1|"
	readtest.CheckSales(t, []readtest.SalesCase{
		{Name: "its own", Text: park + "Park Total,a,2", Rows: "Park a 1; Park b 1", Says: "skipped a totals row"},
		{Name: "another shop", Text: park + "Station Total,a,2", Rows: "Park a 1; Park b 1; Station Total a 2"},
	})
}

func TestTotalOfAKioskStaysAsFormat9ReadIt(t *testing.T) {
	const park = "kiosk,flavor,scoops\nPark,a,1\nPark,b,1\n"
	if !readtest.Read(t, tables.Sales, park+"Park Total,a,2\n", read.Options{}).Revisions.SkipsOwnersTotals {
		t.Error("the file does not say that format 9 read it otherwise")
	}
	if readtest.Read(t, tables.Sales, park+"Park Total,,2\n", read.Options{}).Revisions.SkipsOwnersTotals {
		t.Error("a total with no flavor is said to have been read otherwise")
	}
	unrevised := read.Options{Columns: columns.Options{Unrevised: true}}
	if f := readtest.Read(t, tables.Sales, park+"Park Total,a,2\n", unrevised); f.Count != 3 {
		t.Errorf("got %d rows, want 3", f.Count)
	}
}
