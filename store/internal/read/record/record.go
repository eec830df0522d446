// Package record defines what every format gives: records with cells and a position, and nothing of what they mean.
//
// A file has one or more Views. A View opens a Reader, which yields each Record. Start with Record, and then View.
// The limits that all formats share are in limits.go.
package record

import (
	"bytes"
	"slices"
)

// Kind is what a format says a cell is.
type Kind uint8

// The kinds of cell.
const (
	Text    Kind = iota
	Number       // written with a decimal point, whatever the locale
	NoValue      // a nested JSON value, or a formula that failed or never ran
)

// Record is what a format cuts from a file: a line of CSV, a row of a sheet or a JSON object.
// It is valid until the next call to its Reader's Next.
type Record struct {
	// Line is where the record starts, from 1. In a workbook it is the row.
	Line int
	// Cells are in UTF-8. If the file itself is read as UTF-8, any invalid bytes in it are passed on.
	Cells [][]byte
	// Kinds is empty, or has an entry for each cell.
	Kinds []Kind
	// Raw is the record as written, without its line end. Only a text file has it.
	Raw []byte
	// Directives are the lines, with their ends, that must stand above Raw for it to be read again.
	// Only a W3C log has any. They outlive the next call to Next.
	Directives []byte
	// Unended is set if the file ends here with no line end, and so may have been cut off.
	Unended bool
	// Torn is set for a piece of a line: one beside a run of NULs, or the start of one that is over MaxBytes.
	Torn bool
	// Multiline is set if a quoted cell of CSV holds a line end.
	Multiline bool
	// HasLocalTime is set if its time is by the clock of the place, even where that is UTC. Only a track may say so.
	HasLocalTime bool
	// Fault says why the record could not be split into cells. It is empty for a good record.
	Fault string
	// Hint tells the user what to do if the record proves bad. Most formats leave it empty.
	Hint string
	// Sheet is set only in a workbook's record. Shown, FilledDown and Indent use it.
	Sheet Sheet
}

// Cell returns the cell in a column, or nil if the record is too short.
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

// Set puts a cell in a column, with blanks before it if the record is too short.
func (r *Record) Set(column int, text []byte, kind Kind) {
	r.Cells = Lengthened(r.Cells, column+1)
	r.Kinds = Lengthened(r.Kinds, len(r.Cells))
	r.Cells[column] = text
	r.Kinds[column] = kind
}

// Reset empties the record so that a format can use it again for another line. It keeps Directives, Hint and Sheet.
func (r *Record) Reset(line int) {
	r.Line = line
	r.Cells = r.Cells[:0]
	r.Kinds = r.Kinds[:0]
	r.Raw = nil
	r.Unended = false
	r.Torn = false
	r.Multiline = false
	r.Fault = ""
}

// Clone returns a copy that outlives the next call to Next. The copy has no Sheet.
func (r *Record) Clone() *Record {
	clone := *r
	clone.Sheet = nil
	clone.Raw = bytes.Clone(r.Raw)
	clone.Kinds = slices.Clone(r.Kinds)
	clone.Cells = slices.Clone(r.Cells)
	for i, cell := range clone.Cells {
		clone.Cells[i] = bytes.Clone(cell)
	}
	return &clone
}

// Shown returns a record of data as its sheet shows it: merged cells are filled, and number formats applied.
// It returns nil for the lower half of a header. A record that is not from a sheet is returned as it is.
// Shown must be called before the next call to Next, and its result is valid until then.
func (r *Record) Shown(layout Layout) (*Record, error) {
	if r.Sheet == nil {
		return r, nil
	}
	return r.Sheet.Shown(layout)
}

// FilledDown returns a copy of the record in which the cells that are merged with those above have their text.
// It returns nil if there are no such cells. It must be called before the next call to Next.
func (r *Record) FilledDown() *Record {
	if r.Sheet == nil {
		return nil
	}
	return r.Sheet.FilledDown()
}

// Indent returns by how many steps a sheet indents the cell in a column.
// It must be called before the next call to Next.
func (r *Record) Indent(column int) int {
	if r.Sheet == nil {
		return 0
	}
	return r.Sheet.Indent(column)
}

// Lengthened adds zero values to a list until it has at least the given length.
func Lengthened[T any](list []T, length int) []T {
	if length <= len(list) {
		return list
	}
	return append(list, make([]T, length-len(list))...)
}
