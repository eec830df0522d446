// Package columns finds the table in a file: its sheet or delimiter, its
// header, and the column of each field. It is told the fields, and knows no
// table of the database.
//
// Find searches each view of a file for the row that best matches the fields as a
// header. It then chooses each field's column, with the rows below as evidence.
// The Table that it returns opens as Rows.
package columns

import (
	"github.com/tally/tally/store/internal/input"

	"github.com/tally/tally/store/internal/language"
)

// Field is something that a table needs from each row.
type Field struct {
	Name     string
	Optional bool
	Words    language.Words
	// Fits reports whether a trimmed cell looks like a value. It is nil for a
	// field that any text could be.
	Fits func([]byte) bool
	// Shows reports whether a cell is plainly a value. It is nil if Fits says as much.
	Shows func([]byte) bool
	// Holds reports whether a column that no field reads seems to hold this
	// optional one, for a warning. It may be nil.
	Holds func(s Sample, column int) bool
	// Mistaken returns what a column with a weak header holds instead of the
	// field, or "". It may be nil.
	Mistaken func(s Sample, column int) string
	// IsDistance marks a field that an export may give twice, once in metres.
	IsDistance bool
}

// Shape is the table that a file is expected to hold.
type Shape struct {
	Fields []Field
	// Row names what a row is, as in "a row per sale".
	Row string
	// Bare allows a list of the one field with no header.
	Bare bool
}

// role says how a workbook's cell is read for the field.
func (f Field) role() input.Role {
	switch {
	case f.Fits == nil:
		return input.Name
	case f.IsDistance:
		return input.Distance
	case f.Fits([]byte("2026-03-01")):
		return input.Date
	}
	return input.Count
}
