package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/sqltext"
)

// UnitOf returns the unit in which a column of the report's result shows a distance or a pace, or "" for any other.
func (d Definition) UnitOf(column string, s api.Selection) string {
	if s.Compare != "" && slices.Contains([]string{"before", "change"}, column) {
		column = d.Figure
	}
	switch {
	case d.calls(column, asDistance):
		return cmp.Or(s.DistanceUnit, "m")
	case !d.calls(column, asPace):
		return ""
	case s.DistanceUnit == "mi":
		return "min/mi"
	}
	return "min/km"
}

// calls reports whether a column is the result of an as_ function, by the header or in the query.
func (d Definition) calls(column, function string) bool {
	query, err := d.query()
	if err != nil {
		return false
	}
	return slices.ContainsFunc(sqltext.Aliased(query, strings.ToLower(column)), func(expression string) bool {
		besideCall := sqltext.Expand(expression, function, func([]string) string { return "" })
		return strings.TrimSpace(besideCall) == ""
	})
}
