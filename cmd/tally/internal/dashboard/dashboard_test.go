package dashboard

import (
	"strings"
	"testing"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// dailySales has 10 scoops on each day of a range, as seen on 15 June 2026.
func dailySales(data dayRange, s store.Selection) (*history, store.Selection) {
	var held store.History
	for date := data.since; date <= data.until; date = addDays(date, 1) {
		held.Days = append(held.Days, store.Day{Date: date, Sums: store.Sums{Rows: 1, Amount: 10}})
		held.Rows++
		held.Amount += 10
	}
	s.Now = midnight("2026-06-15")
	return newHistory(allLogs[0], held, s), s
}

func TestFreshness(t *testing.T) {
	for _, c := range []struct {
		last, period string
		alerts       bool
		state        render.State
		headline     string
	}{
		{"2026-06-14", "", false, render.Fresh, "The data is up to date"},
		{"2026-06-14", "", true, render.Stale, "Some data may be missing"},
		{"2026-06-12", "", false, render.Unsure, "The latest sales are 3 days old"},
		{"2026-06-01", "this-month", false, render.Stale, "The latest sales are 14 days old"},
		{"2026-06-01", "last-month", false, render.Fresh, "The data reaches the end of the period"},
	} {
		h, _ := dailySales(dayRange{"2026-01-01", c.last}, store.Selection{Period: c.period})
		if got := freshness([]*history{h}, c.alerts); got.State != c.state || got.Headline != c.headline {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}

func TestComparesLikeWithLike(t *testing.T) {
	for _, c := range []struct {
		data                 dayRange
		period, change, note string
	}{
		{dayRange{"2026-01-01", "2026-06-15"}, "", "no change", "against 300 in 16 Apr – 15 May 2026"},
		{dayRange{"2026-05-25", "2026-06-10"}, "", "no change", "against 70 in 28 May – 3 Jun 2026"},
		{dayRange{"2026-06-10", "2026-06-10"}, "", "", "Too few days"},
		{dayRange{"2026-01-01", "2026-06-12"}, "this-month", "no change", "against 120 in 1–12 May 2026"},
		{dayRange{"2026-01-01", "2026-06-12"}, "last-month", "3.3%", "against 300 in 1–30 Apr 2026"},
		{dayRange{"2026-05-01", "2026-06-12"}, "last-month", "", "1–30 Apr 2026 has no data"},
		{dayRange{"2026-04-20", "2026-06-12"}, "last-month", "", "the data begins on 20 Apr 2026"},
	} {
		h, s := dailySales(c.data, store.Selection{Period: c.period})
		if got := totalOf(h, comparisonOf(h, s)); got.Change != c.change || !strings.Contains(got.Notes[0], c.note) {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}

func TestTrendFitsItsSpan(t *testing.T) {
	for since, want := range map[string]string{"2026-05-01": "day", "2026-01-01": "week", "2023-06-01": "month", "2010-01-01": "year"} {
		h, _ := dailySales(dayRange{since, "2026-06-14"}, store.Selection{})
		if trend, _ := trendOf(h, ""); trend.Title != "Scoops by "+want {
			t.Errorf("since %s: %q", since, trend.Title)
		}
	}
}
