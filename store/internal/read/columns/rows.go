package columns

import (
	"io"

	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// Rows yields the records of a table's data, as a sheet shows them. It passes over headers, blank records and comments.
type Rows struct {
	// AfterHeader is set if the latest record follows a repeat of the header.
	AfterHeader bool

	table   *Table
	records record.Reader
	layout  record.Layout
	// filler is nil unless --fill was given.
	filler *filler
	// toCompare lists the fields that have several equally good columns, which must agree.
	toCompare []int

	// isAfterBlank is set if blank records or comments stand before the latest record.
	isAfterBlank bool
	// isAfterGap is set if they do, and none stood before the record above. So a double-spaced file has no gaps.
	isAfterGap bool
}

func newRows(t *Table, records record.Reader) *Rows {
	rows := &Rows{table: t, records: records, layout: sheetLayout(t)}
	if t.filled != nil {
		rows.filler = newFiller(t.filled, t.Sales.Order)
	}
	for i, origin := range t.Origins {
		if origin.equallyGood != nil {
			rows.toCompare = append(rows.toCompare, i)
		}
	}
	return rows
}

// sheetLayout tells a workbook where the table is, and what each column is read as.
func sheetLayout(t *Table) record.Layout {
	roles := make([]record.Role, len(t.Header))
	for column, name := range t.Header {
		roles[column] = record.Unread
		if name == "" && t.HeaderRow != nil {
			roles[column] = record.Unheaded
		}
	}
	for i, origin := range t.Origins {
		for _, column := range origin.Columns {
			roles[column] = t.req.shape.Fields[i].InWorkbook
		}
	}
	return record.Layout{HeaderLine: t.lineAbove, Roles: roles}
}

// Next returns the next record, or io.EOF. One that does not fit under the header comes with its Fault set.
func (rows *Rows) Next() (*record.Record, error) {
	t := rows.table
	rows.AfterHeader = false
	sawBlank := false
	for {
		r, err := rows.records.Next()
		switch {
		case err != nil:
			return nil, err
		case r.Line <= t.lineAbove:
			continue
		case t.req.options.stopsAt(r):
			return nil, io.EOF
		case isBlank(r) || rows.isComment(r):
			sawBlank = true
			continue
		case repeatsHeader(r, t.HeaderRow):
			rows.AfterHeader = true
			continue
		}
		rows.isAfterGap = sawBlank && !rows.isAfterBlank
		rows.isAfterBlank = sawBlank
		r, err = rows.prepare(r)
		if r != nil || err != nil {
			return r, err
		}
	}
}

// isComment reports whether a record among the data is a comment. Its # must be the very first byte. A format that
// names its own columns, as JSON does, has no comments.
func (rows *Rows) isComment(r *record.Record) bool {
	first := r.Cell(0)
	return len(first) > 0 && first[0] == '#' && !rows.table.View.Named && isLoneComment(r)
}

// prepare returns a record as its sheet shows it, and with its blanks filled. It returns nil if that leaves no row.
func (rows *Rows) prepare(r *record.Record) (*record.Record, error) {
	t := rows.table
	if t.View.Sheet != "" {
		shown, err := r.Shown(rows.layout)
		if shown == nil || err != nil {
			return nil, err
		}
		r = shown
	}
	if r.Fault == "" && len(r.Cells) != len(t.Header) {
		r.Fault = widthFault(t, r)
	}
	if r.Fault != "" {
		return r, nil
	}
	for _, i := range rows.toCompare {
		// In a last line that may have been cut off, a difference proves nothing.
		if !r.Unended && t.Origins[i].isContradictedIn(r) {
			return nil, t.askForColumn(t.req.shape.Fields[i].Name, t.Origins[i].equallyGood)
		}
	}
	if rows.filler != nil {
		return rows.filler.fill(r), nil
	}
	return r, nil
}

// RepeatsPreamble reports whether a record also stands above the header, as it does when exports are joined end to end.
func (rows *Rows) RepeatsPreamble(r *record.Record) bool { return rows.table.preamble[rowText(r)] }

// RefuseSecondTable returns an error if the latest record heads another table. isBad is set if the record does not
// parse as a row. isAllText is set if every field is text, so that even a header would parse.
func (rows *Rows) RefuseSecondTable(r *record.Record, isBad, isAllText bool) error {
	isSuspect := isBad || isAllText || rows.isAfterGap
	if isSuspect && headsAnotherTable(rows.table, r, rows.isAfterGap, isBad) {
		return severalTables(rows.table, r.Line, "a second table with other columns starts here")
	}
	return nil
}

// FillNotes returns a warning for each column in which --fill seems to have carried a value into the next order.
func (rows *Rows) FillNotes() []problem.Problem {
	if rows.filler == nil {
		return nil
	}
	return rows.filler.warnings(rows.table.Header)
}

// Withheld returns the value that --fill did not put in a blank of the latest record, because it stood in an earlier
// order. It returns nil if there is none.
func (rows *Rows) Withheld(column int) []byte {
	if rows.filler == nil {
		return nil
	}
	return rows.filler.withheld(column)
}
