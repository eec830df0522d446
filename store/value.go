package store

import "github.com/tally/tally/store/internal/db"

// Kind is the type of a Value.
type Kind int

// SQLite's types.
const (
	Null    = Kind(db.Null)
	Integer = Kind(db.Integer)
	Real    = Kind(db.Real)
	Text    = Kind(db.Text)
	Blob    = Kind(db.Blob)
)

// Value is a cell of a result, or a parameter. Its Kind says which field holds it.
type Value struct {
	Kind    Kind
	Integer int64
	Real    float64
	// Text also holds the bytes of a Blob.
	Text string
}

// String returns the value as text: nothing for Null, and hexadecimal for a Blob.
func (v Value) String() string { return v.inner().String() }

func (v Value) inner() db.Value {
	return db.Value{Kind: db.Kind(v.Kind), Integer: v.Integer, Real: v.Real, Text: v.Text}
}

func value(v db.Value) Value { return Value{Kind(v.Kind), v.Integer, v.Real, v.Text} }

func values(row []db.Value) []Value { return each(row, value) }

// eachNamed converts parameters.
func eachNamed[From, To Value | db.Value](params map[string]From, convert func(From) To) map[string]To {
	converted := make(map[string]To, len(params))
	for name, v := range params {
		converted[name] = convert(v)
	}
	return converted
}
