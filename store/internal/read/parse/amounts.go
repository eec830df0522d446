package parse

import (
	"fmt"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/read/watch"
)

// viewsStep reads how many views a record stands for.
func viewsStep(table *columns.Table, numbers *notation.Numbers) step {
	origin := table.Origin("views")
	// A JSON object may lack the key, but a blank under a header is a mistake.
	blankIsOne := table.View.Named || origin.Columns == nil
	return func(r *record.Record, row *row, value *checked.Value) error {
		views := int64(1)
		if text, kind := origin.Value(r); len(text) > 0 || !blankIsOne {
			count, err := numbers.ReadCount(r.Line, text, kind == record.Number)
			if err != nil {
				return err
			}
			if count < 0 {
				return fmt.Errorf("%s is negative", cell.Quote(text))
			}
			views = count
		}
		row.written = views
		row.stored = views
		value.Number = views
		return nil
	}
}

func revenueStep(revenue *till.Revenue) step {
	return func(r *record.Record, row *row, value *checked.Value) error {
		cents, isKnown, err := revenue.Read(r, row.scoopsToPrice(), row.isRefund)
		row.cents = cents
		if isKnown {
			value.Number = cents
		}
		return err
	}
}

// distanceStep reads a workout's metres. typeIndex is the place of the field that holds its type.
func distanceStep(distances *watch.Distances, typeIndex int) step {
	return func(r *record.Record, row *row, value *checked.Value) error {
		metres, isKnown, err := distances.Read(r, row.values[typeIndex].Entry.Text)
		row.written = metres
		row.stored = metres
		if isKnown {
			value.Number = metres
		}
		return err
	}
}

func durationStep(durations *watch.Durations) step {
	return func(r *record.Record, row *row, value *checked.Value) error {
		seconds, err := durations.Read(r, row.stored)
		if seconds > 0 {
			value.Number = seconds
		}
		return err
	}
}
