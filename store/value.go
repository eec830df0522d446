package store

import "github.com/tally/tally/store/api"

type (
	// Value is a cell of a result, or a parameter. Its Kind says which field holds it.
	Value = api.Value
	// Kind is the type of a Value.
	Kind = api.Kind
)

// SQLite's types.
const (
	Null    = api.Null
	Integer = api.Integer
	Real    = api.Real
	Text    = api.Text
	Blob    = api.Blob
)
