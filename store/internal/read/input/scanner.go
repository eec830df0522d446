package input

import (
	"bytes"
	"errors"
	"io"
)

// scanner is a window on text that grows to hold a whole record.
type scanner struct {
	r    io.Reader
	room []byte
	rest []byte // what has been read and not yet used
	line int    // of the first byte of rest
	err  error  // why there is no more, once there is not
	// tornLine is the latest line in which NULs were passed over, and longLine the latest that is over MaxRecord.
	tornLine, longLine int
}

// scan starts at the first byte of the text. A failure to open it is that of the first read.
func (f *File) scan() *scanner {
	r, err := f.text()
	return &scanner{r: r, room: make([]byte, 64<<10), line: 1, err: err}
}

// more adds to rest, and reports whether it could. It refuses once rest is longer than any record.
func (s *scanner) more() bool {
	if s.err != nil || len(s.rest) > MaxRecord+len("\r\n") {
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

// peek returns the next n bytes, or those that are left.
func (s *scanner) peek(n int) []byte {
	for len(s.rest) < n && s.more() {
	}
	return s.rest[:min(n, len(s.rest))]
}

// start readies rest for a record, and returns the error if there is none.
func (s *scanner) start() error {
	for len(s.rest) == 0 || s.rest[0] == 0 || s.rest[0] == bom[0] || s.rest[0] == '`' {
		switch start := string(s.peek(3)); {
		case start == "":
			return s.err
		case start[0] == 0: // rotating a log by truncation leaves these, and so does a crash
			s.rest, s.tornLine = bytes.TrimLeft(s.rest, "\x00"), s.line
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

// skipLine passes over the rest of a line, and its end.
func (s *scanner) skipLine() {
	for s.rest = s.rest[lineEnd(s.rest):]; len(s.rest) == 0 && s.more(); {
		s.rest = s.rest[lineEnd(s.rest):]
	}
	if len(s.peek(2)) > 0 {
		s.endLine()
	}
}

// endLine passes over the line end at the start of rest. The byte after it must be in rest, if there is one.
func (s *scanner) endLine() {
	if len(s.rest) > 1 && s.rest[0] == '\r' && s.rest[1] == '\n' {
		s.rest = s.rest[1:]
	}
	s.rest, s.line = s.rest[1:], s.line+1
}

// take makes the first n bytes of rest the text of r, and passes over them and their line end.
func (s *scanner) take(r *Record, n int) error {
	r.Raw, r.Open, s.rest = s.rest[:n], n == len(s.rest), s.rest[n:]
	if r.Open {
		return unlessEOF(s.err)
	}
	s.endLine()
	return nil
}

// nextLine reads the next line that is not blank into r.Raw. NULs divide a line into
// pieces, each a record. A line that is over MaxRecord comes cut short, with a Fault.
func (s *scanner) nextLine(r *Record) (err error) {
	if s.longLine == s.line {
		s.skipLine()
	}
	for err == nil {
		if err := s.start(); err != nil {
			return err
		}
		end := pieceEnd(s.rest)
		for end+1 >= len(s.rest) && s.more() {
			end = pieceEnd(s.rest)
		}
		r.reset(s.line)
		switch {
		case end > MaxRecord:
			r.Raw, r.Torn, r.Fault, s.longLine = s.rest[:MaxRecord], true, overLong, s.line
			return nil
		case end < len(s.rest) && s.rest[end] == 0:
			r.Raw, r.Torn, s.rest = s.rest[:end], true, s.rest[end:]
		default:
			r.Torn = s.tornLine == s.line
			err = s.take(r, end)
		}
		// DOS ends a file with 0x1a.
		if len(bytes.TrimSpace(bytes.TrimRight(r.Raw, "\x1a"))) > 0 {
			break
		}
	}
	return err
}

// lines returns a Reader of the lines that are not blank. split fills a record from its Raw.
func (s *scanner) lines(split func(*Record)) Reader {
	r := new(Record)
	return readerFunc(func() (*Record, error) {
		err := s.nextLine(r)
		if err == nil && r.Fault == "" {
			split(r)
		}
		return r, err
	})
}

func lineEnd(b []byte) int {
	if end := bytes.IndexAny(b, "\r\n"); end >= 0 {
		return end
	}
	return len(b)
}

// pieceEnd is lineEnd that also stops at a NUL.
func pieceEnd(b []byte) int {
	for i, c := range b {
		if c <= '\r' && (c == '\n' || c == '\r' || c == 0) {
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
