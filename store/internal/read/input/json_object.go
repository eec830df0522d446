package input

import (
	"bytes"
	"encoding/hex"
	"errors"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

var (
	lenientJSON = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}
	errTooDeep  = errors.New("too deep")
)

// jsonObject takes an object apart into named values.
type jsonObject struct {
	members []jsonMember

	decoder jsontext.Decoder
	source  bytes.Buffer
	text    []byte
	// names is room for the names of parts.
	names []byte
}

// jsonMember is a value under one of the object's keys, or a part of one, which is named by the keys that lead to it.
type jsonMember struct {
	name, value []byte
	isPart      bool
	// isText is set if the value is plain text, not JSON.
	isText bool
}

// parse reads the value that text starts with, and returns how far it got.
func (o *jsonObject) parse(text []byte) (end int, err error) {
	o.members, o.names, o.text, o.source = o.members[:0], o.names[:0], text, *bytes.NewBuffer(text)
	o.decoder.Reset(&o.source, lenientJSON...)
	_, err = o.value(nil, true)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return int(syntax.ByteOffset), syntax.Err
	}
	return int(o.decoder.InputOffset()), err
}

// value reads a value and returns it as written. If keep is set, it keeps the members of an object, under name.
func (o *jsonObject) value(name []byte, keep bool) (written []byte, err error) {
	d := &o.decoder
	kind := d.PeekKind()
	if kind != '{' && kind != '[' {
		return o.plainValue()
	}
	if _, err := d.ReadToken(); err != nil {
		return nil, err
	}
	if d.StackDepth() > maxDepth {
		return nil, errTooDeep
	}
	start, items := d.InputOffset()-1, 0
	for ; err == nil && d.PeekKind() != '}' && d.PeekKind() != ']'; items++ {
		if kind == '{' {
			err = o.member(name, keep)
		} else {
			written, err = o.value(nil, false)
		}
	}
	if err == nil {
		_, err = d.ReadToken()
	}
	// A header of a request is a list, nearly always of one.
	if err != nil || kind == '[' && items == 1 && written[0] == '"' && d.StackDepth() > 1 && name != nil {
		return written, err
	}
	return o.text[start:d.InputOffset()], nil
}

func (o *jsonObject) plainValue() ([]byte, error) {
	value, err := o.decoder.ReadValue()
	end := int(o.decoder.InputOffset())
	return o.text[end-len(value) : end], err
}

// member reads a key and its value. A request line, such as "GET /a HTTP/1.1", has the parts method and uri.
func (o *jsonObject) member(parent []byte, keep bool) error {
	key, err := o.plainValue()
	if err != nil {
		return err
	}
	name, isPart := unquote(key), parent != nil
	if isPart {
		name = o.partName(parent, name)
	}
	keep = keep && len(name) <= maxColumnName
	value, err := o.value(name, keep)
	if err != nil || !keep || isPart && value[0] == '{' {
		return err
	}
	o.members = append(o.members, jsonMember{name: name, value: value, isPart: isPart})
	if value[0] == '"' && (bytes.HasPrefix(value, []byte(`"GET `)) || bytes.Contains(value, []byte(" HTTP/"))) {
		method, uri, _ := SplitRequest(unquote(value))
		if len(bytes.TrimLeft(method, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")) == 0 {
			o.members = append(o.members,
				jsonMember{o.partName(name, []byte("method")), method, true, true},
				jsonMember{o.partName(name, []byte("uri")), uri, true, true})
		}
	}
	return nil
}

func (o *jsonObject) partName(parent, key []byte) []byte {
	if len(parent) > maxColumnName {
		return parent
	}
	start := len(o.names)
	o.names = append(append(append(o.names, parent...), '.'), key...)
	return o.names[start:]
}

func (m jsonMember) cell() ([]byte, Kind) {
	switch value := m.value; {
	case m.isText:
		return value, Text
	case value[0] == 'n':
		return value[:0], Text
	case value[0] == '"':
		return unquote(value), Text
	case value[0] == '{' || value[0] == '[':
		return value, NoValue
	case value[0] == 't' || value[0] == 'f':
		return value, Text
	}
	return m.value, Number
}

// unquote leaves a string that is not UTF-8 as it is written, where the library would replace its bytes.
func unquote(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 || !utf8.Valid(quoted) {
		return quoted[1 : len(quoted)-1]
	}
	text, _ := jsontext.AppendUnquote([]byte{}, quoted)
	return text
}

var serverEscape = pattern(`\\(\\|v|x[[:xdigit:]]{2})`)

// withJSONEscapes rewrites the \x22 and the like that nginx and Apache put in a line,
// whatever its layout, for a byte that a visitor sent.
func withJSONEscapes(line []byte) []byte {
	return serverEscape().ReplaceAllFunc(line, func(escape []byte) []byte {
		switch {
		case escape[1] == '\\':
			return escape
		case escape[1] == 'v':
			return []byte(`\u000b`)
		case escape[2] < '8':
			return append([]byte(`\u00`), escape[2:]...)
		}
		raw, _ := hex.AppendDecode(nil, escape[2:])
		return raw
	})
}
