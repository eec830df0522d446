// Package xmlscan walks through an XML document in bounded memory. Workbooks are read through it.
//
// It takes text in UTF-8, and gives the elements one by one as they start. Begin with Scanner.Elements.
package xmlscan

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/tally/tally/store/internal/read/record"
)

// Scanner reads one document. At an error it yields no more, and Err returns the error.
type Scanner struct {
	text    *tokenLimiter
	decoder *xml.Decoder
	// open names the elements that have started and not ended, the outermost first.
	open []string
	// err is io.EOF only after a document that is whole.
	err error
}

// New takes text that is in UTF-8, whatever it declares.
func New(text io.Reader) *Scanner {
	s := &Scanner{text: &tokenLimiter{text: text}}
	s.decoder = xml.NewDecoder(s.text)
	s.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return s
}

// Err returns the error that stopped the scanner. The end of a whole document is no error.
func (s *Scanner) Err() error { return record.UnlessEOF(s.err) }

// Elements yields each element from here to the end of the document, with its name.
func (s *Scanner) Elements() iter.Seq2[string, xml.StartElement] { return s.elementsWithin(0) }

// Inside yields the elements, at any depth, inside the one that has just started.
func (s *Scanner) Inside() iter.Seq2[string, xml.StartElement] { return s.elementsWithin(len(s.open)) }

func (s *Scanner) elementsWithin(depth int) iter.Seq2[string, xml.StartElement] {
	return func(yield func(string, xml.StartElement) bool) {
		for s.isWithin(depth) {
			element, isStart := s.token().(xml.StartElement)
			if isStart && !yield(element.Name.Local, element) {
				return
			}
		}
	}
}

// isWithin reports whether there is more to read in the open element at a depth, or for 0 in the document.
func (s *Scanner) isWithin(depth int) bool { return s.err == nil && len(s.open) >= depth }

// Parent names the element that holds the one that has just started. It returns "" for the root.
func (s *Scanner) Parent() string { return s.openName(len(s.open) - 2) }

func (s *Scanner) openName(index int) string {
	if index < 0 {
		return ""
	}
	return s.open[index]
}

// Text returns the text of the element that has just started, without the white space around it.
func (s *Scanner) Text() string { return string(bytes.TrimSpace(s.AppendText(nil))) }

// AppendText appends the text of the element that has just started. It is an error if out grows past record.MaxBytes.
func (s *Scanner) AppendText(out []byte) []byte {
	depth := len(s.open)
	for s.isWithin(depth) {
		if text, ok := s.token().(xml.CharData); ok {
			out = append(out, text...)
		}
		if len(out) > record.MaxBytes {
			s.err = record.TooLong(0)
		}
	}
	return out
}

// token reads the next token, and checks that the elements nest.
func (s *Scanner) token() xml.Token {
	token, err := s.decoder.RawToken()
	s.err = err
	s.text.tokenStart = s.decoder.InputOffset()
	switch element := token.(type) {
	case xml.StartElement:
		s.open = append(s.open, element.Name.Local)
		if len(s.open) > record.MaxDepth {
			s.err = record.TooDeep(0)
		}
		if len(element.Name.Space)+len(element.Name.Local) > record.MaxColumnName {
			s.err = record.NameTooLong(0)
		}
	case xml.EndElement:
		innermost := len(s.open) - 1
		if s.openName(innermost) != element.Name.Local {
			s.err = fmt.Errorf("</%s> closes nothing", element.Name.Local)
			return nil
		}
		s.open = s.open[:innermost]
	}
	if errors.Is(s.err, io.EOF) {
		isEmpty := s.decoder.InputOffset() == 0
		if isEmpty || len(s.open) > 0 {
			s.err = io.ErrUnexpectedEOF
		}
	}
	return token
}

// Attribute returns the value of an element's attribute, or "". The name is without its prefix.
func Attribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

const (
	// maxTextBytes leaves room for the longest record, which escaping can make several times longer.
	maxTextBytes = 8 * record.MaxBytes
	// maxTagBytes is less, since an attribute of two bytes takes fifty in memory.
	maxTagBytes = record.MaxBytes
)

// tokenLimiter stops a decoder from gathering one endless token in memory.
type tokenLimiter struct {
	text io.Reader
	// These are offsets in the text: of its next byte, of the token that is being read, and of the last <.
	next, tokenStart, lastOpening int64
	// afterOpening is the byte that follows that <.
	afterOpening byte
}

func (l *tokenLimiter) Read(p []byte) (int, error) {
	limit := int64(maxTextBytes)
	// A tag holds no < but its first byte. A comment or CDATA starts with <!.
	if l.lastOpening == l.tokenStart && l.afterOpening != '!' {
		limit = maxTagBytes
	}
	if l.next-l.tokenStart > limit {
		return 0, record.TooLong(0)
	}
	n, err := l.text.Read(p)
	if i := bytes.LastIndexByte(p[:n], '<'); i >= 0 {
		l.lastOpening = l.next + int64(i)
	}
	if i := l.lastOpening + 1 - l.next; 0 <= i && i < int64(n) {
		l.afterOpening = p[i]
	}
	l.next += int64(n)
	return n, err
}
