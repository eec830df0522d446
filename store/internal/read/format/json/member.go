package json

import (
	"bytes"
	"encoding/hex"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tally/tally/store/internal/read/format/lazyregexp"
	"github.com/tally/tally/store/internal/read/record"
)

// member is a value under one of an object's keys, or a part of such a value.
type member struct {
	name []byte
	// value is JSON as it is written, unless isPlainText is set.
	value       []byte
	isPlainText bool
	isPart      bool
}

// cell returns the value as a record holds it.
func (m member) cell() ([]byte, record.Kind) {
	if m.isPlainText {
		return m.value, record.Text
	}
	switch m.value[0] {
	case '"':
		return unquote(m.value), record.Text
	case 'n': // null is blank. It is not nil, which would mean that the key is absent.
		return m.value[:0], record.Text
	case 't', 'f':
		return m.value, record.Text
	case '{', '[':
		return m.value, record.NoValue
	}
	return m.value, record.Number
}

// unquote returns the text of a JSON string. One that is not UTF-8 stays as it is written, escapes and all,
// since the library would replace its bytes.
func unquote(quoted []byte) []byte {
	hasEscapes := bytes.IndexByte(quoted, '\\') >= 0
	if !hasEscapes || !utf8.Valid(quoted) {
		return quoted[1 : len(quoted)-1]
	}
	text, _ := jsontext.AppendUnquote([]byte{}, quoted)
	return text
}

// serverEscape also matches \\, so that the second backslash is not taken for the start of an escape.
var serverEscape = lazyregexp.New(`\\(\\|v|x[[:xdigit:]]{2})`)

// mendServerEscapes makes JSON of escapes such as \x22. nginx and Apache write those for a byte that a visitor sent,
// even in a log that is laid out as JSON.
func mendServerEscapes(line []byte) []byte {
	return serverEscape().ReplaceAllFunc(line, func(escape []byte) []byte {
		switch string(escape) {
		case `\\`:
			return escape
		case `\v`:
			return []byte(`\u000b`)
		}
		digits := escape[len(`\x`):]
		raw, _ := hex.AppendDecode(nil, digits)
		if raw[0] < utf8.RuneSelf {
			return append([]byte(`\u00`), digits...)
		}
		// A byte past ASCII is a piece of a character in UTF-8.
		return raw
	})
}
