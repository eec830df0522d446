package totals

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/store/internal/calendar"
)

func days(since, until string) calendar.Period { return calendar.Period{Since: since, Until: until} }

func TestPlan(t *testing.T) {
	var (
		current = State{Intact: true}
		week    = days("2026-06-01", "2026-06-07")
		pier    = [2][]string{{"Pier"}, nil}
	)
	for _, c := range []struct {
		name  string
		query Query
		state State
		want  []piece
	}{
		{
			"all time takes the smallest grain",
			Query{Log: Sales, By: Second}, current,
			[]piece{{from: storedTotals, grain: Second, sign: Plus}},
		},
		{
			"a selected name needs its part",
			Query{Log: Sales, By: Second, Only: pier}, current,
			[]piece{{from: storedTotals, grain: First | Second, sign: Plus}},
		},
		{
			"a short period takes days",
			Query{Log: Sales, By: Second, Period: week}, current,
			[]piece{{from: storedTotals, grain: Date | Second, period: week, sign: Plus}},
		},
		{
			"a partial grain needs the other blocks",
			Query{Log: Visits, By: First, Period: week}, current,
			[]piece{
				{from: storedTotals, grain: Date | First, period: week, sign: Plus},
				{from: blocksNotByDay, period: week, sign: Plus},
			},
		},
		{
			"a long period takes months, plus and minus days",
			Query{Log: Diary, Period: days("2026-01-03", "2026-06-02")}, current,
			[]piece{
				{from: storedTotals, grain: Month, period: days("2026-01-01", "2026-05-31"), sign: Plus},
				{from: storedTotals, grain: Date, period: days("2026-06-01", "2026-06-02"), sign: Plus},
				{from: storedTotals, grain: Date, period: days("2026-01-01", "2026-01-02"), sign: Minus},
			},
		},
		{
			"weekdays do not follow from months",
			Query{Log: Diary, By: Weekday, Period: days("2026-01-01", "2026-06-30")}, current,
			[]piece{{from: storedTotals, grain: Date, period: days("2026-01-01", "2026-06-30"), sign: Plus}},
		},
		{
			"with no grain that fits, the blocks are read",
			Query{Log: Sales, By: Hour, Only: pier, Period: week}, current,
			[]piece{{from: allBlocks, period: week, sign: Plus}},
		},
		{
			"edits are taken out as they were, and put in as they are",
			Query{Log: Sales}, State{Intact: true, Edited: true},
			[]piece{{from: storedTotals, sign: Plus}, {from: beforeEdits, sign: Minus}, {from: afterEdits, sign: Plus}},
		},
		{
			"without its triggers, the log is read",
			Query{Log: Sales, Period: week}, State{},
			[]piece{{from: wholeLog, period: week, sign: Plus}},
		},
		{
			"so it is if rows may have gone without a trace",
			Query{Log: Sales}, State{Intact: true, Edited: true, Hidden: true},
			[]piece{{from: wholeLog, sign: Plus}},
		},
	} {
		if diff := cmp.Diff(c.want, plan(c.query, c.state), cmp.AllowUnexported(piece{})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
	}
}

func TestSpan(t *testing.T) {
	for _, c := range []struct {
		grain Parts
		date  string
		hour  int
		want  string
		ok    bool
	}{
		{First, "", NoHour, "", true},
		{Month, "2026-06-03", 9, "2026-06", true},
		{Month, "", 9, "", false},
		{Date, "2026-06-03", NoHour, "2026-06-03", true},
		{Date | Hour, "2026-06-03", 0, "2026-06-03 0", true},
		{Date | Hour, "2026-06-03", NoHour, "", false},
		{Weekday | Hour, "2026-06-03", 14, "3 14", true},
	} {
		if got, ok := c.grain.span(c.date, c.hour); got != c.want || ok != c.ok {
			t.Errorf("%+v: got %q, %t", c, got, ok)
		}
	}
}

func TestHourOf(t *testing.T) {
	for clock, want := range map[string]int{"": NoHour, "noon": NoHour, "7": 7, "7:30": 7, "07:30:00": 7, "1430": 14} {
		if got := hourOf([]byte(clock)); got != want {
			t.Errorf("the hour of %q is %d, want %d", clock, got, want)
		}
	}
}
