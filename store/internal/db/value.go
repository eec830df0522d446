package db

import (
	"encoding/json"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/sqltext"
)

// Value is a cell of a result, or a parameter. The zero Value is NULL.
type Value = api.Value

// Int returns an Integer.
func Int(n int64) Value { return Value{Kind: api.Integer, Integer: n} }

// Scoops returns a quantity as it is stored: an Integer, unless it has a fraction.
func Scoops(q cell.Quantity) Value {
	if q.IsWhole() {
		return Int(q.Whole)
	}
	return Value{Kind: api.Real, Real: q.Float()}
}

// Bool returns the Integer 1 for true, and 0 for false.
func Bool(b bool) Value {
	if b {
		return Int(1)
	}
	return Int(0)
}

// Str returns a Text.
func Str(s string) Value { return Value{Kind: api.Text, Text: s} }

// StrOrNull returns a Text, or NULL for the empty string.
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
	// Strings and integers can always be marshalled.
	array, _ := json.Marshal(items)
	return string(array)
}

// Literal returns a value as SQL, which may stand wherever a parameter may.
func Literal(v Value) string {
	text := v.String()
	switch {
	case v.Kind == api.Null:
		return "NULL"
	case v.Kind == api.Text:
		return sqltext.Quote(text)
	case v.Kind == api.Blob:
		return "x'" + text + "'"
	case v.Kind == api.Real && !strings.ContainsAny(text, ".e"):
		// Without a point, SQLite would read an integer.
		return "(" + text + ".0)"
	case text[0] == '-':
		// After another minus sign, this one would start a comment.
		return "(" + text + ")"
	}
	return text
}
