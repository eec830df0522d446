package xmlscan

import (
	"bytes"
	"errors"
	"html"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/read/record"
)

// tokenizer cuts a document into its tags, and keeps the text between them only while it is asked to.
type tokenizer struct {
	in window
	// kept is the text since startKeeping, with its entities decoded.
	kept      []byte
	isKeeping bool
}

func newTokenizer(r io.Reader) *tokenizer {
	return &tokenizer{in: window{text: r}}
}

func (t *tokenizer) startKeeping() {
	t.kept = t.kept[:0]
	t.isKeeping = true
}

func (t *tokenizer) stopKeeping() []byte {
	t.isKeeping = false
	return t.kept
}

// nextTag returns what stands between the < and > of the next element's start or end. That is never empty, and is valid
// until the next call. It returns io.EOF only if the document ends in plain text.
func (t *tokenizer) nextTag() ([]byte, error) {
	for {
		text, err := t.readThrough("<", t.isKeeping)
		if err != nil {
			return nil, err
		}
		if t.isKeeping && len(text) > 0 {
			t.kept = appendDecoded(t.kept, text)
		}
		if t.isKeeping && len(t.kept) > record.MaxBytes {
			return nil, record.TooLong(0)
		}
		if !t.in.holds(1) {
			return nil, unexpected(t.in.err)
		}
		if startsTag(t.in.rest()[0]) {
			return t.readTag()
		}
		if err := t.passOther(); err != nil {
			return nil, unexpected(err)
		}
	}
}

func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// startsTag reports whether the byte after a < makes it the start or end of an element.
func startsTag(c byte) bool {
	isLetter := (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')
	return isLetter || c == '/' || c == '_' || c >= utf8.RuneSelf
}

// passOther passes what follows a < that starts no tag.
func (t *tokenizer) passOther() (err error) {
	var text []byte
	switch {
	case t.skip("![CDATA["):
		text, err = t.readThrough("]]>", t.isKeeping)
	case t.skip("!--"):
		_, err = t.readThrough("-->", false)
	case t.skip("?"), t.skip("!"):
		_, err = t.readThrough(">", false)
	default:
		text = []byte("<")
	}
	if t.isKeeping {
		t.kept = append(t.kept, text...)
	}
	return err
}

// skip passes a text, if the input goes on with it.
func (t *tokenizer) skip(text string) bool {
	if !t.in.holds(len(text)) || !bytes.HasPrefix(t.in.rest(), []byte(text)) {
		return false
	}
	t.in.skip(len(text))
	return true
}

// readTag reads through the first > that is not in an attribute's quotes.
func (t *tokenizer) readTag() ([]byte, error) {
	var quote byte
	for i := 0; i <= record.MaxBytes; {
		if !t.in.holds(i + 1) {
			return nil, unexpected(t.in.err)
		}
		rest := t.in.rest()
		for ; i < min(len(rest), record.MaxBytes+1); i++ {
			switch c := rest[i]; {
			case c > '>': // Most bytes are letters.
			case quote != 0:
				if c == quote {
					quote = 0
				}
			case c == '>':
				t.in.skip(i + 1)
				return rest[:i], nil
			case isQuote(c):
				quote = c
			}
		}
	}
	return nil, record.TooLong(0)
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// readThrough reads to the end of the next occurrence of a text. If that is wanted, it returns what stood before it,
// which is valid until the next call.
func (t *tokenizer) readThrough(end string, isWanted bool) ([]byte, error) {
	searched := 0
	for {
		rest := t.in.rest()
		if i := index(rest[searched:], end); i >= 0 {
			t.in.skip(searched + i + len(end))
			return keptIfWanted(rest[:searched+i], isWanted)
		}
		// The end may have begun in the last bytes.
		searched = max(len(rest)-len(end)+1, 0)
		if !isWanted {
			t.in.skip(searched)
			searched = 0
		}
		if searched > record.MaxBytes {
			return nil, record.TooLong(0)
		}
		if !t.in.fill() {
			return nil, t.in.err
		}
	}
}

// index is bytes.Index, made quicker for a byte that stands at the very start. The next tag mostly does.
func index(text []byte, wanted string) int {
	if len(wanted) == 1 && len(text) > 0 && text[0] == wanted[0] {
		return 0
	}
	return bytes.Index(text, []byte(wanted))
}

// keptIfWanted returns a text that readThrough has passed, or nil if that is not wanted. It fails if it is too long.
func keptIfWanted(text []byte, isWanted bool) ([]byte, error) {
	switch {
	case !isWanted:
		return nil, nil
	case len(text) > record.MaxBytes:
		return nil, record.TooLong(0)
	}
	return text, nil
}

// appendDecoded appends a text with its entities decoded, and with LF for each line end, as XML has it. Careless
// writers use the entities of HTML too.
func appendDecoded(out, text []byte) []byte {
	isPlain := !slices.ContainsFunc(text, func(c byte) bool { return c == ';' || c == '\r' })
	if isPlain {
		return append(out, text...)
	}
	return append(out, html.UnescapeString(lineEnds.Replace(string(text)))...)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// cutName splits a tag after its element's name.
func cutName(tag []byte) (name, rest []byte) {
	for i, c := range tag {
		if c <= ' ' {
			return tag[:i], tag[i:]
		}
	}
	return tag, nil
}

func withoutPrefix(name []byte) []byte { return name[slices.Index(name, ':')+1:] }

// cutAttribute takes the first key="value" from a tag's attributes. The quotes may be single, or missing.
func cutAttribute(attributes []byte) (key, value, rest []byte) {
	key, rest = cutAt(attributes, '=')
	rest = bytes.TrimSpace(rest)
	if len(rest) > 0 && isQuote(rest[0]) {
		value, rest = cutAt(rest[1:], rest[0])
	} else {
		value, rest = cutName(rest)
	}
	return bytes.TrimSpace(key), value, rest
}

// cutAt is bytes.Cut, and quicker for the few bytes of an attribute.
func cutAt(text []byte, separator byte) (before, after []byte) {
	if i := slices.Index(text, separator); i >= 0 {
		return text[:i], text[i+1:]
	}
	return text, nil
}
