package xlsx

import (
	"cmp"
	"io"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/format/xmlscan"
	"github.com/tally/tally/store/internal/read/record"
)

// nearColumns reaches to column ZZ. The columns past it are closed up in the order of their first use,
// so that a stray cell at a sheet's edge does not make every record 16,384 wide.
const nearColumns = 702

// storedRow is a row as the workbook stores it.
type storedRow struct {
	record record.Record
	// cells are those of the record, with their formats and formulas.
	cells []storedCell
}

// cell returns the cell in a column, which is blank if the row is too short.
func (r *storedRow) cell(column int) storedCell {
	if column >= len(r.cells) {
		return storedCell{}
	}
	return r.cells[column]
}

func (r *storedRow) set(column int, c storedCell) {
	r.record.Set(column, c.text, c.kind)
	r.cells = record.Lengthened(r.cells, column+1)
	r.cells[column] = c
}

func (r *storedRow) reset(line int) {
	r.record.Reset(line)
	r.cells = r.cells[:0]
}

// rowReader yields the rows of a sheet.
type rowReader struct {
	scanner *xmlscan.Scanner
	cells   cellParser
	row     storedRow
	merges  mergeTracker
	// farColumns has the column in a record of each column past nearColumns that is in use.
	farColumns map[int]int
}

func newRowReader(scanner *xmlscan.Scanner, cells cellParser, merges []mergedRange, f *formulaChecker) *rowReader {
	r := &rowReader{scanner: scanner, cells: cells, merges: mergeTracker{ahead: merges}, farColumns: map[int]int{}}
	r.row.record.Sheet = &display{row: &r.row, merges: &r.merges, formulas: f}
	return r
}

func (r *rowReader) Next() (*record.Record, error) {
	for name := range r.scanner.Elements() {
		if name != "row" {
			continue
		}
		if err := r.readRow(); err != nil {
			return nil, damaged(err)
		}
		r.merges.advance(&r.row)
		return &r.row.record, nil
	}
	if err := r.scanner.Err(); err != nil {
		return nil, damaged(err)
	}
	return nil, io.EOF
}

// readRow reads the row that has just started. A row or a cell that does not say where it stands follows the last.
func (r *rowReader) readRow() error {
	stated, _ := strconv.Atoi(r.scanner.Attribute("r"))
	line := max(stated, r.row.record.Line+1)
	r.row.reset(line)
	r.cells.startRow()
	column := 0
	for name := range r.scanner.Inside() {
		if name != "c" {
			continue
		}
		tag := readCellTag(r.scanner)
		column = cmp.Or(tag.column, column+1)
		c, err := r.cells.parse(r.scanner, tag)
		if err != nil {
			return err
		}
		if column > record.MaxColumns {
			return record.TooManyColumns(line)
		}
		if r.cells.rowBytes() > record.MaxBytes {
			return record.TooLong(line)
		}
		if len(cell.Trim(c.text)) > 0 {
			r.row.set(r.recordColumn(column), c)
		}
	}
	return r.scanner.Err()
}

// recordColumn returns the column in a record, from 0, of a sheet's column, from 1.
func (r *rowReader) recordColumn(column int) int {
	if column <= nearColumns {
		return column - 1
	}
	if r.farColumns[column] == 0 {
		r.farColumns[column] = nearColumns + len(r.farColumns)
	}
	return r.farColumns[column]
}

// columnOf returns the column, from 1, of a reference such as C7, or else 0.
// It stops counting once it is past record.MaxColumns, so that it cannot overflow.
func columnOf[Text string | []byte](reference Text) int {
	const letters, lowerCaseBit = 26, 0x20
	column := 0
	for _, c := range []byte(reference) {
		c |= lowerCaseBit
		if 'a' <= c && c <= 'z' && column <= record.MaxColumns {
			column = column*letters + int(c-'a') + 1
		}
	}
	return column
}

// rowOf returns the row, from 1, of a reference such as C7, or else 0.
func rowOf(reference string) int32 {
	digits := strings.TrimLeftFunc(reference, func(c rune) bool { return c < '0' || c > '9' })
	row, _ := strconv.ParseInt(digits, 10, 32)
	return int32(row)
}
