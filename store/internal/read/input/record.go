package input

import (
	"bytes"
	"slices"
)

// Limits on a file's structure.
const (
	MaxRecord   = 1 << 20
	MaxColumns  = 20_000
	maxDepth    = 64
	maxUnpacked = 2 << 30
)

// Kind is what a format says a cell is.
type Kind uint8

// The kinds of cell.
const (
	Text    Kind = iota
	Number       // written with a decimal point, whatever the locale
	NoValue      // a nested JSON value, or a formula that failed or never ran
)

// Reader yields records in file order, and then io.EOF.
type Reader interface {
	Next() (*Record, error)
}

type readerFunc func() (*Record, error)

func (next readerFunc) Next() (*Record, error) { return next() }

// Record is a row of a file. It is valid until the next call to Next.
type Record struct {
	// Line is where the record starts, from 1. In a workbook it is the row.
	Line int
	// Cells are in UTF-8, but for any bytes that are not valid in a file that is read as UTF-8.
	Cells [][]byte
	// Kinds is empty, or has an entry for each cell.
	Kinds []Kind
	// Raw is the record as written, without its line end. Only text has it.
	Raw []byte
	// Directives are the lines, with their ends, that must stand above Raw for it to be
	// read again. Only a W3C log has any. They outlive the next call to Next.
	Directives []byte
	// Open is set if the file ends here with no line end, and may have been cut off.
	Open bool
	// Torn is set for a piece of a line: one beside a run of NULs, or the start of one that is over MaxRecord.
	Torn bool
	// Spans is set if a quoted cell of delimited text holds a line end.
	Spans bool
	// Fault says why the record could not be split into cells, if so.
	Fault string
	// Hint is the way out if the record proves bad, where the format knows one.
	Hint string

	// sheet is set in a workbook's row as it is stored.
	sheet *sheetReader
}

// Cell returns the cell in a column, or nothing if the record is too short.
func (r *Record) Cell(column int) []byte {
	if column >= len(r.Cells) {
		return nil
	}
	return r.Cells[column]
}

// Kind returns the kind of the cell in a column.
func (r *Record) Kind(column int) Kind {
	if column >= len(r.Kinds) {
		return Text
	}
	return r.Kinds[column]
}

// Clone returns a copy that outlives the next call to Next.
func (r *Record) Clone() *Record {
	c := *r
	c.Raw, c.Kinds, c.Cells, c.sheet = bytes.Clone(r.Raw), slices.Clone(r.Kinds), slices.Clone(r.Cells), nil
	for i, cell := range c.Cells {
		c.Cells[i] = bytes.Clone(cell)
	}
	return &c
}

// Set puts a cell in a column, with blanks before it if the record is too short.
func (r *Record) Set(column int, text []byte, kind Kind) {
	r.Cells = lengthened(r.Cells, column+1)
	r.Kinds = lengthened(r.Kinds, len(r.Cells))
	r.Cells[column], r.Kinds[column] = text, kind
}

func (r *Record) reset(line int) {
	r.Line, r.Cells, r.Kinds, r.Raw = line, r.Cells[:0], r.Kinds[:0], nil
	r.Open, r.Torn, r.Spans, r.Fault = false, false, false, ""
}

// lengthened adds zeros to a list until it has at least some length.
func lengthened[T any](list []T, length int) []T {
	if length <= len(list) {
		return list
	}
	return append(list, make([]T, length-len(list))...)
}
