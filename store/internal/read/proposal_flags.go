package read

import (
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/problem"
)

// with returns the options with some flags of a proposal added. It reports false if one is of a kind that a proposal
// does not try, as are those that leave rows out.
func (o Options) with(flags []problem.Flag) (Options, bool) {
	for _, flag := range flags {
		field, value, _ := strings.Cut(flag.Value, "=")
		switch flag.Name {
		case "map":
			o.Columns.Map = withDefault(o.Columns.Map, field, value)
		case "set":
			o.Columns.Set = withDefault(o.Columns.Set, field, value)
		case "across":
			o.Across = flag.Value
		case "sheet":
			o.Columns.Sheet = flag.Value
		case "no-header":
			o.Columns.NoHeader = true
		case "fill":
			o.Columns.Fill = append(slices.Clone(o.Columns.Fill), flag.Value)
		case "decimal":
			o.Decimal = decimalMarks[flag.Value]
		case "date-order":
			o.DateOrder = dateOrders[flag.Value]
		case "duration-unit":
			o.Watch.DurationUnit = notation.TimeUnitNamed(flag.Value)
		case "unit":
			units, err := parseUnits([]string{flag.Value})
			if err != nil {
				return o, false
			}
			maps.Copy(units, o.Watch.Units)
			o.Watch.Units = units
		default:
			return o, false
		}
	}
	return o, true
}
