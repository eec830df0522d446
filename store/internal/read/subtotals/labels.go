package subtotals

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
)

// labelForm is where a cell holds a word for a total. A later form is less likely to be a name.
type labelForm uint8

const (
	noLabel  labelForm = iota
	leading            // Total Drinks, but also Total Eclipse
	trailing           // Liquor Total
	linked             // Total for Park, Total: 12
	bare               // Grand total
)

// label is a cell that may mark a subtotal.
type label struct {
	form labelForm
	// group is the phrase beside the word for a total.
	group string
}

// mostTotalWords is how many words the term for a total may have within a longer label. Grand total has two.
const mostTotalWords = 2

var (
	totalPhrases = phrasesAbout("totals")
	linkPhrases  = phrasesAbout("total links")
)

// IsBareLabel reports whether a text is nothing but a term for a total.
func IsBareLabel(text string) bool { return parseLabel(text).form == bare }

func parseLabel(text string) label {
	words := plainWords(text)
	// An address, such as /total, is no label.
	if len(words) == 0 || text[0] == '/' {
		return label{}
	}
	if meansTotal(words) {
		return label{form: bare}
	}
	// Nor is a code, such as sum-41.
	hasColon := strings.Contains(text, ":")
	if !hasColon && !strings.ContainsFunc(text, unicode.IsSpace) {
		return label{}
	}
	for n := min(mostTotalWords, len(words)-1); n > 0; n-- {
		last := len(words) - n
		if meansTotal(words[last:]) {
			return label{form: trailing, group: phrase(words[:last])}
		}
		if !meansTotal(words[:n]) {
			continue
		}
		if hasColon || linkPhrases()[words[n]] {
			return label{form: linked, group: phrase(words[n:])}
		}
		return label{form: leading, group: phrase(words[n:])}
	}
	return label{}
}

func meansTotal(words []string) bool { return totalPhrases()[phrase(words)] }

// phrase joins plain words for comparing, so that "sub total" equals "subtotal".
func phrase(words []string) string { return strings.Join(words, "") }

// phrasesAbout returns the phrases of a topic as a set. They do not go through language.Fold: it would give разом
// Latin first letters, and mayBeLabel could then not rule out Park.
func phrasesAbout(topic string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, entry := range language.Written(topic) {
			set[phrase(plainWords(entry))] = true
		}
		return set
	})
}

// plainWords splits a text into words without capitals or accents.
func plainWords(text string) []string {
	dropAccent := func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}
	unaccented := strings.Map(dropAccent, norm.NFD.String(cell.Key(text)))
	return strings.FieldsFunc(unaccented, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
