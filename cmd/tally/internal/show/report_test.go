package show_test

import (
	"math"
	"slices"
	"testing"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

func TestReportFindsItsOwnColumns(t *testing.T) {
	report := store.Definition{Subject: []string{"kiosk", "absent"}, Figure: "scoops", Line: "mean", OneLine: true}
	for _, c := range []struct {
		columns []string
		grouped bool
		subject []int
		bars    int
	}{
		{columns: []string{"kiosk", "scoops", "mean"}, subject: []int{0}, bars: 1},
		{columns: []string{"kiosk", "kiosk", "scoops", "mean"}, grouped: true, subject: []int{0, 1}, bars: 2},
	} {
		got := show.ReportTable(report, &store.Result{Columns: c.columns}, c.grouped)
		if !slices.Equal(got.Subject, c.subject) || got.Chart.BarColumn != c.bars {
			t.Errorf("%v: the subject is %v, and the bars are column %d", c.columns, got.Subject, got.Chart.BarColumn)
		}
		if got.OneLine == c.grouped || got.Chart.HasLine == c.grouped {
			t.Errorf("%v: OneLine is %v, and HasLine %v", c.columns, got.OneLine, got.Chart.HasLine)
		}
	}
}

func TestRowKeepsKindsAndIsValidInJSON(t *testing.T) {
	got := show.Row([]store.Value{
		{Kind: store.Null},
		{Kind: store.Text, Text: "007"},
		{Kind: store.Integer, Integer: 7},
		{Kind: store.Real, Real: math.Inf(1)},
		{Kind: store.Real, Real: math.Inf(-1)},
	}, false)
	want := []show.Cell{{}, show.TextCell("007"), show.IntCell(7), number("9e999"), number("-9e999")}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
