package read

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/fields"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// CheckConstant returns why a value of --set would make every row bad, or leave the field NULL in each.
func CheckConstant(f *tables.Field, value string, o Options) (err error) {
	text := []byte(value)
	switch {
	case f.Optional && value == "":
	case f.Type.IsText():
		_, err = fields.ParseText(f, text)
	case f.Type == tables.Day:
		_, err = (&cell.Dates{Doubt: cell.Doubt{Fixed: o.DateOrder}}).Read(1, text)
	case f.Type == tables.Clock:
		if !cell.ReadClock(text).HasClock {
			err = fmt.Errorf("%q is not a time of day", value)
		}
	case f.Column == "distance":
		if number, _ := cell.CutUnit(text); !cell.IsMissing(text) && !o.Watch.IsMissing(text) {
			_, err = new(cell.Numbers).Read(1, number, false)
		}
	case f.Role == tables.HowMuch:
		_, err = new(cell.Numbers).ReadCount(1, text, false)
	case f.Column == "seconds":
		_, err = new(cell.Durations).Read(text, false, time.Second)
	default:
		_, err = new(cell.Money).Read(1, text, false)
	}
	return err
}

// unusedByCounted warns of each flag that was given, and means nothing in a counted file.
func unusedByCounted(o Options) (warnings []input.Error) {
	given := map[string]bool{
		"map": len(o.Columns.Map) > 0, "set": len(o.Columns.Set) > 0, "where": len(o.Columns.Where) > 0,
		"fill": len(o.Columns.Fill) > 0, "refunds": len(o.Columns.Refunds) > 0, "across": o.Across != "", "split": o.Split != "",
		"unit": len(o.Watch.Units) > 0, "missing": len(o.Watch.Missing) > 0, "tidy-paths": o.Web.TidyPaths,
		"no-bots": o.Web.NoBots != nil && *o.Web.NoBots, "no-assets": o.Web.NoAssets != nil && *o.Web.NoAssets,
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if given[name] {
			warnings = append(warnings, input.Error{Flag: problem.Flag{Name: name}, Cause: "does not apply to a counted file"})
		}
	}
	return warnings
}
