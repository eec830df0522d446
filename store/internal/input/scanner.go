package input

import (
	"bytes"
	"errors"
	"io"
)

const bom = "\xef\xbb\xbf"

// scanner is a window on text that grows to hold a whole record.
type scanner struct {
	r    io.Reader
	room []byte
	rest []byte // what has been read and not yet used
	line int    // of the first byte of rest
	err  error  // why there is no more, once there is not
}

func (f *File) scan() (*scanner, error) {
	r, err := f.text()
	return &scanner{r: r, room: make([]byte, 64<<10), line: 1}, err
}

// more adds to rest, and reports whether it could.
func (s *scanner) more() bool {
	if s.err != nil {
		return false
	}
	if len(s.rest) > MaxRecord+len("\r\n") {
		s.err = recordTooLong(s.line)
		return false
	}
	if len(s.rest) > len(s.room)/2 {
		s.room = make([]byte, 2*len(s.room))
	}
	kept := copy(s.room, s.rest)
	n, err := io.ReadFull(s.r, s.room[kept:])
	s.rest, s.err = s.room[:kept+n], err
	if errors.Is(err, io.ErrUnexpectedEOF) {
		s.err = io.EOF
	}
	return n > 0
}

// failure returns the error that ended the text early, if one did.
func (s *scanner) failure() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// peek returns the next n bytes, or those that are left.
func (s *scanner) peek(n int) []byte {
	for len(s.rest) < n && s.more() {
	}
	return s.rest[:min(n, len(s.rest))]
}

// start readies rest for a record, and returns the error if there is none.
func (s *scanner) start() error {
	for len(s.rest) == 0 || s.rest[0] == bom[0] || s.rest[0] == '`' {
		switch start := string(s.peek(3)); {
		case start == "":
			return s.err
		case start == bom: // files joined with cat have one on any line
			s.rest = s.rest[len(bom):]
		case start == "```" && isCodeFence(s.peek(16)): // text copied from a page or a chat
			s.skipLine()
		default:
			return nil
		}
	}
	return nil
}

// skipLine passes over the rest of a line.
func (s *scanner) skipLine() {
	for s.rest = s.rest[lineEnd(s.rest):]; len(s.rest) == 0 && s.more(); {
		s.rest = s.rest[lineEnd(s.rest):]
	}
	if len(s.rest) > 0 {
		s.endLine()
	}
}

// skipJSONSpace is skipSpace that also passes over // comments.
func (s *scanner) skipJSONSpace() {
	for s.skipSpace(); string(s.peek(2)) == "//"; s.skipSpace() {
		s.skipLine()
	}
}

// skipSpace passes over white space, line ends included.
func (s *scanner) skipSpace() {
	for s.start() == nil {
		switch s.rest[0] {
		case ' ', '\t':
			s.rest = s.rest[1:]
		case '\r', '\n':
			s.endLine()
		default:
			return
		}
	}
}

// endLine passes over the line end at the start of rest.
func (s *scanner) endLine() {
	size := 1
	if string(s.peek(2)) == "\r\n" {
		size = 2
	}
	s.rest, s.line = s.rest[size:], s.line+1
}

// take makes the first n bytes of rest the text of r, and passes over them
// and their line end. A byte after that line end must be in rest, if there is one.
func (s *scanner) take(r *Record, n int) error {
	if n > MaxRecord {
		return recordTooLong(r.Line)
	}
	r.Raw, r.Open, s.rest = s.rest[:n], n == len(s.rest), s.rest[n:]
	if r.Open {
		return s.failure()
	}
	if len(s.rest) > 1 && s.rest[0] == '\r' && s.rest[1] == '\n' {
		s.rest = s.rest[1:]
	}
	s.rest, s.line = s.rest[1:], s.line+1
	return nil
}

// nextLine reads the next line that is not blank into r.Raw.
func (s *scanner) nextLine(r *Record) error {
	for {
		if err := s.start(); err != nil {
			return err
		}
		end := lineEnd(s.rest)
		for end+1 >= len(s.rest) && s.more() {
			end = lineEnd(s.rest)
		}
		r.reset(s.line)
		if err := s.take(r, end); err != nil {
			return err
		}
		if len(bytes.TrimSpace(bytes.Trim(r.Raw, "\x00\x1a"))) > 0 {
			return nil
		}
	}
}

func lineEnd(b []byte) int {
	for i, c := range b {
		if c <= '\r' && (c == '\n' || c == '\r') {
			return i
		}
	}
	return len(b)
}

func countLineEnds(b []byte) int {
	return bytes.Count(b, []byte("\n")) + bytes.Count(b, []byte("\r")) - bytes.Count(b, []byte("\r\n"))
}

func isCodeFence(b []byte) bool {
	return len(bytes.TrimLeft(b[:lineEnd(b)], "`abcdefghijklmnopqrstuvwxyz")) == 0
}
