package report

import (
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/sqltext"
)

// A query writes as_distance(metres) for a total, and as_distance(metres, count)
// for a mean. The calls are replaced with plain SQL, which sqlite3 can run too.
const distanceFunction = "as_distance"

// ShowsDistances reports whether the query has distances, which are shown to two places.
func (d Definition) ShowsDistances() bool { return sqltext.Calls(d.SQL, distanceFunction) }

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
	return sqltext.Expand(sql, distanceFunction, func(args []string) string {
		return fmt.Sprintf("(1000.0 * (%s) / %d)", strings.Join(args, ") / ("), unit)
	})
}

// shown replaces the calls with distances that are rounded half up to two places. Totals in metres stay whole.
func (unit millimetres) shown(sql string) string {
	return sqltext.Expand(sql, distanceFunction, func(args []string) string {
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
