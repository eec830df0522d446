// Package lines reads text in bounded memory, and keeps count of its lines. CSV, JSON, access logs and counted files
// are all read through it.
//
// It takes a content.Text and gives a Scanner. A format with a record on each line needs only Scanner.NextLine, so
// start there. A format whose records may span lines finds their ends itself, with Start, Buffered, Fill and Take.
package lines

import (
	"bytes"
	"errors"
	"io"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/record"
)

const (
	firstBufferSize = 64 << 10
	// maxBuffered is enough to hold the longest record with its line end.
	maxBuffered = record.MaxBytes + len("\r\n")
	// maxFenceLine is how much of a line is looked at to tell a code fence. It holds a name such as ```javascript.
	maxFenceLine = 16
)

// DOSEndOfFile is the byte that DOS programs end a file with.
const DOSEndOfFile = "\x1a"

// Scanner is a window on text, which grows to hold a whole record. A line ends at LF, CR or CRLF.
type Scanner struct {
	text   io.Reader
	buffer []byte
	// rest is the part of buffer that has been read and not yet used, and line is that of its first byte.
	rest []byte
	line int
	err  error
	// lastTornLine is the latest line in which NULs were passed over.
	lastTornLine int
	// lastLongLine is the latest line that is over record.MaxBytes.
	lastLongLine int
}

// NewScanner starts at the first byte of a text. If the text cannot be opened, the first read gives the error.
func NewScanner(text content.Text) *Scanner {
	r, err := text.Open()
	return &Scanner{text: r, buffer: make([]byte, firstBufferSize), line: 1, err: err}
}

// Buffered returns the bytes that have been read and not yet used. They are valid until more are read.
func (s *Scanner) Buffered() []byte { return s.rest }

// Line returns the line of the first buffered byte, from 1.
func (s *Scanner) Line() int { return s.line }

// Err says why nothing follows the buffered bytes: io.EOF or a failure. It is nil while more may follow.
func (s *Scanner) Err() error { return s.err }

// CanFill reports whether more may follow the buffered bytes, and they are not yet longer than any record.
func (s *Scanner) CanFill() bool { return s.err == nil && len(s.rest) <= maxBuffered }

// Fill adds to the buffered bytes, and reports whether it could. It may move them even if it adds none.
func (s *Scanner) Fill() bool {
	if !s.CanFill() {
		return false
	}
	if len(s.rest) > len(s.buffer)/2 {
		s.buffer = make([]byte, 2*len(s.buffer))
	}
	kept := copy(s.buffer, s.rest)
	added, err := io.ReadFull(s.text, s.buffer[kept:])
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	s.rest = s.buffer[:kept+added]
	s.err = err
	return added > 0
}

// Peek returns the next n bytes, or those that are left.
func (s *Scanner) Peek(n int) []byte {
	for len(s.rest) < n {
		if !s.Fill() {
			return s.rest
		}
	}
	return s.rest[:n]
}

// Start passes over the litter that may stand before a record, and makes sure that a byte is buffered.
// If the text has no more, it returns Err.
func (s *Scanner) Start() error {
	for len(s.rest) == 0 || s.rest[0] == 0 || s.rest[0] == content.BOM[0] || s.rest[0] == '`' {
		next := string(s.Peek(len(content.BOM)))
		switch {
		case next == "":
			return s.err
		case next[0] == 0: // Rotating a log by truncation leaves NULs, and so does a crash.
			s.rest = bytes.TrimLeft(s.rest, "\x00")
			s.lastTornLine = s.line
		case next == content.BOM: // Files that were joined with cat may have one on any line.
			s.Skip(len(content.BOM))
		case next == "```" && isCodeFence(s.Peek(maxFenceLine)): // The text was copied from a page or a chat.
			s.SkipLine()
		default:
			return nil
		}
	}
	return nil
}

// Skip passes over n buffered bytes. It does not count the line ends among them: see AddLines.
func (s *Scanner) Skip(n int) { s.rest = s.rest[n:] }

// AddLines counts the line ends that stand inside a record.
func (s *Scanner) AddLines(n int) { s.line += n }

// SkipLine passes over the rest of a line, and its end.
func (s *Scanner) SkipLine() {
	s.Skip(End(s.rest))
	for len(s.rest) == 0 && s.Fill() {
		s.Skip(End(s.rest))
	}
	if len(s.Peek(len("\r\n"))) > 0 {
		s.skipLineEnd()
	}
}

// SkipSpaceAndComments passes over white space, line ends and // comments.
func (s *Scanner) SkipSpaceAndComments() {
	for s.Start() == nil {
		switch s.rest[0] {
		case ' ', '\t':
			s.Skip(1)
		case '\r', '\n', DOSEndOfFile[0]:
			s.SkipLine()
		case '/':
			if string(s.Peek(len("//"))) != "//" {
				return
			}
			s.SkipLine()
		default:
			return
		}
	}
}

// skipLineEnd passes over the line end that comes next. The byte after it must be buffered, if there is one.
func (s *Scanner) skipLineEnd() {
	if len(s.rest) > 1 && s.rest[0] == '\r' && s.rest[1] == '\n' {
		s.Skip(1)
	}
	s.Skip(1)
	s.line++
}

// Take makes the first n buffered bytes the record's Raw, and passes over them and their line end.
// If nothing is buffered after them, the record is Unended.
func (s *Scanner) Take(r *record.Record, n int) error {
	r.Raw = s.rest[:n]
	r.Unended = n == len(s.rest)
	s.Skip(n)
	if r.Unended {
		return record.UnlessEOF(s.err)
	}
	s.skipLineEnd()
	return nil
}

// NextLine reads the next line that is not blank into r.Raw, or returns io.EOF. NULs divide a line into pieces,
// each of which is a Torn record. A line that is over record.MaxBytes comes cut short, with a Fault.
func (s *Scanner) NextLine(r *record.Record) error {
	if s.lastLongLine == s.line {
		s.SkipLine()
	}
	for {
		if err := s.nextPiece(r); err != nil {
			return err
		}
		if r.Fault != "" || !isBlank(r.Raw) {
			return nil
		}
	}
}

// nextPiece reads up to the next line end or NUL.
func (s *Scanner) nextPiece(r *record.Record) error {
	if err := s.Start(); err != nil {
		return err
	}
	end := pieceEnd(s.rest)
	// The byte after the end is needed too, to tell CR from CRLF.
	for end+1 >= len(s.rest) && s.Fill() {
		end = pieceEnd(s.rest)
	}
	r.Reset(s.line)
	switch {
	case end > record.MaxBytes:
		r.Raw = s.rest[:record.MaxBytes]
		r.Torn = true
		r.Fault = record.TooLongCause
		s.lastLongLine = s.line
		return nil
	case end < len(s.rest) && s.rest[end] == 0:
		r.Raw = s.rest[:end]
		r.Torn = true
		s.Skip(end)
		return nil
	}
	r.Torn = s.lastTornLine == s.line
	return s.Take(r, end)
}

// Records returns a Reader of the records that NextLine gives. For each that has no Fault, it calls split to make
// cells of its Raw.
func (s *Scanner) Records(split func(*record.Record)) record.Reader {
	r := new(record.Record)
	return record.ReaderFunc(func() (*record.Record, error) {
		if err := s.NextLine(r); err != nil {
			return nil, err
		}
		if r.Fault == "" {
			split(r)
		}
		return r, nil
	})
}
