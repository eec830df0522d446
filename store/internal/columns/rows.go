package columns

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

// Rows yields a table's data rows: not its header, blank rows, or those that
// --where leaves out.
type Rows struct {
	*Table
	// Filtered counts the rows that --where left out.
	Filtered int64
	// AfterHeader is set if the latest row follows the header or a repeat of it.
	AfterHeader bool
	// OnFiltered, if set, is shown each row that --where leaves out.
	OnFiltered func(*input.Record)

	reader input.Reader
	filler filler
	// spaced is set if blank rows or comments stand before the latest row. gap is
	// the same, unless they also stood before the row above: in a double-spaced
	// file they mean nothing.
	gap, spaced bool
	started     bool
	// joined is room, by field, for a value that is not one cell.
	joined [][]byte
}

// Open starts at the first data row.
func (t *Table) Open() (*Rows, error) {
	reader, err := t.openShown()
	return &Rows{Table: t, reader: reader, filler: newFiller(t.fills), joined: make([][]byte, len(t.Sources))}, err
}

// Next returns the next row, or io.EOF. A row that does not fit under the
// header comes with its Fault set.
func (t *Rows) Next() (*input.Record, error) {
	t.AfterHeader = !t.started
	t.started = true
	for gap := false; ; {
		r, err := t.reader.Next()
		switch {
		case err != nil:
			return nil, err
		case r.Line <= t.skip:
			continue
		case isBlank(r) || t.isNote(r):
			gap = true
			continue
		case t.isHeader(r):
			t.AfterHeader = true
			continue
		}
		t.gap, t.spaced = gap && !t.spaced, gap
		if len(r.Cells) != len(t.Header) && r.Fault == "" {
			r.Fault = t.misfit(r)
		}
		if t.fills != nil && r.Fault == "" {
			r = t.filler.fill(r)
		}
		if r == nil {
			continue
		}
		if r.Fault != "" || t.filters == nil || passesAll(t.filters, r) {
			return r, nil
		}
		t.Filtered++
		if t.OnFiltered != nil {
			t.OnFiltered(r)
		}
	}
}

// Value returns a field's trimmed cell, and its kind.
func (t *Rows) Value(r *input.Record, field int) ([]byte, input.Kind) {
	s := &t.Sources[field]
	if len(s.Columns) == 1 {
		return cell.Trim(r.Cell(s.Columns[0])), r.Kind(s.Columns[0])
	}
	value, kind := append(t.joined[field][:0], s.Constant...), input.Text
	for _, column := range s.Columns {
		value = append(append(value, ' '), cell.Trim(r.Cell(column))...)
		if r.Kind(column) == input.NoValue {
			kind = input.NoValue
		}
	}
	t.joined[field] = value
	return cell.Trim(value), kind
}

// RefuseSecondTable returns an error if the latest row heads another table.
func (t *Rows) RefuseSecondTable(r *input.Record, isBad bool) error {
	if t.startsTable(r, t.gap, isBad) {
		return t.matcher.stacked(r.Line, "a second table with other columns starts here")
	}
	return nil
}

// AfterGap reports whether the latest row follows blank rows or comments.
func (t *Rows) AfterGap() bool { return t.gap }
