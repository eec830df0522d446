package report

import (
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/sqltext"
)

// These functions are replaced with plain SQL, which sqlite3 can run too.
const (
	// asDistance takes metres for a total, or metres and a count for a mean.
	asDistance = "as_distance"
	// asPace takes seconds and metres, and asMoney cents.
	asPace  = "as_pace"
	asMoney = "as_money"
)

// HasFractions reports whether the query has distances or money, which are shown to two places.
func (d Definition) HasFractions() bool {
	return sqltext.Calls(d.SQL, asDistance) || sqltext.Calls(d.SQL, asMoney)
}

// millimetres is a unit of distance.
type millimetres int

const metre millimetres = 1000

// units holds each unit by the name that --distance-unit takes.
var units = map[string]millimetres{"": metre, "m": metre, "km": 1_000_000, "mi": 1_609_344}

// exact is shown without the rounding, in any unit but metres.
func (unit millimetres) exact(sql string) string {
	if unit == metre {
		return unit.shown(sql)
	}
	return sqltext.Expand(unit.others(sql), asDistance, func(args []string) string {
		return fmt.Sprintf("(1000.0 * (%s) / %d)", strings.Join(args, ") / ("), unit)
	})
}

// shown replaces the calls with distances that are rounded half up to two places. Totals in metres stay whole.
func (unit millimetres) shown(sql string) string {
	return sqltext.Expand(unit.others(sql), asDistance, func(args []string) string {
		if len(args) == 1 && unit == metre {
			return "(" + args[0] + ")"
		}
		// This counts 200ths of a millimetre in whole numbers, since a float cannot hold 1.005.
		fine := fmt.Sprintf("(%s) * 200000", args[0])
		if len(args) > 1 {
			fine = fmt.Sprintf("((%[1]s) - (%[1]s) %% (%[2]s)) / (%[2]s) * 200000 + (%[1]s) %% (%[2]s) * 200000 / (%[2]s)", args[0], args[1])
		}
		return fmt.Sprintf("((CAST(%s AS INTEGER) / %d + 1) / 2 / 100.0)", fine, unit)
	})
}

// others replaces the calls for money, and those for a pace: M:SS for a mile, or else for a kilometre.
func (unit millimetres) others(sql string) string {
	sql = sqltext.Expand(sql, asMoney, func(args []string) string { return "((" + strings.Join(args, ", ") + ") / 100.0)" })
	return sqltext.Expand(sql, asPace, func(args []string) string {
		seconds := fmt.Sprintf("CAST((%s) * %d / (%s) / 500 + 1 AS INTEGER) / 2", args[0], max(unit, units["km"]), strings.Join(args[1:], ", "))
		return fmt.Sprintf("(((%[1]s) / 60) || ':' || substr(100 + (%[1]s) %% 60, 2))", seconds)
	})
}
