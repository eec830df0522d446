package report

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/totals"
)

// NeedsOnlyAllTimeTotals reports whether the report, with a selection, asks nothing about days, hours or single rows.
// A user's report may read any table, and so always needs more.
func (d Definition) NeedsOnlyAllTimeTotals(s api.Selection) bool {
	hasPeriod := s.Since != "" || s.Until != "" || s.Period != "" || s.Compare != "" || s.Weekday != 0
	isGroupedByTime := s.By != "" && !isKind(s.By)
	if !isBuiltIn(d) || hasPeriod || isGroupedByTime {
		return false
	}
	return !slices.ContainsFunc(relationsIn(d.SQL), func(r relation) bool {
		return !r.trimmedFor(d.SQL).isMadeOfAllTimeTotals()
	})
}

func (r relation) isMadeOfAllTimeTotals() bool {
	isByTime := func(c column) bool { return c.by&^(totals.First|totals.Second) != 0 }
	return r.shape != rowsOfLog && r.asksFor != askOrders && !slices.ContainsFunc(r.columns, isByTime)
}
