package content

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Text is content together with its encoding.
type Text struct {
	Bytes Opener
	// Encoding is nil if nothing names one. The text is then read as UTF-8.
	Encoding encoding.Encoding
}

// Open returns the text from its start, as UTF-8. Bytes that are not valid in a UTF-8 file pass unchanged,
// so that they do harm only in a cell that is stored.
func (t Text) Open() (io.Reader, error) {
	r, err := t.Bytes()
	if err != nil {
		return nil, err
	}
	if t.Encoding == nil || t.Encoding == unicode.UTF8 {
		return r, nil
	}
	return t.Encoding.NewDecoder().Reader(r), nil
}

// EncodingName names the encoding for a user, as in "Windows-1252".
func (t Text) EncodingName() string {
	if t.Encoding == nil {
		return "UTF-8"
	}
	name, _, _ := strings.Cut(fmt.Sprint(t.Encoding), " (")
	return strings.Replace(name, "Windows ", "Windows-", 1)
}

// BOM is the byte order mark in UTF-8.
const BOM = "\xef\xbb\xbf"

// byteOrderMarks has UTF-32 before UTF-16, since the one's mark starts with the other's.
var byteOrderMarks = []struct {
	mark     string
	encoding encoding.Encoding
}{
	{BOM, unicode.UTF8},
	{"\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	{"\x00\x00\xfe\xff", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	{"\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// EncodingOf returns the encoding of the byte order mark that a text starts with, or else the given one.
func EncodingOf(head []byte, given encoding.Encoding) encoding.Encoding {
	for _, known := range byteOrderMarks {
		if bytes.HasPrefix(head, []byte(known.mark)) {
			return known.encoding
		}
	}
	return given
}
