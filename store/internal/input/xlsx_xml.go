package input

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// xmlPart reads the XML of one part of a workbook in bounded memory.
type xmlPart struct {
	r       io.Reader
	decoder *xml.Decoder
	open    []string // the elements that have started and not ended
	unused  int      // bytes read since the last token
}

func newXMLPart(text io.Reader) *xmlPart {
	p := &xmlPart{r: text}
	p.decoder = xml.NewDecoder(p)
	p.decoder.CharsetReader = func(name string, r io.Reader) (io.Reader, error) {
		// openText has decoded UTF-16 by its bytes, which some writers of UTF-8 declare too.
		if !strings.HasPrefix(strings.ToLower(name), "utf") {
			return nil, errors.New("a workbook's parts must be UTF-8 or UTF-16")
		}
		return r, nil
	}
	return p
}

func (w *workbook) open(name string) (*xmlPart, error) {
	text, err := w.openText(name)
	return newXMLPart(text), err
}

// openText returns a part as UTF-8.
func (w *workbook) openText(name string) (io.Reader, error) {
	file := w.parts[partName(name)]
	if file == nil {
		return nil, fmt.Errorf("it lacks its part %s", name)
	}
	packed, err := file.Open()
	if err != nil {
		return nil, err
	}
	r := bufio.NewReader(packed)
	start, err := r.Peek(2)
	switch string(start) {
	case "\xff\xfe", "<\x00":
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(r), nil
	case "\xfe\xff", "\x00<":
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Reader(r), nil
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return r, err
}

// walk calls visit at the start of each element of a part.
func (w *workbook) walk(name string, visit func(*xmlPart, xml.StartElement) error) error {
	p, err := w.open(name)
	for err == nil {
		var e xml.StartElement
		e, _, err = p.child(0)
		if err == nil {
			err = visit(p, e)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (p *xmlPart) Read(b []byte) (int, error) {
	// Escaping can make text several times longer than it is.
	if p.unused > 8*MaxRecord {
		return 0, recordTooLong(0)
	}
	n, err := p.r.Read(b)
	p.unused += n
	return n, err
}

// token returns the next token. Only a part that is whole ends in io.EOF.
func (p *xmlPart) token() (xml.Token, error) {
	token, err := p.decoder.RawToken()
	p.unused = 0
	switch t := token.(type) {
	case xml.StartElement:
		p.open = append(p.open, t.Name.Local)
		if len(p.open) > maxDepth {
			return nil, tooDeep(0)
		}
	case xml.EndElement:
		if len(p.open) == 0 || p.open[len(p.open)-1] != t.Name.Local {
			return nil, fmt.Errorf("</%s> closes nothing", t.Name.Local)
		}
		p.open = p.open[:len(p.open)-1]
	}
	if errors.Is(err, io.EOF) && (len(p.open) > 0 || p.decoder.InputOffset() == 0) {
		err = io.ErrUnexpectedEOF
	}
	return token, err
}

// child returns the next element inside the one that is open at depth, or
// false when that one ends.
func (p *xmlPart) child(depth int) (xml.StartElement, bool, error) {
	for len(p.open) >= depth {
		token, err := p.token()
		if e, ok := token.(xml.StartElement); ok || err != nil {
			return e, ok, err
		}
	}
	return xml.StartElement{}, false, nil
}

// text appends the text of the element that has just started.
func (p *xmlPart) text(out []byte) ([]byte, error) {
	for depth := len(p.open); len(p.open) >= depth; {
		token, err := p.token()
		if err != nil {
			return nil, err
		}
		if data, ok := token.(xml.CharData); ok {
			out = appendUnescaped(out, data)
			if len(out) > MaxRecord {
				return nil, recordTooLong(0)
			}
		}
	}
	return out, nil
}

// richText appends the runs of a string element, without their reading aids.
func (p *xmlPart) richText(out []byte) ([]byte, error) {
	for depth := len(p.open); ; {
		e, ok, err := p.child(depth)
		if ok && e.Name.Local == "t" && p.open[len(p.open)-2] != "rPh" {
			out, err = p.text(out)
		}
		if !ok || err != nil {
			return out, err
		}
	}
}

// appendUnescaped decodes _x000D_, a workbook's way to write what XML cannot.
func appendUnescaped(out, b []byte) []byte {
	for {
		i := bytes.Index(b, []byte("_x"))
		if i < 0 {
			return append(out, b...)
		}
		r, rest, ok := cutEscape(b[i:])
		if !ok {
			out, b = append(out, b[:i+1]...), b[i+1:]
			continue
		}
		// A character past U+FFFF is written as its two halves in UTF-16.
		low, after, _ := cutEscape(rest)
		if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
			r, rest = pair, after
		}
		out, b = utf8.AppendRune(append(out, b[:i]...), r), rest
	}
}

func cutEscape(b []byte) (r rune, rest []byte, ok bool) {
	if len(b) < 7 || b[0] != '_' || b[1] != 'x' || b[6] != '_' {
		return 0, b, false
	}
	code, err := strconv.ParseUint(string(b[2:6]), 16, 16)
	return rune(code), b[7:], err == nil
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
