package input

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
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

func charsetOfHead(head []byte, given encoding.Encoding) charset {
	var zeros [2]int
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	// Delimiters and line ends give UTF-16 zeros on one side in any alphabet.
	lopsided := func(side int) bool { return zeros[side]*50 > len(head) && zeros[side] > 1+10*zeros[1-side] }
	has := func(bom string) bool { return bytes.HasPrefix(head, []byte(bom)) }
	switch {
	case has("\xef\xbb\xbf"):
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
	r, err := f.bytes()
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
		d.file.charset, err = d.file.survey()
		if err != nil {
			return 0, err
		}
	}
	d.chosen, d.r = true, io.MultiReader(bytes.NewReader(bytes.Clone(p[:n])), d.r)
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

// survey chooses an encoding by the whole file, so that the choice does not
// depend on how far down the deciding byte stands.
func (f *File) survey() (charset, error) {
	r, err := f.bytes()
	if err != nil {
		return charset{}, err
	}
	var e evidence
	lines := bufio.NewReaderSize(r, 64<<10)
	// The reader stops at an overlong record, so the bytes after one are not counted.
	for unbroken := 0; unbroken <= 2*MaxRecord; {
		chunk, err := lines.Peek(lines.Size())
		if err != nil && !errors.Is(err, io.EOF) {
			return charset{}, err
		}
		unbroken += len(chunk)
		if bytes.ContainsAny(chunk, "\r\n}") {
			unbroken = 0
		}
		_, _ = lines.Discard(e.add(chunk))
		if err != nil {
			break
		}
	}
	switch {
	case e.invalid == 0 || e.valid > e.invalid:
		return charset{encoding: unicode.UTF8}, nil
	case e.cyrillic > e.latin && e.isKOI8():
		return charset{charmap.KOI8R, true}, nil
	case e.cyrillic > e.latin:
		return charset{charmap.Windows1251, true}, nil
	}
	return charset{charmap.Windows1252, true}, nil
}

// evidence counts what tells encodings apart. In Russian the letters past
// ASCII stand next to each other; in French they stand next to plain letters.
type evidence struct {
	valid, invalid  int
	cyrillic, latin int
	// letters counts each byte from 0xc0 on. Windows-1251 has its capitals in the
	// lower half of those, and KOI8-R in the upper.
	letters [64]int
	// rising and falling count the steps from one half to the other.
	rising, falling int
}

// isKOI8 tells KOI8-R from Windows-1251, by where capitals stand in words and
// by which reading has more of the commonest letters.
func (e *evidence) isKOI8() bool {
	common := func(in *charmap.Charmap) (n int) {
		for i, count := range e.letters {
			if strings.ContainsRune("оеаинтсрОЕАИНТСР", in.DecodeByte(byte(0xc0+i))) {
				n += count
			}
		}
		return n
	}
	if e.rising+e.falling > 0 {
		return e.falling > 2*e.rising && 3*common(charmap.KOI8R) > 2*common(charmap.Windows1251)
	}
	// Letters of one case say little, so it takes several words' worth, and some variety.
	kinds := 0
	for _, count := range e.letters {
		kinds += min(count, 1)
	}
	return kinds >= 12 && 2*common(charmap.KOI8R) > 3*common(charmap.Windows1251)
}

// add returns how much of chunk it used. It leaves a character that is cut short.
func (e *evidence) add(chunk []byte) (used int) {
	if isASCII(chunk) {
		return len(chunk)
	}
	for used < len(chunk) && utf8.FullRune(chunk[used:]) {
		r, size := utf8.DecodeRune(chunk[used:])
		if size > 1 {
			e.valid++
		} else if r == utf8.RuneError {
			e.invalid++
		}
		used += size
	}
	for i := 1; i < used; i++ {
		low, high := min(chunk[i-1], chunk[i]), max(chunk[i-1], chunk[i])
		if low >= 0xc0 {
			e.cyrillic++
			e.letters[chunk[i]-0xc0]++
			if low < 0xe0 && high >= 0xe0 && chunk[i] == high {
				e.rising++
			} else if low < 0xe0 && high >= 0xe0 {
				e.falling++
			}
		} else if high >= 0xc0 && low|0x20 >= 'a' && low|0x20 <= 'z' {
			e.latin++
		}
	}
	return used
}
