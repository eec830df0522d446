package json

import (
	"bytes"
	"errors"
	"io"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/lines"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

const (
	notValid    = "not valid JSON: "
	notAnObject = "not a JSON object"
)

// objectScanner finds the objects of a file, one after another.
type objectScanner struct {
	text   *lines.Scanner
	parser objectParser
	record record.Record
	// isByLine is set for JSON Lines, where a broken line spoils only itself.
	isByLine bool
	inArray  bool
}

func newObjectScanner(text content.Text) *objectScanner {
	scanner := lines.NewScanner(text)
	scanner.SkipSpaceAndComments()
	head := scanner.Peek(content.HeadSize)
	afterFirstLine := bytes.TrimSpace(head[lines.End(head):])

	isArray := bytes.HasPrefix(head, []byte("["))
	hasKeyOnSecondLine := bytes.HasPrefix(afterFirstLine, []byte(`"`))
	return &objectScanner{text: scanner, isByLine: !isArray && !hasKeyOnSecondLine}
}

// next returns the next record, which has no cells yet, and its members. A record with a Fault has no members.
// Both are valid until the next call.
func (s *objectScanner) next() (*record.Record, []member, error) {
	read := s.readValue
	if s.isByLine {
		read = s.readLine
	}
	if err := read(); err != nil {
		return nil, nil, err
	}
	if s.record.Fault != "" {
		return &s.record, nil, nil
	}
	return &s.record, s.parser.members, nil
}

// readLine reads the next line of JSON Lines.
func (s *objectScanner) readLine() error {
	r := &s.record
	s.text.SkipSpaceAndComments()
	if err := s.text.NextLine(r); err != nil {
		return err
	}
	if r.Fault != "" {
		return nil
	}
	line := r.Raw
	end, err := s.parser.parse(line)
	if err != nil {
		line = mendServerEscapes(line)
		end, err = s.parser.parse(line)
	}
	switch {
	case errors.Is(err, errTooDeep):
		return record.TooDeep(r.Line)
	case err != nil:
		r.Fault = notValid + err.Error()
	case line[0] != '{':
		r.Fault = notAnObject
	case len(bytes.Trim(line[end:], ", \t"+lines.DOSEndOfFile)) > 0:
		r.Fault = notValid + "more follows the object on its line"
	default:
		// An object that closes is whole, with or without a line end.
		r.Unended = false
	}
	return nil
}

// readValue reads the next value of a file that is laid out freely. Nothing can be read after one that is broken.
func (s *objectScanner) readValue() error {
	if err := s.skipToValue(); err != nil {
		return err
	}
	r := &s.record
	r.Reset(s.text.Line())
	end, err := s.parseBuffering()
	text := s.text.Buffered()
	switch {
	case errors.Is(err, errTooDeep):
		return record.TooDeep(r.Line)
	case end > record.MaxBytes:
		return record.TooLong(r.Line)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return s.whyCutShort()
	case err != nil:
		return &problem.Problem{Line: r.Line + lines.CountEnds(text[:end]), Cause: notValid + err.Error()}
	case text[0] != '{':
		r.Fault = notAnObject
	}
	r.Raw = text[:end]
	s.text.Skip(end)
	s.text.AddLines(lines.CountEnds(r.Raw))
	return nil
}

// skipToValue passes over the commas between values, and the brackets of an array around them.
func (s *objectScanner) skipToValue() error {
	for {
		s.text.SkipSpaceAndComments()
		text := s.text.Buffered()
		if len(text) == 0 {
			break
		}
		switch {
		case text[0] == '[' && !s.inArray:
			s.inArray = true
		case text[0] == ']' && s.inArray:
			s.inArray = false
		case text[0] != ',':
			return nil
		}
		s.text.Skip(1)
	}
	if s.inArray && errors.Is(s.text.Err(), io.EOF) {
		return content.Damaged("JSON", io.ErrUnexpectedEOF)
	}
	return s.text.Err()
}

// parseBuffering parses the next value, and buffers more text for as long as the value runs past its end.
func (s *objectScanner) parseBuffering() (end int, err error) {
	for {
		text := s.text.Buffered()
		end, err = s.parser.parse(text)
		needsMore := errors.Is(err, io.ErrUnexpectedEOF)
		if !needsMore || s.text.Err() != nil || len(text) > record.MaxBytes {
			return end, err
		}
		s.text.Fill()
	}
}

// whyCutShort returns the error for a value that runs past all that can be buffered.
func (s *objectScanner) whyCutShort() error {
	if len(s.text.Buffered()) > record.MaxBytes {
		return record.TooLong(s.record.Line)
	}
	if err := record.UnlessEOF(s.text.Err()); err != nil {
		return err
	}
	return content.Damaged("JSON", io.ErrUnexpectedEOF)
}
