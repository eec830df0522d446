package api

import (
	"encoding/hex"
	"iter"
	"math"
	"strconv"
)

// Result is the answer to a query.
type Result struct {
	// Columns holds the name of each column.
	Columns []string
	// Rows yields each row once. It ends early if another query is run.
	Rows iter.Seq2[[]Value, error]
}

// Kind is the type of a Value.
type Kind int

// SQLite's types.
const (
	Null Kind = iota
	Integer
	Real
	Text
	Blob
)

// Value is a cell of a result, or a parameter. Its Kind says which field holds it. The zero Value is NULL.
type Value struct {
	Kind    Kind
	Integer int64
	Real    float64
	// Text also holds the bytes of a Blob.
	Text string
}

// String returns the value as text: nothing for Null, and hexadecimal for a Blob.
func (v Value) String() string {
	switch v.Kind {
	case Integer:
		return strconv.FormatInt(v.Integer, 10)
	case Real:
		return formatReal(v.Real)
	case Blob:
		return hex.EncodeToString([]byte(v.Text))
	}
	return v.Text
}

// A Real outside this range is written with an exponent, since nobody could count its zeros.
const (
	smallestWithoutExponent = 1e-7
	smallestTooLarge        = 1e21
)

func formatReal(x float64) string {
	size := math.Abs(x)
	isTiny := size != 0 && size < smallestWithoutExponent
	if isTiny || size >= smallestTooLarge {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
