package notation

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
)

// This file has the small steps that the parsers share.

// leadingNumber returns the number that b starts with, and how many digits it has. Past 18 digits the number is wrong.
func leadingNumber(b []byte) (n, width int) {
	for width < len(b) && cell.IsDigit(b[width]) {
		n = n*10 + int(b[width]-'0')
		width++
	}
	return n, width
}

// skipDigits returns what follows the digits that b starts with.
func skipDigits(b []byte) []byte {
	_, width := leadingNumber(b)
	return b[width:]
}

func startsWithDigit(b []byte) bool { return len(b) > 0 && cell.IsDigit(b[0]) }

func endsInDigit(b []byte) bool { return len(b) > 0 && cell.IsDigit(b[len(b)-1]) }

func startsWith(b []byte, c byte) bool { return len(b) > 0 && b[0] == c }

func contains(b []byte, c byte) bool { return bytes.IndexByte(b, c) >= 0 }

func isDecimalMark(c byte) bool { return c == '.' || c == ',' }

// magnitude returns a number without its sign.
func magnitude(n int64) uint64 { return uint64(max(n, -n)) }

// isWord reports whether a text is one or more letters.
func isWord(s string) bool { return s != "" && strings.TrimLeftFunc(s, unicode.IsLetter) == "" }
