package subtotals_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestWhatEndsATable(t *testing.T) {
	const sales = "kiosk,flavor,scoops|k,a,600000|k,b,400000"
	const closed = sales + "|Total,,7"
	readtest.Check(t, tables.Sales, "flavor", []readtest.Case{
		{Name: "a thousandth short", Text: sales + "|,,999000", Want: "a b", Says: "skipped a totals row"},
		{Name: "more than that", Text: sales + "|,,998999", Want: "a b", Says: "kiosk: is blank"},
		{Name: "five lines of text", Text: closed + strings.Repeat("|Note", 5), Want: "a b", Says: "skipped 5 lines"},
		{Name: "six", Text: closed + strings.Repeat("|Note", 6), Want: "a b", Says: "stands among the rows"},
	})
}

func TestHowManyRowsProveASum(t *testing.T) {
	const plain = "kiosk,flavor,scoops|"
	readtest.Check(t, tables.Sales, "flavor", []readtest.Case{
		{Name: "one", Text: plain + "k,a,3|k,Fage Total,3", Want: "a Fage Total"},
		{Name: "two", Text: plain + "k,a,1|k,b,2|k,Fage Total,3", Want: "a b", Says: "skipped a totals row"},
	})
}

func TestMostHeadingsMustAddUp(t *testing.T) {
	const text = "kiosk,group,flavor,scoops|k,,Ices,3|k,Ices,a,1|k,Ices,b,2|k,,Teas,9|k,Teas,c,1"
	readtest.Check(t, tables.Sales, "flavor", []readtest.Case{
		{Name: "half", Text: text, Want: "Ices a b Teas c"},
		{Name: "most", Text: text + "|k,,Pies,4|k,Pies,d,4", Want: "a b Teas c d", Says: "skipped 2 totals rows"},
	})
}

func TestSubtotalsOfOtherTables(t *testing.T) {
	readtest.Check(t, tables.Diary, "distance", []readtest.Case{{
		Name: "workouts", Text: "runner,type,distance|a,Run,500|a,Run,700|a,Run Total,1200",
		Want: "500 700", Says: "skipped a totals row",
	}})
	readtest.Check(t, tables.Visits, "page_code", []readtest.Case{
		{Name: "views", Text: "page,views|/a,1|/b,2|Total,3", Want: "/a /b", Says: "skipped a totals row"},
		{Name: "a page called Total", Text: "page|/a|/b|Total", Want: "/a /b Total"},
	})
}

func TestHeadingsAreSoughtInTheFirstThousandRows(t *testing.T) {
	// The heading is itself in no group.
	for ungrouped, wantNotes := range map[int]int{999: 1, 1000: 0} {
		text := "kiosk,group,flavor,scoops\n" + strings.Repeat("k,x,a,1\n", ungrouped) +
			"k,,Ices,3\nk,Ices,a,1\nk,Ices,b,2\n"
		if f := readtest.Read(t, tables.Sales, text, read.Options{}); len(f.Notes) != wantNotes {
			t.Errorf("after %d rows: got %v, want %d notes", ungrouped, f.Notes, wantNotes)
		}
	}
}

func TestFiftyThousandSubtotalsAreTheMost(t *testing.T) {
	const group = "k,a,1\nk,b,2\nk,,3\n"
	text := header + strings.Repeat(group, 50_000)
	if f := readtest.Read(t, tables.Sales, text, read.Options{}); f.Count != 100_000 || f.BadCount != 0 {
		t.Errorf("got %d rows and %d bad ones", f.Count, f.BadCount)
	}
	_, err := readtest.Try(t, tables.Sales, text+group, read.Options{})
	if !strings.Contains(fmt.Sprint(err), "limit of 50,000 totals") {
		t.Errorf("got %v", err)
	}
}
