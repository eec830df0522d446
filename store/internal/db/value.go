package db

import (
	"encoding/hex"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/sqltext"
)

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

// Value is a cell of a result, or a parameter. Its Kind says which field holds it.
type Value struct {
	Kind    Kind
	Integer int64
	Real    float64
	// Text also holds the bytes of a Blob.
	Text string
}

// Int returns an Integer.
func Int(n int64) Value { return Value{Kind: Integer, Integer: n} }

// Str returns a Text.
func Str(s string) Value { return Value{Kind: Text, Text: s} }

// StrOrNull returns a Text, or Null for the empty string.
func StrOrNull(s string) Value {
	if s == "" {
		return Value{}
	}
	return Str(s)
}

// JSON returns a list as an array, for json_each.
func JSON[T string | int64](items []T) string {
	if items == nil {
		return "[]"
	}
	array, _ := json.Marshal(items)
	return string(array)
}

// String returns the value as text: nothing for Null, and hexadecimal for a Blob.
func (v Value) String() string {
	switch v.Kind {
	case Integer:
		return strconv.FormatInt(v.Integer, 10)
	case Real:
		if size := math.Abs(v.Real); size != 0 && (size < 1e-7 || size >= 1e21) {
			return strconv.FormatFloat(v.Real, 'g', -1, 64)
		}
		return strconv.FormatFloat(v.Real, 'f', -1, 64)
	case Blob:
		return hex.EncodeToString([]byte(v.Text))
	}
	return v.Text
}

// Literal returns a value as SQL.
func Literal(v Value) string {
	s := v.String()
	switch {
	case v.Kind == Null:
		return "NULL"
	case v.Kind == Text:
		return sqltext.Quote(s)
	case v.Kind == Blob:
		return "x'" + s + "'"
	case v.Kind == Real && !strings.ContainsAny(s, ".e"):
		return "(" + s + ".0)"
	case s[0] == '-':
		// After another minus sign, this one would start a comment.
		return "(" + s + ")"
	}
	return s
}
