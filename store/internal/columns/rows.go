package columns

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/language"
)

// Rows yields a table's data rows: not its header, blank rows, or those that
// --where leaves out.
type Rows struct {
	*Table
	// Filtered counts the rows that --where left out.
	Filtered int64
	// AfterHeader is set if the last row follows the header or a repeat of it.
	AfterHeader bool
	// OnFiltered, if set, is shown each row that --where leaves out.
	OnFiltered func(*input.Record)

	reader input.Reader
	filler filler
	// spaced is set if blank rows or comments stand before the last row. gap is
	// the same, unless they also stood before the row above: in a double-spaced
	// file they mean nothing.
	gap, spaced bool
	started     bool
	joined      [][]byte
}

// Open starts at the first data row.
func (t *Table) Open() (*Rows, error) {
	reader, err := t.openShown()
	return &Rows{Table: t, reader: reader, filler: newFiller(t.fills), joined: make([][]byte, len(t.Sources))}, err
}

// Next returns the next row, or io.EOF. A row that does not fit under the
// header comes with its Fault set.
func (t *Rows) Next() (*input.Record, error) {
	t.AfterHeader, t.started = !t.started, true
	for gap := false; ; {
		r, err := t.reader.Next()
		switch {
		case err != nil:
			return nil, err
		case r.Line <= t.skip:
			continue
		case IsBlank(r) || t.isNote(r):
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

// isNote reports whether a row is a comment that could not be data.
func (t *Rows) isNote(r *input.Record) bool {
	return len(r.Cells) > 0 && len(r.Cells[0]) > 0 && r.Cells[0][0] == '#' && !t.View.Named && isComment(r) && filled(r) == 1
}

func (t *Rows) isHeader(r *input.Record) bool {
	if t.HeaderRow == nil {
		return false
	}
	for column, name := range t.HeaderRow.Cells {
		if name, value := cell.Trim(name), cell.Trim(r.Cell(column)); len(name) != len(value) || !bytes.EqualFold(name, value) {
			return false
		}
	}
	return filled(r) == filled(t.HeaderRow)
}

func (t *Rows) misfit(r *input.Record) string {
	for column := len(t.Header); column < len(r.Cells); column++ {
		if value := cell.Trim(r.Cells[column]); len(value) > 0 {
			return fmt.Sprintf("%s stands in column %d, past the last of the %d columns", cell.Quote(value), column+1, len(t.Header))
		}
	}
	// A short row is allowed, since exports drop trailing blank cells. But one cell
	// of several words that fits no field is a line of prose.
	if len(r.Cells) == 1 && len(t.Header) > 1 && !t.View.Named && bytes.Contains(cell.Trim(r.Cells[0]), []byte(" ")) {
		if pass, _ := t.fitting(r); pass == 0 {
			return fmt.Sprintf("%s is one cell, under %d columns", cell.Quote(r.Cells[0]), len(t.Header))
		}
	}
	return ""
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

// RefuseSecondTable returns an error if the last row heads another table.
func (t *Rows) RefuseSecondTable(r *input.Record, isBad bool) error {
	if t.startsTable(r, t.gap, isBad) {
		return t.matcher.stacked(r.Line, "a second table with other columns starts here")
	}
	return nil
}

// AfterGap reports whether the last row follows blank rows or comments.
func (t *Rows) AfterGap() bool { return t.gap }

// RepeatsPreamble reports whether a row also stands above the header, as it
// does when exports are joined end to end.
func (t *Table) RepeatsPreamble(r *input.Record) bool { return t.preamble[rowText(r)] }

var idClues = language.About(language.IDClues)

// HasIDs reports whether a column that no field reads seems to number the rows.
func (t *Table) HasIDs() bool {
	return slices.ContainsFunc(t.Others, func(column int) bool {
		return slices.ContainsFunc(words(t.Header[column]), idClues.Has)
	})
}

// ColumnKey returns a column's header without case, spaces or punctuation, or
// its number if it has none. Stored hashes depend on it.
func (t *Table) ColumnKey(column int) string {
	if key := strings.Join(words(t.Header[column]), ""); key != "" {
		return key
	}
	return Label(nil, column)
}
