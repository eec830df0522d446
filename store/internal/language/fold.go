package language

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold returns the letters and digits of a text in lower case and without accents. A Cyrillic letter that looks like a
// Latin one becomes that, since people who type both alphabets mix them up. The result is for comparing, not showing.
func Fold(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		// Normal form D parts each accent from its letter, so that foldRune drops it.
		text = norm.NFD.String(text)
		text = strings.ReplaceAll(text, "ß", "ss")
	}
	return strings.Map(foldRune, text)
}

// latinLookAlikes gives the Latin letter for each Cyrillic one that looks like it, at least as a capital.
var latinLookAlikes = map[rune]rune{
	'а': 'a', 'в': 'b', 'е': 'e', 'і': 'i', 'к': 'k', 'м': 'm', 'н': 'h',
	'о': 'o', 'р': 'p', 'с': 'c', 'т': 't', 'у': 'y', 'х': 'x',
}

// ukrainianApostrophe is punctuation, although Unicode counts it as a letter.
const ukrainianApostrophe = 'ʼ'

// foldRune returns what Fold makes of a rune, or -1 to drop it.
func foldRune(r rune) rune {
	isLetterOrDigit := unicode.IsLetter(r) || unicode.IsDigit(r)
	if !isLetterOrDigit || r == ukrainianApostrophe {
		return -1
	}
	r = unicode.ToLower(r)
	if r < utf8.RuneSelf {
		return r
	}
	if latin, ok := latinLookAlikes[r]; ok {
		return latin
	}
	return r
}
