package catalogue

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/problem"
)

// ignored is what some words, phrases and patterns leave out of the bigrams.
type ignored struct {
	// texts holds words, and pairs with a space between, with either apostrophe.
	texts    []string
	patterns []*rule
}

func newIgnored(items ...string) (i ignored) {
	for _, item := range items {
		r := newRule(Rule{Kind: wordKind, Name: item})
		words := cell.Words(r.key)
		switch {
		case r.isPattern():
			i.patterns = append(i.patterns, r)
		case len(words) == 1:
			i.texts = append(i.texts, apostrophes(words[0])...)
		}
		for _, pair := range cell.Bigrams(r.key) {
			for _, first := range apostrophes(pair.First) {
				for _, second := range apostrophes(pair.Second) {
					i.texts = append(i.texts, first+" "+second)
				}
			}
		}
	}
	return i
}

func ignoredBy(rules []*rule) ignored {
	var names []string
	for _, r := range rules {
		names = append(names, r.Name)
	}
	return newIgnored(names...)
}

func apostrophes(word string) []string {
	return slices.Compact([]string{word, strings.ReplaceAll(word, "'", "’")})
}

func (i ignored) isEmpty() bool { return len(i.texts)+len(i.patterns) == 0 }

// condition returns the condition that a pair, in the columns first and second, is left out.
func (i ignored) condition() string {
	var words, pairs, tests []string
	for _, text := range i.texts {
		if first, second, isPair := strings.Cut(text, " "); isPair {
			pairs = append(pairs, "("+sqltext.Quote(first)+", "+sqltext.Quote(second)+")")
		} else {
			words = append(words, sqltext.Quote(text))
		}
	}
	if words != nil {
		tests = append(tests, fmt.Sprintf("first IN (%[1]s) OR second IN (%[1]s)", strings.Join(words, ", ")))
	}
	if pairs != nil {
		tests = append(tests, "(first, second) IN (VALUES "+strings.Join(pairs, ", ")+")")
	}
	tests = slices.Concat(tests, i.patternTests("first"), i.patternTests("second"))
	return strings.Join(tests, " OR ")
}

// patternTests returns the conditions that a column matches a pattern. Patterns that are
// only a start, or only an end, of one length share a look-up, which is quicker than a GLOB each.
func (i ignored) patternTests(column string) (tests []string) {
	byPart := map[string][]string{}
	for _, r := range i.patterns {
		text := strings.Join(r.parts, "")
		var part string
		switch r.key {
		case text + "*":
			part = fmt.Sprintf("substr(%s, 1, %d)", column, utf8.RuneCountInString(text))
		case "*" + text:
			part = fmt.Sprintf("substr(%s, -%d)", column, utf8.RuneCountInString(text))
		default:
			for _, glob := range apostrophes(r.glob()) {
				tests = append(tests, column+" GLOB "+sqltext.Quote(glob))
			}
			continue
		}
		for _, variant := range apostrophes(text) {
			byPart[part] = append(byPart[part], sqltext.Quote(variant))
		}
	}
	for _, part := range slices.Sorted(maps.Keys(byPart)) {
		tests = append(tests, part+" IN ("+strings.Join(byPart[part], ", ")+")")
	}
	return tests
}

// Sparing returns the condition that a pair, in the columns first and second, is not left out by some words and phrases. It is "" if there are none.
func Sparing(items []string) string {
	if i := newIgnored(items...); !i.isEmpty() {
		return "NOT (" + i.condition() + ")"
	}
	return ""
}

// Sparing is the function of that name, for the words that the rules exclude too.
func (n *Naming) Sparing(items []string) string {
	for _, r := range n.rules.of(wordKind) {
		items = append(slices.Clip(items), r.Name)
	}
	return Sparing(items)
}

// warnUnmatchedWords warns of each word, phrase or pattern that leaves out no pair of any title.
func warnUnmatchedWords(t *db.Tx, items []string) (warnings []problem.Problem, err error) {
	// waiting holds the items that have matched nothing yet, and byText those that each word or pair would match.
	waiting, byText := map[string]ignored{}, map[string][]string{}
	for _, item := range items {
		waiting[item] = newIgnored(item)
		for _, text := range waiting[item].texts {
			byText[text] = append(byText[text], item)
		}
	}
	words := map[string]bool{}
	err = t.Scan("SELECT title FROM main.pages", nil, func(r db.Row) bool {
		for _, pair := range cell.Bigrams(r.Text(0)) {
			words[pair.First], words[pair.Second] = true, true
			for _, item := range slices.Concat(byText[pair.First], byText[pair.Second], byText[pair.First+" "+pair.Second]) {
				delete(waiting, item)
			}
		}
		return len(waiting) > 0
	})
	var keys []string
	for word := range words {
		keys = append(keys, keyOf(wordKind, word))
	}
	for _, item := range items {
		i, isWaiting := waiting[item]
		if isWaiting && (i.patterns == nil || !slices.ContainsFunc(keys, i.patterns[0].matches)) {
			warnings = append(warnings, problem.Problem{Cause: fmt.Sprintf("%q matches no pair of words in the titles", item)})
		}
	}
	return warnings, err
}
