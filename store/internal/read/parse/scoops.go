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
	"github.com/tally/tally/store/problem"
)

// scoopsStep reads a sale's quantity in thousandths, less the refunded items of a summary.
func scoopsStep(table *columns.Table, peeker *peek.Peeker, numbers *notation.Numbers) step {
	origin := table.Origin("scoops")
	refundedColumn := till.RefundedItems(table, peeker)
	if refundedColumn >= 0 {
		origin.Description = table.Label(origin.Columns[0]) + " less " + table.Label(refundedColumn)
	}
	return func(r *record.Record, row *row, value *checked.Value) error {
		text, kind := origin.Value(r)
		quantity, err := numbers.ReadScoops(r.Line, text, kind == record.Number)
		if err != nil {
			return err
		}
		written := row.inThousandths(quantity)
		scoops := row.signed(written)
		if refundedColumn >= 0 && scoops >= 0 {
			refunded, _, err := readOptionalScoops(r, refundedColumn, numbers, row)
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

// readOptionalScoops reads the thousandths in a column that may be left blank.
func readOptionalScoops(
	r *record.Record, column int, numbers *notation.Numbers, row *row,
) (thousandths int64, isGiven bool, err error) {
	text := cell.Trim(r.Cell(column))
	if notation.IsMissing(text) {
		return 0, false, nil
	}
	quantity, err := numbers.ReadScoops(r.Line, text, r.Kind(column) == record.Number)
	return row.inThousandths(quantity), true, err
}

// inThousandths rounds one of a sale's quantities to what can be stored, and notes it if that changes it.
func (r *row) inThousandths(quantity cell.Decimal) int64 {
	thousandths, _ := quantity.Nearest(cell.ScoopPlaces)
	if quantity.Scale > cell.ScoopPlaces {
		r.unrounded = quantity
	}
	return thousandths
}

// scoopsToPrice returns what a price is multiplied by. That is the quantity before it was rounded, since a third of a
// cake at 30.00 took 10.00, and not 9.99.
func (r *row) scoopsToPrice() cell.Decimal {
	if r.isRounded() {
		if thousandths, _ := r.unrounded.Nearest(cell.ScoopPlaces); r.signed(thousandths) == r.stored {
			return cell.Decimal{Digits: r.signed(r.unrounded.Digits), Scale: r.unrounded.Scale}
		}
	}
	return cell.NewDecimal(r.stored, cell.ScoopPlaces)
}

func (r *row) isRounded() bool { return r.unrounded.Scale > 0 }

// roundings counts the sales whose quantity had more decimals than are stored.
type roundings struct {
	count     int64
	first     cell.Decimal
	firstLine int
}

func (r *roundings) add(line int, quantity cell.Decimal) {
	if r.count == 0 {
		r.first = quantity
		r.firstLine = line
	}
	r.count++
}

func (r *roundings) notes() []problem.Problem {
	if r.count == 0 {
		return nil
	}
	thousandths, _ := r.first.Nearest(cell.ScoopPlaces)
	rounded := cell.NewDecimal(thousandths, cell.ScoopPlaces)
	cause := fmt.Sprintf("scoops: %s was rounded to %s, since three decimals are stored", r.first, rounded)
	if r.count > 1 {
		cause += "; so were the scoops of " + problem.Plural(r.count-1, "more row")
	}
	return []problem.Problem{{Line: r.firstLine, Cause: cause}}
}
