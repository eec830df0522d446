package language

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// lookAlikes maps the Cyrillic letters that look Latin, as capitals or not.
var lookAlikes = map[rune]rune{
	'а': 'a', 'в': 'b', 'е': 'e', 'і': 'i', 'к': 'k', 'м': 'm', 'н': 'h', 'о': 'o', 'р': 'p', 'с': 'c', 'т': 't', 'у': 'y', 'х': 'x',
}

// Fold returns the letters and digits of a text in lower case, without accents,
// and with one letter for those that look alike. It is for comparing, not for showing.
func Fold(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		text = strings.ReplaceAll(norm.NFD.String(text), "ß", "ss")
	}
	return strings.Map(foldRune, text)
}

func foldRune(r rune) rune {
	// Unicode counts the Ukrainian apostrophe as a letter.
	if !unicode.IsLetter(r) && !unicode.IsDigit(r) || r == 'ʼ' {
		return -1
	}
	r = unicode.ToLower(r)
	if r >= 'а' && lookAlikes[r] != 0 {
		return lookAlikes[r]
	}
	return r
}
