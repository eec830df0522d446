// Package xmlscan walks through the XML of workbooks, watches and sites, quickly and in bounded memory. It lets pass
// what careless programs get wrong in text: a bare & or <, control characters, and bytes that are not UTF-8. It does
// insist that the elements nest and end, so that a file which was cut short is not taken for a whole one.
//
// It takes a text, and gives the elements one by one as they start. Text that nobody asks for may be of any length.
// Start with Open and Scanner.Elements. tokens.go cuts the text into tags.
package xmlscan

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/record"
)

// Scanner reads one document. At an error it yields no more, and Err returns the error.
type Scanner struct {
	tokens *tokenizer
	// open names the elements that have started and not ended, the outermost first.
	open []name
	// names spares an allocation for each element.
	names cell.Memo[name]
	// attributes are those of the element that has just started, as written. isEmpty is set if it is like <this/>.
	attributes []byte
	isEmpty    bool
	hasRoot    bool
	// err is io.EOF only after a document that is whole.
	err error
}

// name is an element's name, such as wp:status.
type name struct{ prefix, local string }

func parseName(text string) name {
	if prefix, local, hasPrefix := strings.Cut(text, ":"); hasPrefix {
		return name{prefix: prefix, local: local}
	}
	return name{local: text}
}

// New starts at the beginning of a document that is in UTF-8, whatever it declares.
func New(text io.Reader) *Scanner { return &Scanner{tokens: newTokenizer(text)} }

// Open is New for a text in any encoding.
func Open(text content.Text) (*Scanner, error) {
	r, err := text.Open()
	if err != nil {
		return nil, err
	}
	return New(r), nil
}

// Err returns the error that stopped the scanner. The end of a whole document is no error.
func (s *Scanner) Err() error { return record.UnlessEOF(s.err) }

// Elements yields the name of each element from here to the end of the document, without its prefix.
func (s *Scanner) Elements() iter.Seq[string] { return s.elementsWithin(0) }

// Inside yields the elements, at any depth, inside the one that has just started.
func (s *Scanner) Inside() iter.Seq[string] { return s.elementsWithin(len(s.open)) }

func (s *Scanner) elementsWithin(depth int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for s.isWithin(depth) {
			if s.advance() && !yield(s.outward(0).local) {
				return
			}
		}
	}
}

// isWithin reports whether there is more to read in the open element at a depth, or for 0 in the document.
func (s *Scanner) isWithin(depth int) bool { return s.err == nil && len(s.open) >= depth }

// Line returns the line that the scanner has reached, from 1.
func (s *Scanner) Line() int { return s.tokens.in.line() }

// Prefix returns what stands before the colon in the name of the element that has just started, or "".
func (s *Scanner) Prefix() string { return s.outward(0).prefix }

// Parent names the element that holds the one that has just started. It returns "" for the root.
func (s *Scanner) Parent() string { return s.outward(1).local }

// outward returns the open element that is so many steps out from the innermost.
func (s *Scanner) outward(steps int) name {
	if steps >= len(s.open) {
		return name{}
	}
	return s.open[len(s.open)-1-steps]
}

// Attributes yields those of the element that has just started: each name without its prefix, and its value as written.
// Both are valid until the scanner moves on.
func (s *Scanner) Attributes(yield func(name, value []byte) bool) {
	for rest := s.attributes; len(rest) > 0; {
		var name, value []byte
		name, value, rest = cutAttribute(rest)
		if !yield(withoutPrefix(name), value) {
			return
		}
	}
}

// Attribute returns one of Attributes with its entities decoded, or "".
func (s *Scanner) Attribute(wanted string) string {
	for name, value := range s.Attributes {
		if string(name) == wanted {
			return asText(appendDecoded(nil, value))
		}
	}
	return ""
}

// RawText returns the text of the element that has just started, which is valid until the scanner moves on. It is an
// error if that is longer than record.MaxBytes.
func (s *Scanner) RawText() []byte {
	s.tokens.startKeeping()
	for depth := len(s.open); s.isWithin(depth); {
		s.advance()
	}
	return s.tokens.stopKeeping()
}

// Text is RawText as valid UTF-8, without the white space around it.
func (s *Scanner) Text() string { return asText(bytes.TrimSpace(s.RawText())) }

func asText(b []byte) string { return strings.ToValidUTF8(string(b), "\uFFFD") }

// advance passes the next start or end of an element, and reports whether it was a start.
func (s *Scanner) advance() (isStart bool) {
	if s.isEmpty {
		s.isEmpty = false
		s.open = s.open[:len(s.open)-1]
		return false
	}
	tag, err := s.tokens.nextTag()
	switch {
	case err != nil:
		s.err = err
		if isCutShort := len(s.open) > 0 || !s.hasRoot; isCutShort {
			s.err = unexpected(err)
		}
	case tag[0] == '/':
		s.err = s.end(tag[1:])
	default:
		s.err = s.start(tag)
		return s.err == nil
	}
	return false
}

func (s *Scanner) start(tag []byte) error {
	if len(s.open) == record.MaxDepth {
		return record.TooDeep(0)
	}
	tag, s.isEmpty = bytes.CutSuffix(tag, []byte("/"))
	written, attributes := cutName(tag)
	if len(written) > record.MaxColumnName {
		return record.NameTooLong(0)
	}
	s.open = append(s.open, s.names.Of(written, parseName))
	s.attributes = attributes
	s.hasRoot = true
	return nil
}

func (s *Scanner) end(tag []byte) error {
	written, _ := cutName(tag)
	local := withoutPrefix(written)
	if len(s.open) == 0 || string(local) != s.outward(0).local {
		return fmt.Errorf("the end of %s closes nothing", cell.Quote(local))
	}
	s.open = s.open[:len(s.open)-1]
	return nil
}
