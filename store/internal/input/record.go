// Package input turns bytes into records with a position. It knows formats,
// encodings and dialects, and nothing of what the records mean.
//
// Open tells a file's format, and File.Views gives the ways to read it. format.go
// lists the formats, and the files of each start with its name. All but xlsx read
// their text through a scanner.
package input

import (
	"bytes"
	"slices"
)

// Limits on a file's structure. Passing one ends the reading.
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

// Record is a row of a file. It is valid until the next call to Next.
type Record struct {
	// Line is where the record starts, from 1. In a workbook it is the row.
	Line  int
	Cells [][]byte
	// Kinds is empty, or has an entry for each cell.
	Kinds []Kind
	// Raw is the record as written, without its line end. Workbooks have none.
	Raw []byte
	// Directives are the lines, with their ends, that must stand above Raw for it to be
	// read again. Only a W3C log has any. They outlive the next call to Next.
	Directives []byte
	// Open is set if the file ends here with no line end, and may have been cut off.
	Open bool
	// Spans is set if a quoted cell of delimited text holds a line end.
	Spans bool
	// Fault says why the record could not be split into cells, if so.
	Fault string
	// Hint is the way out if the record proves bad, where the format knows one.
	Hint string

	// sheet is set in a workbook's row as it is stored, and stored in one that Shown made.
	sheet  *sheetReader
	stored *Record
	// Former is nil unless the release that wrote database format 5 split the record into other cells.
	Former *Record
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
	c.Raw, c.Kinds, c.Cells = bytes.Clone(r.Raw), slices.Clone(r.Kinds), slices.Clone(r.Cells)
	for i, cell := range c.Cells {
		c.Cells[i] = bytes.Clone(cell)
	}
	c.sheet = nil
	if r.stored != nil {
		c.stored = r.stored.Clone()
	}
	if r.Former != nil {
		c.Former = r.Former.Clone()
	}
	return &c
}

// Set puts a cell in a column, with blanks before it if the record is too short.
func (r *Record) Set(column int, text []byte, kind Kind) {
	for len(r.Cells) <= column {
		r.Cells = append(r.Cells, nil)
	}
	for len(r.Kinds) < len(r.Cells) {
		r.Kinds = append(r.Kinds, Text)
	}
	r.Cells[column], r.Kinds[column] = text, kind
}

func (r *Record) reset(line int) {
	r.Line, r.Cells, r.Kinds, r.Raw, r.Open, r.Spans, r.Fault = line, r.Cells[:0], r.Kinds[:0], nil, false, false, ""
}

// Reader yields records in file order, and then io.EOF.
type Reader interface {
	Next() (*Record, error)
}

// headed yields a record of column names before the records of a Reader.
type headed struct {
	Reader
	header *Record
}

func withHeader(names []string, r Reader) Reader {
	header := &Record{}
	for _, name := range names {
		header.Cells = append(header.Cells, []byte(name))
	}
	return &headed{r, header}
}

func (h *headed) Next() (*Record, error) {
	if header := h.header; header != nil {
		h.header = nil
		return header, nil
	}
	return h.Reader.Next()
}
