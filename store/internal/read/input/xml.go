package input

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
)

// xmlReader reads a document in bounded memory. At an error it yields no more, and keeps the error.
type xmlReader struct {
	source  io.Reader
	decoder *xml.Decoder
	open    []string // the elements that have started and not ended
	unused  int      // bytes read since the last token
	// err is io.EOF only after a document that is whole.
	err error
}

// newXMLReader takes text that is in UTF-8, whatever it declares, and the error of opening it.
func newXMLReader(text io.Reader, err error) *xmlReader {
	x := &xmlReader{source: text, err: err}
	x.decoder = xml.NewDecoder(x)
	x.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return x
}

func (x *xmlReader) Read(p []byte) (int, error) {
	// Escaping can make text several times longer than it is.
	if x.unused > 8*MaxRecord {
		return 0, recordTooLong(0)
	}
	n, err := x.source.Read(p)
	x.unused += n
	return n, err
}

func (x *xmlReader) token() (token xml.Token) {
	token, x.err = x.decoder.RawToken()
	x.unused = 0
	switch t := token.(type) {
	case xml.StartElement:
		x.open = append(x.open, t.Name.Local)
		if len(x.open) > maxDepth {
			x.err = tooDeep(0)
		}
	case xml.EndElement:
		if x.outer(0) != t.Name.Local {
			x.err = fmt.Errorf("</%s> closes nothing", t.Name.Local)
			return nil
		}
		x.open = x.open[:len(x.open)-1]
	}
	if errors.Is(x.err, io.EOF) && (len(x.open) > 0 || x.decoder.InputOffset() == 0) {
		x.err = io.ErrUnexpectedEOF
	}
	return token
}

// outer returns the name of the innermost open element, or of one that is some levels further out.
func (x *xmlReader) outer(levels int) string {
	if levels >= len(x.open) {
		return ""
	}
	return x.open[len(x.open)-1-levels]
}

// rest yields the name of each element from here to the end of the document, with the element.
func (x *xmlReader) rest() iter.Seq2[string, xml.StartElement] { return x.within(0) }

// inside is rest for the elements, at any depth, inside the one that has just started.
func (x *xmlReader) inside() iter.Seq2[string, xml.StartElement] { return x.within(len(x.open)) }

func (x *xmlReader) within(depth int) iter.Seq2[string, xml.StartElement] {
	return func(yield func(string, xml.StartElement) bool) {
		for x.err == nil && len(x.open) >= depth {
			if e, ok := x.token().(xml.StartElement); ok && !yield(e.Name.Local, e) {
				return
			}
		}
	}
}

// appendText appends the text of the element that has just started.
func (x *xmlReader) appendText(out []byte) []byte {
	for depth := len(x.open); x.err == nil && len(x.open) >= depth; {
		if data, ok := x.token().(xml.CharData); ok {
			out = append(out, data...)
		}
		if len(out) > MaxRecord {
			x.err = recordTooLong(0)
		}
	}
	return out
}

// text returns the trimmed text of the element that has just started.
func (x *xmlReader) text() string { return string(bytes.TrimSpace(x.appendText(nil))) }

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
