package columns

import (
	"bytes"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

// Origin is where a field's value comes from. With neither columns nor a constant, the file lacks the field.
type Origin struct {
	// Columns are those that hold the value. The cells of several are joined with spaces.
	Columns []int
	// AreAlternatives is set if the value is instead that of the first of them that has one.
	AreAlternatives bool
	// Default is the value that --default gives a blank cell.
	Default []byte
	// Constant is the value that --set gives.
	Constant []byte
	// Flagged is set if --map or --set gave the origin.
	Flagged bool
	// Note is what qualifies the header or stands under it: the km of "Distance (km)".
	Note string
	// Description, if set, is what --dry-run says in place of the columns, as for a value that is worked out from
	// several.
	Description string
	// Why is the reason for the columns, such as "its header is a known one".
	Why string
	// IsGivenUp is set if the field had columns that proved wrong, which a warning says.
	IsGivenUp bool

	// isSpread is set if each of the Columns holds a piece of the value, as a day, a month and a year do.
	isSpread bool
	// equallyGood lists the columns that were as good a choice, the chosen one included. They must agree in every row.
	equallyGood []int
	// joined is the buffer for Value.
	joined []byte
}

// Take gives the field the columns of a choice, for its reason.
func (o *Origin) Take(choice Choice) {
	o.Columns = choice.Columns
	o.Why = choice.Why
}

// IsGiven reports whether the file or a flag gives the field a value.
func (o *Origin) IsGiven() bool { return o.Columns != nil || len(o.Constant) > 0 }

// Value returns the field's trimmed cell in a record, and its kind. The cell is valid until the next call.
func (o *Origin) Value(r *record.Record) ([]byte, record.Kind) {
	var text []byte
	var kind record.Kind
	switch {
	case len(o.Columns) == 1:
		text, kind = cell.Trim(r.Cell(o.Columns[0])), r.Kind(o.Columns[0])
	case o.AreAlternatives:
		text, kind = o.firstValue(r)
	case o.IsGiven():
		text, kind = o.joinedValue(r)
	}
	if len(text) == 0 && o.Default != nil {
		return o.Default, record.Text
	}
	return text, kind
}

func (o *Origin) firstValue(r *record.Record) ([]byte, record.Kind) {
	for _, column := range o.Columns {
		if text := cell.Trim(r.Cell(column)); !notation.IsMissing(text) {
			return text, r.Kind(column)
		}
	}
	return nil, record.Text
}

func (o *Origin) joinedValue(r *record.Record) ([]byte, record.Kind) {
	o.joined = append(o.joined[:0], o.Constant...)
	kind := record.Text
	for _, column := range o.Columns {
		o.joined = append(o.joined, ' ')
		o.joined = append(o.joined, cell.Trim(r.Cell(column))...)
		if r.Kind(column) == record.NoValue {
			kind = record.NoValue
		}
	}
	return cell.Trim(o.joined), kind
}

// Text is Value without the kind.
func (o *Origin) Text(r *record.Record) []byte {
	value, _ := o.Value(r)
	return value
}

// isContradictedIn reports whether a record has another value for the field in a column that was as good a choice.
func (o *Origin) isContradictedIn(r *record.Record) bool {
	value := o.Text(r)
	for _, column := range o.equallyGood {
		other := cell.Trim(r.Cell(column))
		if !notation.IsMissing(other) && !bytes.EqualFold(value, other) && !areEqualNumbers(value, other) {
			return true
		}
	}
	return false
}

func areEqualNumbers(a, b []byte) bool {
	x, errX := new(notation.Numbers).Read(notation.NoLine, a, false)
	y, errY := new(notation.Numbers).Read(notation.NoLine, b, false)
	return errX == nil && errY == nil && x == y
}
