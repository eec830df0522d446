package columns

import (
	"github.com/tally/tally/store/problem"
)

// Shape is the table that a file is expected to hold.
type Shape struct {
	Fields []Field
	// Row is what a message calls one row, as in "a row per sale".
	Row string
	// MayBeList allows a plain list of the one field, with no header.
	MayBeList bool
	// Across, if set, returns the columns that plainly hold the amounts of a table which lacks some fields, or nil.
	Across func(t *Table, missing []string) *Across
	// Suggest, if set, returns the flags that would load a table which lacks some fields, or nil.
	Suggest func(t *Table, missing []string) []problem.Remedy
}
