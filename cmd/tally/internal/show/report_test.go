package show_test

import (
	"math"
	"slices"
	"strings"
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
	}, show.Rounding{})
	want := []show.Cell{{}, show.TextCell("007"), show.IntCell(7), number("9e999"), number("-9e999")}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestScoopsKeepTheirDecimalsBesideMoney(t *testing.T) {
	report := store.ParseReport("mine", `-- figure: sold
		SELECT sum(s.scoops) AS sold, sum(scoops), scoops, avg(scoops) AS mean, as_money(cents) AS revenue
		FROM sales AS s`)
	columns := []string{"sold", "sum(scoops)", "scoops", "mean", "revenue", "before", "change"}
	for value, want := range map[float64]string{
		3.125:   "3.125 3.125 3.125 3.12 3.12 3.125 3.125",
		3:       "3 3 3 3.00 3.00 3 3",
		1.0 / 3: "0.33 0.33 0.33 0.33 0.33 0.33 0.33",
	} {
		values := slices.Repeat([]store.Value{{Kind: store.Real, Real: value}}, len(columns))
		var texts []string
		for _, c := range show.Row(values, show.RoundingOf(report, columns)) {
			texts = append(texts, c.Text)
		}
		if got := strings.Join(texts, " "); got != want {
			t.Errorf("%v is shown as %s, want %s", value, got, want)
		}
	}
}
