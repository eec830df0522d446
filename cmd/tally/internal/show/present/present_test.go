package present_test

import (
	"math"
	"slices"
	"testing"

	"github.com/tally/tally/cmd/tally/internal/show/present"
	"github.com/tally/tally/cmd/tally/internal/show/render"
	"github.com/tally/tally/store"
)

func TestReportFindsItsOwnColumns(t *testing.T) {
	d := store.Definition{Subject: []string{"kiosk", "absent"}, Figure: "scoops", Line: "mean", OneLine: true}
	for _, c := range []struct {
		columns []string
		grouped bool
		subject []int
		bars    int
	}{
		{[]string{"kiosk", "scoops", "mean"}, false, []int{0}, 1},
		{[]string{"kiosk", "kiosk", "scoops", "mean"}, true, []int{0, 1}, 2},
	} {
		got := present.Report(d, &store.Result{Columns: c.columns}, c.grouped)
		if !slices.Equal(got.Subject, c.subject) || got.Chart.Bars != c.bars {
			t.Errorf("%v: the subject is %v, and the bars are column %d", c.columns, got.Subject, got.Chart.Bars)
		}
		if got.OneLine == c.grouped || got.Chart.HasLine == c.grouped {
			t.Errorf("%v: OneLine is %v, and HasLine %v", c.columns, got.OneLine, got.Chart.HasLine)
		}
	}
}

func TestRowKeepsKindsAndIsValidInJSON(t *testing.T) {
	got := present.Row([]store.Value{
		{Kind: store.Null},
		{Kind: store.Text, Text: "007"},
		{Kind: store.Integer, Integer: 7},
		{Kind: store.Real, Real: math.Inf(1)},
		{Kind: store.Real, Real: math.Inf(-1)},
	}, false)
	want := []render.Cell{{}, render.TextCell("007"), render.IntCell(7), {Kind: render.Number, Text: "9e999"}, {Kind: render.Number, Text: "-9e999"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
