package parse

import (
	"fmt"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// step reads one field of a record into a value, which starts as NULL. The steps run in the order of the fields, and
// each finds the results of the earlier ones in the row.
type step func(r *record.Record, row *row, value *checked.Value) error

// row is a record as far as it has been parsed.
type row struct {
	// values has one for each field.
	values   []checked.Value
	isRefund bool
	// written is the amount as it stands in the file, and stored is what a refund has left of it. Scoops are in
	// thousandths.
	written, stored int64
	// unrounded is a quantity of the sale that had more than three decimals, or else 0.
	unrounded cell.Decimal
	// cents is a sale's money, or 0.
	cents int64
	// parts holds the rows that the record gives under --across and --split.
	parts []part
	// omitted is why the first field that the row can do without could not be read, or nil.
	omitted *FieldError
}

// signed returns one of the row's counts, as a negative one if the row is a refund.
func (r *row) signed(count int64) int64 {
	if r.isRefund {
		return min(count, -count)
	}
	return count
}

// FieldError says why a field's value is bad.
type FieldError struct {
	// Index is the field's place in Parser.Fields, and in the table's origins.
	Index int
	name  string
	cause error
}

func (e *FieldError) Error() string { return e.name + ": " + e.cause.Error() }

func (e *FieldError) Unwrap() error { return e.cause }

// omissions counts the rows that were stored without a field that could not be read.
type omissions struct {
	count int64
	first problem.Problem
}

func (o *omissions) add(line int, cause error) {
	if o.count == 0 {
		o.first = problem.Problem{Line: line, Cause: cause.Error()}
	}
	o.count++
}

func (o *omissions) notes() []problem.Problem {
	if o.count == 0 {
		return nil
	}
	note := o.first
	note.Cause += "; the row was stored without it"
	if o.count > 1 {
		note.Cause += fmt.Sprintf(", as were %d more with such a cell", o.count-1)
	}
	return []problem.Problem{note}
}
