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

// Bigrams returns each pair of neighbouring Words in a title, in order. A title such as "Term dates | Oak School" has
// several parts, and no pair spans two of them.
func Bigrams(title string) []Bigram {
	var pairs []Bigram
	previous := partBreak
	eachWord(title, func(word string) {
		if previous != partBreak && word != partBreak {
			pairs = append(pairs, Bigram{First: previous, Second: word})
		}
		previous = word
	})
	return pairs
}

// Words returns the words of a text in LowerCase. They are the words by Unicode's rules that hold a letter or digit.
func Words(text string) []string {
	var list []string
	eachWord(text, func(word string) {
		if word != partBreak {
			list = append(list, word)
		}
	})
	return list
}

// LowerCase returns a text in the form that Words and Bigrams give: in lower case and Unicode's normal form C.
func LowerCase(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	return norm.NFC.String(cases.Lower(language.Und).String(s))
}

// partBreak is what eachWord gives in place of a word between two parts of a title.
const partBreak = ""

// eachWord calls use with each word of a title, and with partBreak for each |, ·, », or dash between spaces.
func eachWord(title string, use func(word string)) {
	for chunk := range strings.FieldsSeq(LowerCase(title)) {
		// Most words are plain, and Unicode's rules are slow.
		if isPlainWord(chunk) {
			use(chunk)
			continue
		}
		if strings.TrimFunc(chunk, isDash) == "" {
			use(partBreak)
		}
		tokens := words.FromString(chunk)
		for tokens.Next() {
			token := tokens.Value()
			if strings.ContainsFunc(token, isLetterOrDigit) {
				use(token)
			} else if strings.ContainsAny(token, "|·»") {
				use(partBreak)
			}
		}
	}
}

// isPlainWord reports whether a text has only the letters a to z.
func isPlainWord(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < 'a' || r > 'z' })
}

func isDash(r rune) bool { return unicode.Is(unicode.Dash, r) }

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
