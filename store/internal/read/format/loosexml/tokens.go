package loosexml

import (
	"bufio"
	"bytes"
	"errors"
	"html"
	"io"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/read/record"
)

const bufferSize = 32 << 10

// tokenizer cuts a document into its tags, and keeps the text between them only while it is asked to.
type tokenizer struct {
	in   *bufio.Reader
	line int
	// piece is room for what readThrough returns.
	piece []byte
	// kept is the text since startKeeping, with its entities decoded.
	kept      []byte
	isKeeping bool
}

func newTokenizer(r io.Reader) *tokenizer {
	return &tokenizer{in: bufio.NewReaderSize(r, bufferSize), line: 1}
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
		if t.isKeeping {
			t.kept = appendDecoded(t.kept, text)
		}
		if t.isKeeping && len(t.kept) > record.MaxBytes {
			return nil, record.TooLong(0)
		}
		next, err := t.in.Peek(1)
		if err != nil {
			return nil, unexpected(err)
		}
		if startsTag(next[0]) {
			tag, err := t.readTag()
			return tag, unexpected(err)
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
	next, _ := t.in.Peek(len(text))
	if string(next) != text {
		return false
	}
	_, _ = t.in.Discard(len(text))
	return true
}

// readTag reads through the first > that is not in an attribute's quotes.
func (t *tokenizer) readTag() ([]byte, error) {
	tag, err := t.readThrough(">", true)
	if err != nil {
		return nil, err
	}
	quote := openQuote(0, tag)
	if quote != 0 {
		tag = bytes.Clone(tag)
	}
	for quote != 0 {
		more, err := t.readThrough(">", true)
		if err != nil {
			return nil, err
		}
		tag = append(append(tag, '>'), more...)
		if len(tag) > record.MaxBytes {
			return nil, record.TooLong(0)
		}
		quote = openQuote(quote, more)
	}
	return tag, nil
}

// openQuote returns the quote that is open after a part of a tag, given the one that was open before it, or 0.
func openQuote(quote byte, part []byte) byte {
	for _, c := range part {
		switch {
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		}
	}
	return quote
}

// readThrough reads to the end of the next occurrence of a text. If asked, it returns what stood before that, which is
// valid until the next call.
func (t *tokenizer) readThrough(end string, isWanted bool) ([]byte, error) {
	t.piece = t.piece[:0]
	for {
		chunk, err := t.in.ReadSlice(end[len(end)-1])
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
		t.line += bytes.Count(chunk, []byte("\n"))
		t.piece = append(t.piece, chunk...)
		before, isFound := bytes.CutSuffix(t.piece, []byte(end))
		switch {
		case isWanted && len(before) > record.MaxBytes:
			return nil, record.TooLong(0)
		case isWanted && isFound:
			return before, nil
		case isFound:
			return nil, nil
		case !isWanted:
			// Only the last bytes matter, as the end may have begun in them.
			t.piece = append(t.piece[:0], t.piece[max(len(t.piece)-len(end), 0):]...)
		}
	}
}

// appendDecoded appends a text with its entities decoded. Careless writers use those of HTML too.
func appendDecoded(out, text []byte) []byte {
	if bytes.IndexByte(text, ';') < 0 {
		return append(out, text...)
	}
	return append(out, html.UnescapeString(string(text))...)
}

// cutName splits a tag after its element's name.
func cutName(tag []byte) (name, rest []byte) {
	for i, c := range tag {
		if c <= ' ' {
			return tag[:i], tag[i:]
		}
	}
	return tag, nil
}

// cutAttribute takes the first key="value" from a tag's attributes. The quotes may be single, or missing.
func cutAttribute(attributes []byte) (key, value, rest []byte) {
	key, rest, _ = bytes.Cut(attributes, []byte("="))
	rest = bytes.TrimSpace(rest)
	if len(rest) > 0 && openQuote(0, rest[:1]) != 0 {
		value, rest, _ = bytes.Cut(rest[1:], rest[:1])
	} else {
		value, rest = cutName(rest)
	}
	return bytes.TrimSpace(key), value, rest
}
