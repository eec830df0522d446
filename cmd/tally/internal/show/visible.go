package show

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isUnsafe reports whether a character could move a cursor or reorder a line.
func isUnsafe(r rune) bool {
	breaksOrTurnsLine := r >= '\u2028' && r <= '\u202e'
	isolatesDirection := r >= '\u2066' && r <= '\u2069'
	return unicode.IsControl(r) || breaksOrTurnsLine || isolatesDirection
}

// Visible returns text that is safe to show. Each character that could move a
// cursor or reorder a line, and each byte that is not UTF-8, becomes an escape.
func Visible(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case isUnsafe(r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteRune(r)
		}
		text = text[size:]
	}
	return out.String()
}
