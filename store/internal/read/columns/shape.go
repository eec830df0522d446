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
	// Suggest, if set, returns the flags that would load a table which lacks some fields, or nil.
	Suggest func(t *Table, missing []string) []problem.Remedy
}
