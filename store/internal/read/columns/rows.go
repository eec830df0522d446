package columns

import (
	"io"

	"github.com/tally/tally/store/internal/read/input"
)

// Rows yields a table's data rows, as a sheet shows them: not its header, blank rows or comments.
type Rows struct {
	*Table
	// AfterHeader is set if the latest row follows a repeat of the header.
	AfterHeader bool

	reader input.Reader
	layout input.Layout
	filler filler
	// twinned lists the fields whose origins have twins.
	twinned []int
	// spaced is set if blank rows or comments stand before the latest row. gap is the same, unless
	// they also stood before the row above: in a double-spaced file they mean nothing.
	gap, spaced bool
}

// Open starts at the first data row.
func (t *Table) Open() (*Rows, error) {
	rows := &Rows{Table: t, filler: newFiller(t.fills), layout: input.Layout{HeaderLine: t.skip, Roles: make([]input.Role, len(t.Header))}}
	for column, name := range t.Header {
		if name != "" || t.HeaderRow == nil {
			rows.layout.Roles[column] = input.Unread
		}
	}
	for i, s := range t.Origins {
		for _, column := range s.Columns {
			rows.layout.Roles[column] = t.Fields[i].Shown
		}
		if s.twins != nil {
			rows.twinned = append(rows.twinned, i)
		}
	}
	var err error
	rows.reader, err = t.View.Open()
	return rows, err
}

// Next returns the next row, or io.EOF. A row that does not fit under the header comes with its Fault set.
func (t *Rows) Next() (*input.Record, error) {
	t.AfterHeader = false
	for gap := false; ; {
		r, err := t.reader.Next()
		switch {
		case err != nil:
			return nil, err
		case r.Line <= t.skip:
			continue
		case t.Ends != nil && t.Ends(r):
			return nil, io.EOF
		case isBlank(r) || t.isNote(r):
			gap = true
			continue
		case t.isHeader(r):
			t.AfterHeader = true
			continue
		}
		t.gap, t.spaced = gap && !t.spaced, gap
		if r, err := t.complete(r); r != nil || err != nil {
			return r, err
		}
	}
}

// complete returns a record as its sheet shows it and with its blanks filled, or nil if it then is no row.
func (t *Rows) complete(r *input.Record) (_ *input.Record, err error) {
	if t.View.Sheet != "" {
		r, err = r.Shown(t.layout)
		if r == nil || err != nil {
			return nil, err
		}
	}
	if len(r.Cells) != len(t.Header) && r.Fault == "" {
		r.Fault = t.misfit(r)
	}
	if r.Fault != "" {
		return r, nil
	}
	for _, i := range t.twinned {
		if err := t.checkTwins(r, t.Fields[i].Name, &t.Origins[i]); err != nil && !r.Open {
			return nil, err
		}
	}
	if t.fills != nil {
		r = t.filler.fill(r)
	}
	return r, nil
}

// RefuseSecondTable returns an error if the latest row heads another table. In a table
// whose rows are not all text, only a bad row or one after a gap can.
func (t *Rows) RefuseSecondTable(r *input.Record, isBad, isAllText bool) error {
	if (isBad || t.gap || isAllText) && t.startsTable(r, t.gap, isBad) {
		return t.stacked(r.Line, "a second table with other columns starts here")
	}
	return nil
}
