package columns

import (
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// Shape is the table that a file is expected to hold.
type Shape struct {
	Fields []Field
	// Row is what a message calls one row, as in "a row per sale".
	Row string
	// MayBeList allows a plain list of the one field, with no header.
	MayBeList bool
	// EndsAt, if set, reports whether a record heads something else that a file may hold below the table.
	EndsAt func(*record.Record) bool
	// Suggest, if set, returns the flags that would load a table which lacks some fields, or nil.
	Suggest func(t *Table, missing []string) []problem.Remedy
}

// endsAt reports whether the table ends above a record.
func (s *Shape) endsAt(r *record.Record) bool { return s.EndsAt != nil && s.EndsAt(r) }
