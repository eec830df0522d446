package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/sqltext"
)

// This file is --compare: any ranking, joined to itself for another period.

// comparison holds the selected period, as far as the data goes, and the one that it is compared with.
type comparison struct{ now, before calendar.Period }

// comparisonFor returns the periods of a selection that has Compare. If the data of some logs ends within the selected
// period, both are cut to as many days.
func comparisonFor(sums *summer, logs []*totals.Log, s selection) (comparison, error) {
	today := s.Today()
	now := s.period()
	now.Until = cmp.Or(now.Until, max(today, now.Since))
	dataEnd := ""
	for _, log := range logs {
		last, err := sums.lastDate(log, today)
		if err != nil {
			return comparison{}, err
		}
		dataEnd = max(dataEnd, last)
	}
	// A period that has no data at all is cut only by today.
	if dataEnd < now.Since {
		dataEnd = today
	}
	before := periodBefore(now, s).AsFarAs(now, dataEnd)
	if dataEnd >= now.Since {
		now.Until = min(now.Until, dataEnd)
	}
	return comparison{now: now, before: before}, nil
}

// periodBefore returns the whole period that a selection's Compare stands for.
func periodBefore(now calendar.Period, s selection) calendar.Period {
	switch s.Compare {
	case api.CompareYearAgo:
		return now.YearAgo()
	case api.ComparePrevious:
		// The last 30 days may happen to be a month, and are still compared with 30 days.
		if calendar.LastDays(s.Period) > 0 {
			return now.DaysBefore()
		}
		return now.Previous()
	}
	named, _ := calendar.Named(s.Compare, s.Today())
	return named
}

// side is one run of a report's query within a statement. Without --compare there is only sideNow.
type side string

const (
	// sideNow is the ranking as it is shown.
	sideNow side = "now"
	// sideThen is the whole ranking of the period before.
	sideThen side = "then"
	// sideExact is sideNow without rounding, so that a change is that of the distances themselves.
	sideExact side = "exact"
)

// table returns the name of the side's CTE.
func (s side) table() string { return "tally_" + string(s) }

// column returns a column of the side's CTE.
func (s side) column(name string) string { return s.table() + "." + sqltext.Name(name) }

// sideQuery is what one side runs.
type sideQuery struct {
	name      side
	query     string
	selection selection
}

// sidesOf returns the sides of a comparison.
func sidesOf(query string, s selection, c comparison) []sideQuery {
	unit := distanceUnitNamed(s.DistanceUnit)
	whole := s
	whole.Top = allRows
	sides := []sideQuery{
		{name: sideNow, query: unit.rounded(query), selection: s},
		{name: sideThen, query: unit.unrounded(query), selection: whole.during(c.before)},
	}
	if unit != metre {
		sides = append(sides, sideQuery{name: sideExact, query: unit.unrounded(query), selection: whole})
	}
	return sides
}

// figureBehind returns the report's figure for a column that a comparison adds, and any other column as it is.
func (d Definition) figureBehind(column string) string {
	if column == "before" || column == "change" {
		return d.Figure
	}
	return column
}

// comparedRanking writes the SELECT that joins the sides.
type comparedRanking struct {
	definition Definition
	// columns are those of each side.
	columns []string
	unit    distanceUnit
}

// sql returns the ranking with the columns before and change, and then whoever had a figure before and has none.
func (c comparedRanking) sql() string {
	return c.ranked() + "\nUNION ALL\n" + c.stopped() + "\nLIMIT :top"
}

// ranked returns the rows of sideNow, each with what sideThen has for it.
func (c comparedRanking) ranked() string {
	figure := c.definition.Figure
	now := sideNow.column(figure)
	joins := c.leftJoin(sideThen)
	if c.unit != metre {
		now = sideExact.column(figure)
		joins += "\n" + c.leftJoin(sideExact)
	}
	before := "coalesce(" + sideThen.column(figure) + ", 0)"
	if c.definition.HoldsPerCent(figure) {
		before = "coalesce(" + sideThen.column(figure) + ", 0.0)"
	}
	if c.definition.showsMoney() {
		// Rows without revenue earned something unknown, and not nothing.
		hadNoRow := sideThen.column(c.definition.Subject[0]) + " IS NULL"
		before = "iif(" + hadNoRow + ", 0, " + sideThen.column(figure) + ")"
	}
	return fmt.Sprintf("SELECT tally_now.*, %s AS before, %s AS change\nFROM tally_now\n%s",
		c.rounded(before), c.change(now, before), joins)
}

// change returns the SQL for how much a figure has risen.
func (c comparedRanking) change(now, before string) string {
	if c.definition.HoldsPerCent(c.definition.Figure) {
		return toOnePlace(now + " - " + before)
	}
	if !c.isRounded() && sqltext.Mentions(c.definition.SQL, scoopsColumn.name) {
		return exactDifference(now, before)
	}
	return c.rounded(now + " - " + before)
}

// stopped returns the rows of sideThen that sideNow lacks.
func (c comparedRanking) stopped() string {
	var columns []string
	for _, name := range c.columns {
		columns = append(columns, c.stoppedColumn(name))
	}
	figure := sideThen.column(c.definition.Figure)
	columns = append(columns, c.rounded(figure), c.rounded("-"+figure))
	return "SELECT " + strings.Join(columns, ", ") + "\n" +
		"FROM tally_then\n" +
		"LEFT JOIN (SELECT *, 1 AS tally_found FROM tally_now) AS tally_now ON " + c.sameSubject(sideThen) + "\n" +
		"WHERE tally_found IS NULL AND " + figure + " <> 0"
}

// stoppedColumn returns a column for one who has stopped: their name stays, and their figure and counts are 0.
func (c comparedRanking) stoppedColumn(name string) string {
	is := func(other string) bool { return strings.EqualFold(name, other) }
	then := sideThen.column(name)
	switch {
	case is("title"), slices.ContainsFunc(c.definition.Subject, is):
		return then
	case c.definition.HoldsScoops(name):
		return "0"
	case is(c.definition.Figure):
		// This is 0 or 0.0, as the figure is whole or not.
		return then + " - " + then
	case is("rank"):
		return "(SELECT count(*) FROM tally_now) + row_number() OVER ()"
	}
	return "iif(typeof(" + then + ") = 'integer', 0, NULL)"
}

func (c comparedRanking) leftJoin(s side) string {
	return "LEFT JOIN " + s.table() + " ON " + c.sameSubject(s)
}

// sameSubject returns the condition that a row of one side is about the same as one of sideNow.
func (c comparedRanking) sameSubject(s side) string {
	var conditions []string
	for _, name := range c.definition.Subject {
		conditions = append(conditions, s.column(name)+" IS "+sideNow.column(name))
	}
	return strings.Join(conditions, " AND ")
}

// isRounded reports whether the figure is taken for money, or for a distance in km or miles.
func (c comparedRanking) isRounded() bool {
	hasTwoPlaces := c.unit != metre || c.definition.showsMoney()
	return hasTwoPlaces && !c.definition.HoldsScoops(c.definition.Figure)
}

// rounded rounds a figure half away from zero to two places, if it isRounded.
func (c comparedRanking) rounded(figure string) string {
	if !c.isRounded() {
		return figure
	}
	// A half may lie just below itself as a float. Adding 0.0 turns -0.0 into 0.0.
	return fmt.Sprintf("round((%[1]s) + sign(%[1]s) * 1e-9, 2) + 0.0", figure)
}
