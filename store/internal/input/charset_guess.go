package input

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// guessCharset chooses an encoding by the whole file, so that the choice does not
// depend on how far down the deciding byte stands.
func (f *File) guessCharset() (charset, error) {
	r, err := f.unpacked()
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
	e.addNeighbours(chunk[:used])
	return used
}

// addNeighbours counts what stands beside each byte that is a letter in the one-byte encodings.
func (e *evidence) addNeighbours(chunk []byte) {
	for i := 1; i < len(chunk); i++ {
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
}
