// Package cell holds the single values that reading, keeping and asking all share. It takes the bytes of a cell, and
// gives them in the form in which tally stores and compares them: a Text, a Name and its Key, a title's Words and
// Bigrams, a Day, an exact Decimal, and a receipt's PlainCode. It knows no format and no table. Start with name.go.
package cell

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ErrBlank reports a cell that needs a value and has none.
var ErrBlank = errors.New("is blank")

// ErrEncoding reports text in an encoding that nothing has named.
var ErrEncoding = errors.New("is not UTF-8")

// Trim removes white space and invisible padding from both ends.
func Trim(b []byte) []byte {
	if len(b) == 0 {
		return b
	}
	if isVisibleASCII(b[0]) && isVisibleASCII(b[len(b)-1]) {
		return b
	}
	return bytes.TrimFunc(b, isPadding)
}

func isPadding(r rune) bool {
	const byteOrderMark, zeroWidthSpace = '\ufeff', '\u200b'
	return unicode.IsSpace(r) || r == 0 || r == byteOrderMark || r == zeroWidthSpace
}

func isVisibleASCII(c byte) bool { return c > ' ' && c < utf8.RuneSelf }

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// Text returns a cell as it is written, only trimmed. It fails as CheckText does.
func Text(b []byte) (string, error) {
	b = Trim(b)
	if err := CheckText(b); err != nil {
		return "", err
	}
	return string(b), nil
}

// CheckText returns why a cell cannot be stored as text, or nil. That is ErrEncoding, or a NUL byte.
func CheckText(b []byte) error {
	if !utf8.Valid(b) {
		return fmt.Errorf("%s %w", Quote(b), ErrEncoding)
	}
	if bytes.IndexByte(b, 0) >= 0 {
		return fmt.Errorf("%s holds a NUL byte", Quote(b))
	}
	return nil
}

// maxQuoted is the most characters of a cell that a message shows, so that the rest of the message stays in sight.
const maxQuoted = 60

// Quote shows a cell in a message: quoted, escaped and cut to a readable length.
func Quote(b []byte) string {
	if utf8.RuneCount(b) > maxQuoted {
		return fmt.Sprintf("%.*q…", maxQuoted, b)
	}
	return fmt.Sprintf("%q", b)
}

// ListFirst shows some items in a message, with commas between them. Past the first few it only counts them, as in
// "a, b, and 7 more".
func ListFirst(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s, and %d more", strings.Join(items[:most], ", "), len(items)-most)
}
