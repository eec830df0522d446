package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"
)

// jsonView has a column for each key of any object, so that a key counts
// however far down it first stands. That takes a pass of its own.
func (f *File) jsonView() View {
	keys := &jsonKeys{column: map[string]int{}}
	open := func() (*jsonReader, error) {
		s, err := f.scan()
		return &jsonReader{objects: jsonObjects{scanner: s}, keys: keys}, err
	}
	return View{Named: true, Open: func() (Reader, error) {
		r, err := open()
		for !keys.complete && err == nil {
			_, err = r.Next()
			if errors.Is(err, io.EOF) {
				keys.complete = true
				r, err = open()
			}
		}
		return withHeader(keys.names, r), err
	}}
}

type jsonKeys struct {
	names    []string
	column   map[string]int
	size     int
	complete bool
}

type jsonReader struct {
	objects jsonObjects
	keys    *jsonKeys
	record  Record
}

func (j *jsonReader) Next() (*Record, error) {
	r := &j.record
	if err := j.objects.next(r); err != nil {
		return nil, err
	}
	object := bytes.TrimSuffix(bytes.TrimSpace(r.Raw), []byte(","))
	switch _, deep := valueEnd(object); {
	case deep:
		return nil, tooDeep(r.Line)
	case !json.Valid(object):
		r.Fault = "not valid JSON: " + json.Unmarshal(object, new(json.RawMessage)).Error()
	case object[0] != '{':
		r.Fault = "not a JSON object"
	default:
		// An object that closes is whole, with or without a line end.
		r.Open = false
		return r, j.split(object)
	}
	return r, nil
}

// split fills the record from an object that is known to be valid.
func (j *jsonReader) split(object []byte) error {
	r, keys := &j.record, j.keys
	next := func(skip string) []byte {
		object = bytes.TrimLeft(object, skip)
		end, _ := valueEnd(object)
		value := object[:end]
		object = object[end:]
		return value
	}
	for key := next("{ \t\r\n"); len(key) > 0; key = next(", \t\r\n") {
		key = unquote(key)
		column, known := keys.column[string(key)]
		if !known {
			column, keys.size = len(keys.names), keys.size+len(key)
			keys.column[string(key)], keys.names = column, append(keys.names, string(key))
		}
		if column >= MaxColumns {
			return tooManyColumns(r.Line)
		}
		if keys.size > MaxRecord {
			return &Error{Line: r.Line, Cause: "the keys together are over the limit of 1 MiB"}
		}
		for len(r.Cells) <= column {
			r.Cells, r.Kinds = append(r.Cells, nil), append(r.Kinds, Text)
		}
		if r.Cells[column] != nil {
			r.Fault = fmt.Sprintf("the key %q stands twice", key)
		}
		r.Cells[column], r.Kinds[column] = jsonCell(next(": \t\r\n"))
	}
	return nil
}

func jsonCell(value []byte) ([]byte, Kind) {
	switch value[0] {
	case '"':
		return unquote(value), Text
	case '{', '[':
		var compact bytes.Buffer
		_ = json.Compact(&compact, value)
		return compact.Bytes(), NoValue
	case 'n':
		return value[:0], Text
	case 't', 'f':
		return value, Text
	}
	return value, Number
}

// unquote leaves invalid UTF-8 as it is, where Unmarshal would replace it.
func unquote(quoted []byte) []byte {
	var s string
	if bytes.IndexByte(quoted, '\\') < 0 || !utf8.Valid(quoted) || json.Unmarshal(quoted, &s) != nil {
		return quoted[1 : len(quoted)-1]
	}
	return []byte(s)
}
