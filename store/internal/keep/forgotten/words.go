package forgotten

import (
	"iter"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/tally/tally/store/internal/cell"
)

// This file finds names in the names of files. It goes by whole words, so that Al is not found in Alice or in local.

// wordsOf returns the keys of a text's words. Besides at a space or punctuation, a word ends where letters meet digits,
// and before a capital that follows a small letter: AdaLee2026.csv has ada, lee, 2026 and csv.
func wordsOf(text string) (words []string) {
	for _, run := range strings.FieldsFunc(norm.NFKC.String(text), separatesWords) {
		start := 0
		var previous rune
		for at, r := range run {
			// An accent belongs to the letter before it.
			if unicode.IsMark(r) {
				continue
			}
			if at > 0 && startsWord(previous, r) {
				words = append(words, cell.Key(run[start:at]))
				start = at
			}
			previous = r
		}
		words = append(words, cell.Key(run[start:]))
	}
	return words
}

func separatesWords(r rune) bool {
	return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark, unicode.So)
}

func startsWord(previous, r rune) bool {
	switch {
	case standsAlone(previous) || standsAlone(r):
		return true
	case unicode.IsNumber(previous) != unicode.IsNumber(r):
		return true
	}
	return unicode.IsLower(previous) && unicode.IsUpper(r)
}

// standsAlone reports whether a character is an emoji, or of a script that puts no spaces between its words.
func standsAlone(r rune) bool {
	return unicode.In(r, unicode.So, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// runTogether returns a name's words with nothing between them, so that Ada Lee, ada_lee and ADALEE are alike.
func runTogether(name string) string { return strings.Join(wordsOf(name), "") }

// phrase is some neighbouring words of a text, run together. first and last are their places among all its words.
type phrase struct {
	text        string
	first, last int
}

func (p phrase) holds(other phrase) bool { return p.first <= other.first && other.last <= p.last }

// phrasesOf yields every phrase of a text. They are many, so it is for a text as short as a file's name.
func phrasesOf(text string) iter.Seq[phrase] {
	return func(yield func(phrase) bool) {
		words := wordsOf(text)
		for first := range words {
			p := phrase{first: first}
			for p.last = first; p.last < len(words); p.last++ {
				p.text += words[p.last]
				if !yield(p) {
					return
				}
			}
		}
	}
}
