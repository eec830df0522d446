// Package cell reads single values as people write them: names, numbers,
// money, distances, durations, dates, page addresses and titles. It knows no format and no table.
package cell

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxName is the longest name, in bytes.
const maxName = 1 << 10

// ErrBlank reports a cell that needs a value and has none.
var ErrBlank = errors.New("is blank")

// ErrEncoding reports text in an encoding that nothing has named.
var ErrEncoding = errors.New("is not UTF-8")

// Trim removes white space and invisible padding from both ends.
func Trim(b []byte) []byte {
	if len(b) == 0 || isGraphicASCII(b[0]) && isGraphicASCII(b[len(b)-1]) {
		return b
	}
	return bytes.TrimFunc(b, func(r rune) bool {
		return unicode.IsSpace(r) || r == 0 || r == '\ufeff' || r == '\u200b'
	})
}

func isGraphicASCII(c byte) bool { return c > ' ' && c < utf8.RuneSelf }

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// isOneWord reports whether s is ASCII with no space, which no tidying changes.
func isOneWord(s string) bool {
	for i := range len(s) {
		if !isGraphicASCII(s[i]) {
			return false
		}
	}
	return true
}

const digits = "0123456789"

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// Text returns a cell as it is stored verbatim: trimmed, and checked to be text.
func Text(b []byte) (string, error) {
	b = Trim(b)
	if err := CheckText(b); err != nil {
		return "", err
	}
	return string(b), nil
}

// CheckText returns why a cell cannot be stored as text, or nil.
func CheckText(b []byte) error {
	if !utf8.Valid(b) {
		return fmt.Errorf("%s %w", Quote(b), ErrEncoding)
	}
	if bytes.IndexByte(b, 0) >= 0 {
		return fmt.Errorf("%s holds a NUL byte", Quote(b))
	}
	return nil
}

// Tidy returns s singly spaced and in normal form C.
func Tidy(s string) string {
	if isOneWord(s) {
		return s
	}
	return norm.NFC.String(strings.Join(strings.Fields(s), " "))
}

// Name returns a kiosk, flavor, runner or type as it is stored.
func Name(b []byte) (string, error) {
	s, err := Text(b)
	s = Tidy(s)
	switch {
	case err != nil:
		return "", err
	case s == "":
		return "", ErrBlank
	case len(s) > maxName:
		return "", fmt.Errorf("%s is over the limit of 1 KiB for a name", Quote(b))
	}
	return s, nil
}

// Key returns the form by which names are compared and sorted. Letter case,
// spacing and normal form make no difference to it; accents do.
func Key(name string) string {
	if !isOneWord(name) {
		name = Tidy(string(Trim([]byte(name))))
	}
	if isASCII(name) {
		return strings.ToLower(name)
	}
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(name)))
}

// IsMissing reports whether a trimmed cell that is no name says that it is unknown.
func IsMissing(b []byte) bool {
	if len(b) > len("#N/A") || len(b) > 0 && isDigit(b[len(b)-1]) {
		return false
	}
	for _, word := range [...]string{"", "na", "n/a", "#n/a", "-", "--", "–", "—", "null", "nan"} {
		if len(b) == len(word) && bytes.EqualFold(b, []byte(word)) {
			return true
		}
	}
	return false
}

// Quote shows a cell in a message: quoted, escaped and cut to a readable length.
func Quote(b []byte) string {
	const most = 60
	if utf8.RuneCount(b) > most {
		return fmt.Sprintf("%.*q…", most, b)
	}
	return fmt.Sprintf("%q", b)
}
