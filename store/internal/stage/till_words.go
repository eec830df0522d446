package stage

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
)

var (
	totalWords         = phrases(language.Totals)
	linkWords          = phrases(language.TotalLinks)
	voidWords          = phrases(language.Voids)
	refundWords        = phrases(language.Refunds)
	yesWords           = phrases(language.Yes)
	statusHeaders      = phrases(language.StatusHeaders)
	orderStatusHeaders = phrases(language.OrderStatusHeaders)
)

// phrases returns the words of a topic as a set. They do not go through language.Fold:
// it would give разом Latin first letters, and mayBeLabel could no longer pass over Park.
func phrases(topic language.Topic) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, entry := range language.Written(topic) {
			set[phrase(entry)] = true
		}
		return set
	})
}

// plainWords splits a text into words without capitals or accents.
func plainWords(text string) []string {
	unaccented := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(cell.Key(text)))
	return strings.FieldsFunc(unaccented, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// phrase returns the form in which a text is looked up: its plain words, run together.
func phrase(text string) string { return strings.Join(plainWords(text), "") }
