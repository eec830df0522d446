// Package json reads a file of JSON objects: one on each line, or laid out freely in or outside an array.
//
// It takes text, and gives a view with a record for each object and a column for each key. A value inside another has
// a column too, named as in request.uri, and is called a part. Start with View. scanner.go finds the objects,
// and object.go takes one apart.
package json

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tally/tally/store/internal/read/format/accesslog"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/lazyregexp"
	"github.com/tally/tally/store/internal/read/record"
)

// maxParts is how many parts get a column. A log has only some dozens that matter. The rest of record.MaxColumns is
// kept for the objects' own keys.
const maxParts = 1000

var fileStart = lazyregexp.New(`^(\{\s*["}]|\[\s*["{]|(\[\s*]|\[|\{)\s*$)`)

// IsStart reports whether a text starts as a JSON file does. Any white space before that must have been cut off.
func IsStart(head []byte) bool { return fileStart().Match(head) }

// IsObjectLine reports whether a line is one whole object with a key.
func IsObjectLine(line []byte) bool {
	return bytes.HasPrefix(line, []byte(`{"`)) && jsontext.Value(line).IsValid(lenient...)
}

// View has a column for each key of any object, however far down it first stands. That takes a pass over the text.
func View(text content.Text) (record.View, error) {
	keys, parts, err := findNames(text)
	if err != nil {
		return record.View{}, err
	}
	columns := record.Columns{}
	keys.addTo(columns)
	keyColumns := len(columns)
	parts.addTo(columns)

	var utc []int
	isCloudFront := accesslog.HasW3CPath(columns)
	if isCloudFront {
		utc = accesslog.AddW3CColumns(columns)
	}
	view := record.NamedView(columns.Names(), func() record.Reader {
		return &objectReader{
			objects:      newObjectScanner(text),
			columns:      columns,
			keyColumns:   keyColumns,
			isCloudFront: isCloudFront,
		}
	})
	view.Parts = len(columns) - keyColumns
	view.UTC = utc
	return view, nil
}

// findNames returns the commonest names of the objects' own keys, and those of their parts.
func findNames(text content.Text) (keys, parts *commonNames, err error) {
	keys = newCommonNames(record.MaxColumns - maxParts)
	parts = newCommonNames(maxParts)
	objects := newObjectScanner(text)
	for {
		r, members, err := objects.next()
		if errors.Is(err, io.EOF) {
			return keys, parts, nil
		}
		if err != nil {
			return nil, nil, err
		}
		// The longer a record, the less its names count, so that a few records with very many crowd out no others.
		weight := 1 / float64(len(r.Raw))
		for _, m := range members {
			if !m.isPart {
				keys.add(m.name, weight)
			} else if utf8.Valid(m.name) {
				parts.add(m.name, weight)
			}
		}
	}
}

// objectReader yields a record for each object, with each value in the column of its name.
type objectReader struct {
	objects *objectScanner
	columns record.Columns
	// keyColumns counts the first columns, which are those of the objects' own keys.
	keyColumns int
	// isCloudFront is set for CloudFront's JSON, which has the names and the escapes of its W3C logs.
	isCloudFront bool
}

func (o *objectReader) Next() (*record.Record, error) {
	r, members, err := o.objects.next()
	if err != nil {
		return nil, err
	}
	o.fill(r, members)
	if o.isCloudFront {
		r.Cells = record.Lengthened(r.Cells, len(o.columns))
		r.Kinds = record.Lengthened(r.Kinds, len(o.columns))
		accesslog.CompleteCloudFront(r.Cells, o.columns)
	}
	return r, nil
}

func (o *objectReader) fill(r *record.Record, members []member) {
	for _, m := range members {
		column, hasColumn := o.columns[string(m.name)]
		// If an object has a key "a.b" and also a part b within a, the key keeps the column of that name.
		isTakenByKey := m.isPart && column < o.keyColumns
		if !hasColumn || isTakenByKey {
			continue
		}
		if !m.isPart && r.Cell(column) != nil {
			r.Fault = fmt.Sprintf("the key %q stands twice", m.name)
		}
		text, kind := m.cell()
		r.Set(column, text, kind)
	}
}
