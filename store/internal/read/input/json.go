package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/tally/tally/store/problem"
)

// maxParts is how many of the values inside other values get a column.
const maxParts = 1000

// jsonViews has a column for each key of any object, so that a key counts
// however far down it first stands. That takes a pass of its own.
func (f *File) jsonViews() ([]View, error) {
	keys, parts := newCommonNames(MaxColumns-maxParts), newCommonNames(maxParts)
	survey := newJSONReader(f.scan())
	err := survey.next()
	for ; err == nil; err = survey.next() {
		// The longer a record, the less its names count, so that a few with very many crowd out none.
		weight := 1 / float64(len(survey.record.Raw))
		for _, m := range survey.object.members {
			if !m.isPart {
				keys.add(m.name, weight)
			} else if utf8.Valid(m.name) {
				parts.add(m.name, weight)
			}
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	columns := columnSet{}
	keys.placeIn(columns)
	own := len(columns)
	parts.placeIn(columns)
	// CloudFront's JSON has the fields of its W3C logs.
	isW3C := columns.has("cs-uri-stem")
	var utc []int
	if isW3C {
		utc = columns.addW3C()
	}
	view := f.namedView(columns.names(), func(s *scanner) Reader {
		j := newJSONReader(s)
		return readerFunc(func() (*Record, error) {
			err := j.next()
			j.fill(columns, own)
			if isW3C {
				j.record.Cells = lengthened(j.record.Cells, len(columns))
				j.record.Kinds = lengthened(j.record.Kinds, len(columns))
				columns.completeW3C(j.record.Cells, true)
			}
			return &j.record, err
		})
	})
	view.Parts, view.UTC = len(columns)-own, utc
	return []View{view}, nil
}

// jsonReader finds the objects of a JSON file: one on each line, or laid out freely in or outside an array.
type jsonReader struct {
	*scanner
	record Record
	object jsonObject
	// byLine is set for JSON Lines, where a broken line spoils only itself.
	byLine  bool
	inArray bool
}

func newJSONReader(s *scanner) *jsonReader {
	s.skipJSONSpace()
	head := s.peek(4096)
	isIndented := bytes.HasPrefix(bytes.TrimSpace(head[lineEnd(head):]), []byte(`"`))
	return &jsonReader{scanner: s, byLine: !bytes.HasPrefix(head, []byte("[")) && !isIndented}
}

// skipJSONSpace passes over white space, line ends and // comments.
func (s *scanner) skipJSONSpace() {
	for s.start() == nil {
		switch c := s.rest[0]; {
		case c == ' ' || c == '\t':
			s.rest = s.rest[1:]
		case c == '\r' || c == '\n' || c == 0x1a || c == '/' && string(s.peek(2)) == "//":
			s.skipLine()
		default:
			return
		}
	}
}

// next reads the next record, with no cells, and its members.
func (j *jsonReader) next() error {
	j.object.members = j.object.members[:0]
	for j.skipJSONSpace(); !j.byLine && len(j.rest) > 0; j.skipJSONSpace() {
		switch c := j.rest[0]; {
		case c == '[' && !j.inArray, c == ']' && j.inArray:
			j.inArray = !j.inArray
		case c != ',':
			return j.nextValue()
		}
		j.rest = j.rest[1:]
	}
	if j.inArray && errors.Is(j.err, io.EOF) {
		return damaged("JSON", io.ErrUnexpectedEOF)
	}
	if err := j.nextLine(&j.record); err != nil || j.record.Fault != "" {
		return err
	}
	return j.parseLine()
}

func (j *jsonReader) parseLine() error {
	r := &j.record
	line := r.Raw
	end, err := j.object.parse(line)
	if err != nil {
		line = withJSONEscapes(line)
		end, err = j.object.parse(line)
	}
	switch {
	case errors.Is(err, errTooDeep):
		return tooDeep(r.Line)
	case err != nil:
		r.Fault = "not valid JSON: " + err.Error()
	case line[0] != '{':
		r.Fault = notAnObject
	case len(bytes.Trim(line[end:], ", \t\x1a")) > 0:
		r.Fault = "not valid JSON: more follows the object on its line"
	default:
		// An object that closes is whole, with or without a line end.
		r.Open = false
		return nil
	}
	j.object.members = j.object.members[:0]
	return nil
}

const notAnObject = "not a JSON object"

func (j *jsonReader) nextValue() error {
	r := &j.record
	r.reset(j.line)
	end, err := j.object.parse(j.rest)
	for errors.Is(err, io.ErrUnexpectedEOF) && j.err == nil && len(j.rest) <= MaxRecord {
		j.more()
		end, err = j.object.parse(j.rest)
	}
	isCut := errors.Is(err, io.ErrUnexpectedEOF)
	switch {
	case errors.Is(err, errTooDeep):
		return tooDeep(r.Line)
	case end > MaxRecord, isCut && len(j.rest) > MaxRecord:
		return recordTooLong(r.Line)
	case isCut && unlessEOF(j.err) != nil:
		return j.err
	case isCut:
		return damaged("JSON", err)
	case err != nil:
		return &problem.Problem{Line: r.Line + countLineEnds(j.rest[:end]), Cause: "not valid JSON: " + err.Error()}
	case j.rest[0] != '{':
		r.Fault = notAnObject
	}
	r.Raw, j.rest = j.rest[:end], j.rest[end:]
	j.line += countLineEnds(r.Raw)
	return nil
}

// fill puts the members in the record's cells. The first own columns are those of the object's own keys.
func (j *jsonReader) fill(columns columnSet, own int) {
	r := &j.record
	for _, m := range j.object.members {
		column, ok := columns[string(m.name)]
		if !ok || m.isPart && column < own {
			continue
		}
		if !m.isPart && r.Cell(column) != nil {
			r.Fault = fmt.Sprintf("the key %q stands twice", m.name)
		}
		text, kind := m.cell()
		r.Set(column, text, kind)
	}
}
