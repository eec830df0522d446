package store

import "github.com/tally/tally/store/internal/db"

type (
	// Value is a cell of a result, or a parameter. Its Kind says which field holds it.
	Value = db.Value
	// Kind is the type of a Value.
	Kind = db.Kind
)

// SQLite's types.
const (
	Null    = db.Null
	Integer = db.Integer
	Real    = db.Real
	Text    = db.Text
	Blob    = db.Blob
)
