package columns

import (
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// newTable returns the table under a candidate's header, or says why there is no such table.
func newTable(file *input.File, req *request, c candidate) (*Table, error) {
	t := &Table{
		View:        c.view,
		Header:      c.header.cells,
		AcrossField: req.options.AcrossField,
		IsUnrevised: req.options.Unrevised,
		req:         req,
		headings:    c.header.headings,
		lineAbove:   c.header.line,
	}
	// In a list, a comma is part of a name: "Nut, small".
	if req.shape.MayBeList && file.Format == input.CSV && len(t.Header) == 1 {
		t.View = file.WholeLines()
	}
	if req.options.NoHeader && !t.View.Named {
		// What was found is the first row of data.
		t.lineAbove--
	}
	preamble, err := readTop(t)
	if err != nil {
		return nil, err
	}
	if err := checkEncoding(t.HeaderRow, c); err != nil {
		return nil, err
	}
	if err := chooseOrigins(t, c.header); err != nil {
		return nil, err
	}
	if err := bindFlags(t); err != nil {
		return nil, err
	}
	if c.header.found() == 0 && t.HeaderRow != nil && looksLikeData(t, t.HeaderRow) {
		return nil, headerLooksLikeData(c.header.line)
	}
	trimHeader(t)
	if len(t.Sample) > 0 {
		t.hasSureValues = countEvidence(t, t.Sample[0]).values > 0
		takeUnitsRow(t, t.Sample[0])
	}
	t.preamble = map[string]bool{}
	for _, r := range preamble {
		t.preamble[rowText(r)] = true
	}
	return t, checkPreamble(t, preamble)
}

// These limit what readTop keeps. A hundred records show what a column holds, and judging each column by them is quick.
// The other limits keep a file of huge records from filling the memory.
const (
	maxSampleRecords = 100
	maxSampleBytes   = 4 << 20
	// cellOverhead estimates the bytes that a kept cell takes besides its text.
	cellOverhead = 32

	maxPreambleRecords     = 100
	maxPreambleCells       = 999
	maxPreambleRecordBytes = maxSampleBytes/maxPreambleRecords - 1
)

// readTop sets a table's HeaderRow and Sample. It returns the preamble, which is the records above the header.
func readTop(t *Table) (preamble []*record.Record, err error) {
	records, err := t.View.Open()
	if err != nil {
		return nil, unlessEndOrFault(err)
	}
	hasHeaderRow := !t.View.Named && !t.req.options.NoHeader
	size := 0
	for len(t.Sample) < maxSampleRecords && size < maxSampleBytes {
		r, err := records.Next()
		if err != nil {
			return preamble, unlessEndOrFault(err)
		}
		if isBlank(r) {
			continue
		}
		isBelowHeader := r.Line > t.lineAbove
		switch {
		case isBelowHeader && t.req.options.stopsAt(r):
			return preamble, nil
		case isBelowHeader:
			size += sizeInMemory(r)
			if !repeatsHeader(r, t.HeaderRow) {
				t.Sample = append(t.Sample, r.Clone())
			}
		case hasHeaderRow && r.Line == t.lineAbove:
			t.HeaderRow = r.Clone()
		case !t.View.Named && hasRoomFor(preamble, r):
			preamble = append(preamble, r.Clone())
		}
	}
	return preamble, nil
}

// sizeInMemory estimates the bytes that a copy of a record takes.
func sizeInMemory(r *record.Record) int { return len(rowText(r)) + cellOverhead*len(r.Cells) }

func hasRoomFor(preamble []*record.Record, r *record.Record) bool {
	return len(preamble) < maxPreambleRecords &&
		len(r.Cells) <= maxPreambleCells &&
		len(rowText(r)) <= maxPreambleRecordBytes
}

// unlessEndOrFault returns nil for the end of the file, and for a fault in it. That is reported when the rows are read.
func unlessEndOrFault(err error) error {
	if errors.Is(err, io.EOF) || record.IsFault(err) {
		return nil
	}
	return err
}

// checkEncoding refuses a header that is not UTF-8, or a file whose header may have been missed for that reason.
func checkEncoding(headerRow *record.Record, c candidate) error {
	if headerRow != nil {
		if column := slices.IndexFunc(headerRow.Cells, isGarbled); column >= 0 {
			return notUTF8(c.header.line, headerRow.Cells[column])
		}
	}
	foundNoHeader := !c.isComplete() && c.header.found() == 0
	if foundNoHeader && c.garbled.Found() {
		return notUTF8(c.garbled.Line, []byte(c.garbled.Text))
	}
	return nil
}

// bindFlags finds the columns that --where, --refunds, --fill and the flags about a till's export name.
func bindFlags(t *Table) (err error) {
	options := &t.req.options
	t.Where, err = newFilter(t, "where", options.Where)
	if err != nil {
		return err
	}
	t.Refunds, err = newFilter(t, "refunds", options.Refunds)
	if err != nil {
		return err
	}
	t.Sales, err = bindSales(t, options.Sales)
	if err != nil {
		return err
	}
	for _, name := range options.Fill {
		column, err := columnForFlag(t, "fill", name, "")
		if err != nil {
			return err
		}
		if !slices.Contains(t.filled, column) {
			t.filled = append(t.filled, column)
		}
	}
	return nil
}

// columnForFlag returns the column that a flag names, and adds it to the table's namedByFlags. afterName is what a
// remedy shows after the name, as in #3=VALUE.
func columnForFlag(t *Table, flag, name, afterName string) (int, error) {
	columns := lookUp(t.Header, name)
	if len(columns) == 0 {
		return 0, noColumnForFlag(t, flag, name)
	}
	if len(columns) > 1 {
		suggested := problem.Flag{Name: flag, Value: Number(columns[0]) + afterName}
		return 0, severalColumns(t, strconv.Quote(name), columns, suggested)
	}
	t.namedByFlags = append(t.namedByFlags, columns[0])
	return columns[0], nil
}

// trimHeader drops the columns at the end of a header row that have no name and no use. A value there is then a fault.
func trimHeader(t *Table) {
	if t.HeaderRow == nil {
		return
	}
	for len(t.Header) > 0 {
		last := len(t.Header) - 1
		if t.Header[last] != "" || t.reads(last) || slices.Contains(t.namedByFlags, last) {
			return
		}
		t.Header = t.Header[:last]
	}
}

// takeUnitsRow makes the record under the header a part of it, if that gives a column's unit or is only a ruled line.
func takeUnitsRow(t *Table, r *record.Record) {
	if t.HeaderRow == nil || slices.ContainsFunc(r.Cells, isFigure) {
		return
	}
	if holdsOnlySigns(r) {
		t.lineAbove = r.Line
	}
	for i, f := range t.req.shape.Fields {
		origin := &t.Origins[i]
		if f.Fits == nil || len(origin.Columns) != 1 {
			continue
		}
		words := Words(string(origin.Text(r)))
		if len(words) == 1 && isUnit(words[0]) {
			origin.Note = words[0]
			t.UnitsRow = r
			t.lineAbove = r.Line
		}
	}
}
