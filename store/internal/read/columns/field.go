// Package columns finds the table in a file: its sheet or delimiter, its
// header, and the column of each field. It is told the fields, and knows no
// table of the database.
//
// Find searches each view of a file for the row that best matches the fields as a
// header. It then chooses each field's column, with the rows below as evidence.
// The Table that it returns opens as Rows.
package columns

import (
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

// Field is something that a table takes from each row.
type Field struct {
	Name     string
	Optional bool
	// Preferred headers beat the field's own name, which beats its Aliases. Weak headers count only if no other
	// does, and their column bears them out. A field with no Aliases is found only by a flag or by Choose.
	Preferred, Aliases, Weak language.List
	// Numbered lets a header end in a number, as a repeated one does once a program has renamed it.
	Numbered bool
	// Fits reports whether a trimmed cell looks like a value. It is nil for a field that any text could be.
	Fits func([]byte) bool
	// Shows reports whether a cell is plainly a value of a field that any text could be. It may be nil.
	Shows func([]byte) bool
	// Choose, if set, has the last word on a field that no flag gives. It is handed the equally good
	// columns, if there are any, and returns those that remain. The fields before it are settled.
	Choose func(t *Table, columns []int) ([]int, error)
	// Shown says how a workbook's cell is read.
	Shown input.Role
}

// Shape is the table that a file is expected to hold.
type Shape struct {
	Fields []Field
	// Row names what a row is, as in "a row per sale".
	Row string
	// Bare allows a list of the one field with no header.
	Bare bool
	// Ends, if set, reports whether a row heads something else that a file may hold below its table.
	Ends func(*input.Record) bool
	// Suggest, if set, returns the flags that would load a table which lacks some fields, or nil.
	Suggest func(t *Table, missing []string) []problem.Remedy
}

// Options are what the user said about a file's columns.
type Options struct {
	// Map gives a field's column as HEADER, #3 or A+B. Set gives its constant.
	Map, Set map[string]string
	// Range names a field whose entry in Map is FIRST..LAST.
	Range string
	// Where picks the rows to keep, and Refunds those whose amounts are to be negative.
	Where, Refunds []Condition
	// Fill names the columns whose blanks repeat the cell above.
	Fill     []string
	NoHeader bool
	Sheet    string
}

// Condition picks the rows whose cell in a column is, or is not, a value.
type Condition struct {
	Column, Value string
	Negated       bool
	// Holds is set if the cell need only hold the value.
	Holds bool
}
