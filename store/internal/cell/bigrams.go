package cell

import (
	"strings"
	"unicode"

	"github.com/clipperhouse/uax29/v2/words"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// Bigram is a pair of neighbouring words.
type Bigram struct{ First, Second string }

// Word returns a word in the form that bigrams hold it.
func Word(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	return norm.NFC.String(cases.Lower(language.Und).String(s))
}

// Bigrams returns the bigram at each position of a title. No pair spans a break between the title's parts.
func Bigrams(title string) []Bigram {
	var pairs []Bigram
	previous := ""
	eachWord(title, func(word string) {
		if previous != "" && word != "" {
			pairs = append(pairs, Bigram{previous, word})
		}
		previous = word
	})
	return pairs
}

// Words returns the words of a text.
func Words(text string) (list []string) {
	eachWord(text, func(word string) {
		if word != "" {
			list = append(list, word)
		}
	})
	return list
}

// eachWord passes on the Unicode words that hold a letter or digit, in lower case,
// and "" for each break between a title's parts: |, ·, » or a dash between spaces.
func eachWord(title string, use func(word string)) {
	for chunk := range strings.FieldsSeq(Word(title)) {
		if !strings.ContainsFunc(chunk, func(r rune) bool { return r < 'a' || r > 'z' }) {
			use(chunk)
			continue
		}
		if strings.TrimFunc(chunk, isDash) == "" {
			use("")
		}
		for tokens := words.FromString(chunk); tokens.Next(); {
			if token := tokens.Value(); strings.ContainsFunc(token, isLetterOrDigit) {
				use(token)
			} else if strings.ContainsAny(token, "|·»") {
				use("")
			}
		}
	}
}

func isDash(r rune) bool { return unicode.Is(unicode.Dash, r) }

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
