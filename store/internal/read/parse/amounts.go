package parse

import (
	"fmt"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/read/watch"
)

// scoopsStep reads a sale's quantity, less the refunded items of a summary.
func scoopsStep(table *columns.Table, peeker *peek.Peeker, numbers *notation.Numbers) step {
	origin := table.Origin("scoops")
	refundedColumn := till.RefundedItems(table, peeker)
	if refundedColumn >= 0 {
		origin.Description = table.Label(origin.Columns[0]) + " less " + table.Label(refundedColumn)
	}
	return func(r *record.Record, row *row, value *checked.Value) error {
		text, kind := origin.Value(r)
		written, err := numbers.ReadCount(r.Line, text, kind == record.Number)
		if err != nil {
			return err
		}
		scoops := row.signed(written)
		if refundedColumn >= 0 && scoops >= 0 {
			refunded, _, err := readOptionalCount(r, refundedColumn, numbers)
			if err != nil {
				return err
			}
			// Tills write these with either sign.
			scoops -= max(refunded, -refunded)
		}
		row.written = written
		row.stored = scoops
		value.Number = scoops
		return nil
	}
}

// readOptionalCount reads a count that may be left blank.
func readOptionalCount(r *record.Record, column int, numbers *notation.Numbers) (count int64, isGiven bool, err error) {
	text := cell.Trim(r.Cell(column))
	if notation.IsMissing(text) {
		return 0, false, nil
	}
	count, err = numbers.ReadCount(r.Line, text, r.Kind(column) == record.Number)
	return count, true, err
}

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
		cents, isKnown, err := revenue.Read(r, row.stored, row.isRefund)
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
