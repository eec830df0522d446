package store

import (
	"database/sql/driver"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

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

func text(s string) Value { return Value{Kind: Text, Text: s} }

func integer(n int64) Value { return Value{Kind: Integer, Integer: n} }

func jsonArray(items []string) string {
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

// literal returns the value as SQL.
func (v Value) literal() string {
	switch s := v.String(); {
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
	default:
		return s
	}
}

func (v Value) argument() driver.Value {
	switch v.Kind {
	case Integer:
		return v.Integer
	case Real:
		return v.Real
	case Text:
		return v.Text
	case Blob:
		return []byte(v.Text)
	}
	return nil
}

func valueOf(scanned driver.Value) Value {
	switch v := scanned.(type) {
	case nil:
		return Value{}
	case int64:
		return integer(v)
	case float64:
		return Value{Kind: Real, Real: v}
	case string:
		return text(v)
	case []byte:
		return Value{Kind: Blob, Text: string(v)}
	case time.Time:
		// The driver parses a column that a user's own table declares as a date.
		return text(strings.TrimSuffix(v.Format("2006-01-02 15:04:05.999999999"), " 00:00:00"))
	}
	return text(fmt.Sprint(scanned))
}
