package cell

import (
	"fmt"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxNameBytes is the longest name. A longer cell is prose, or several rows that a stray quote has joined.
const maxNameBytes = 1 << 10

// Name returns a kiosk, flavor, runner or type as it is stored: trimmed and Tidy. It fails with ErrBlank, for a name
// that is too long, and as CheckText does.
func Name(b []byte) (string, error) {
	text, err := Text(b)
	if err != nil {
		return "", err
	}
	name := Tidy(text)
	if name == "" {
		return "", ErrBlank
	}
	if len(name) > maxNameBytes {
		return "", fmt.Errorf("%s is over the limit of 1 KiB for a name", Quote(b))
	}
	return name, nil
}

// Key returns the form by which names are compared and sorted. Letter case, spacing and Unicode's normal form make no
// difference to it. Accents do.
func Key(name string) string {
	if !isOneASCIIWord(name) {
		name = Tidy(string(Trim([]byte(name))))
	}
	if isASCII(name) {
		return strings.ToLower(name)
	}
	// Folding the case can undo the normal form, so that is applied on both sides of it.
	folded := cases.Fold().String(norm.NFKC.String(name))
	return norm.NFKC.String(folded)
}

// Tidy returns a text with single spaces between its words, in Unicode's normal form C.
func Tidy(s string) string {
	if isOneASCIIWord(s) {
		return s
	}
	return norm.NFC.String(strings.Join(strings.Fields(s), " "))
}

// isOneASCIIWord is a quick test for the many names that neither Trim nor Tidy would change.
func isOneASCIIWord(s string) bool {
	for i := range len(s) {
		if !isVisibleASCII(s[i]) {
			return false
		}
	}
	return true
}
