package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"unicode/utf8"
)

// jsonView has a column for each key of any object, so that a key counts
// however far down it first stands. That takes a pass of its own.
func (f *File) jsonView() (View, error) {
	keys := new(jsonKeys)
	open := func() (*jsonReader, error) {
		s, err := f.scan()
		return &jsonReader{objects: jsonObjects{scanner: s}, keys: keys}, err
	}
	r, err := open()
	for err == nil {
		_, err = r.Next()
	}
	if !errors.Is(err, io.EOF) {
		return View{}, err
	}
	keys.complete = true
	return View{Named: true, Parts: len(keys.parts.names), Open: func() (Reader, error) {
		r, err := open()
		return withHeader(slices.Concat(keys.own.names, keys.parts.names), r), err
	}}, nil
}

// jsonKeys holds the columns: the keys of the top level, and then the parts of their values.
type jsonKeys struct {
	own, parts keySet
	// complete is set once the pass that gathers the keys is over.
	complete bool
}

type jsonReader struct {
	objects jsonObjects
	keys    *jsonKeys
	record  Record
	// name is room for the name of a part.
	name [2 * maxPartName]byte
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
	r, own := &j.record, &j.keys.own
	for key, value := range members(object) {
		column, known := own.column[string(key)]
		if !known {
			column = own.place(string(key))
		}
		if err := own.checkLimits(r.Line); err != nil {
			return err
		}
		if r.Cell(column) != nil {
			r.Fault = fmt.Sprintf("the key %q stands twice", key)
		}
		text, kind := jsonCell(value)
		r.Set(column, text, kind)
		j.splitParts(append(j.name[:0], key...), value)
	}
	return nil
}

// members yields each key of a valid object, with its value as written.
func members(object []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		rest := object
		next := func(mark byte) []byte {
			for rest[0] <= ' ' || rest[0] == mark {
				rest = rest[1:]
			}
			end, _ := valueEnd(rest)
			value := rest[:end]
			rest = rest[end:]
			return value
		}
		for key := next('{'); len(key) > 0 && yield(unquote(key), next(':')); {
			key = next(',')
		}
	}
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
