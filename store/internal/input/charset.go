package input

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// charset is a file's encoding. Its zero value means ASCII so far.
type charset struct {
	encoding encoding.Encoding
	guessed  bool
}

// Encoding names the encoding of what has been read, and says if it is a guess.
func (f *File) Encoding() (name string, guessed bool) {
	if f.charset.encoding == nil {
		return "UTF-8", false
	}
	name, _, _ = strings.Cut(fmt.Sprint(f.charset.encoding), " (")
	return strings.Replace(name, "Windows ", "Windows-", 1), f.charset.guessed
}

// charsetOfHead goes by a byte order mark, the given encoding or the zeros of UTF-16, in that order.
func charsetOfHead(head []byte, given encoding.Encoding) charset {
	var zeros [2]int
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	// Delimiters and line ends give UTF-16 zeros on one side in any alphabet.
	lopsided := func(side int) bool { return zeros[side]*50 > len(head) && zeros[side] > 1+10*zeros[1-side] }
	has := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	switch {
	case has(bom):
		return charset{encoding: unicode.UTF8}
	case has("\xff\xfe\x00\x00"):
		return charset{encoding: utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)}
	case has("\x00\x00\xfe\xff"):
		return charset{encoding: utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)}
	case has("\xff\xfe") || given == nil && lopsided(1):
		return charset{encoding: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}
	case has("\xfe\xff") || given == nil && lopsided(0):
		return charset{encoding: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}
	}
	return charset{encoding: given}
}

// text returns the content from its start, as UTF-8. Bytes that are not valid
// in a UTF-8 file pass unchanged, so that the cell that holds them is refused.
func (f *File) text() (io.Reader, error) {
	r, err := f.unpacked()
	return &decoder{file: f, r: r}, err
}

// decoder puts off choosing an encoding until a byte needs one, so that an
// ASCII file is read only once.
type decoder struct {
	file   *File
	r      io.Reader
	chosen bool
}

func (d *decoder) Read(p []byte) (int, error) {
	n, err := d.r.Read(p)
	if d.chosen || err != nil && !errors.Is(err, io.EOF) {
		return n, err
	}
	if d.file.charset.encoding == nil {
		if isASCII(p[:n]) {
			return n, err
		}
		d.file.charset, err = d.file.guessCharset()
		if err != nil {
			return 0, err
		}
	}
	d.chosen = true
	d.r = io.MultiReader(bytes.NewReader(bytes.Clone(p[:n])), d.r)
	if d.file.charset.encoding != unicode.UTF8 {
		d.r = d.file.charset.encoding.NewDecoder().Reader(d.r)
	}
	return d.r.Read(p)
}

func isASCII(b []byte) bool {
	var bits uint64
	for ; len(b) >= 8; b = b[8:] {
		bits |= binary.LittleEndian.Uint64(b)
	}
	for _, c := range b {
		bits |= uint64(c)
	}
	return bits&0x8080808080808080 == 0
}
