package names

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/sqltext"
)

// NotIgnored returns the SQL condition that a bigram, in the columns first and second, is left out by none of some
// words, phrases and patterns. It returns "" if they can leave out nothing.
func NotIgnored(items []string) string {
	i := newIgnored(items...)
	if i.isEmpty() {
		return ""
	}
	tests := slices.Concat(i.textTests(), i.patternTests("first"), i.patternTests("second"))
	return "NOT (" + strings.Join(tests, " OR ") + ")"
}

// ignored is what some words, phrases and patterns leave out of the bigrams.
type ignored struct {
	// texts holds words, and pairs with a space between, with either apostrophe.
	texts    []string
	patterns []*rule
}

func newIgnored(items ...string) (i ignored) {
	for _, item := range items {
		r := newRule(api.Rule{Kind: Word, Name: item})
		if r.isPattern() {
			i.patterns = append(i.patterns, r)
		} else if words := cell.Words(r.key); len(words) == 1 {
			i.texts = append(i.texts, withEitherApostrophe(words[0])...)
		}
		i.texts = append(i.texts, pairsIn(r.key)...)
	}
	return i
}

// pairsIn returns the pairs of words in a phrase, as ignored.texts holds them.
func pairsIn(phrase string) (pairs []string) {
	for _, pair := range cell.Bigrams(phrase) {
		for _, first := range withEitherApostrophe(pair.First) {
			for _, second := range withEitherApostrophe(pair.Second) {
				pairs = append(pairs, first+" "+second)
			}
		}
	}
	return pairs
}

// withEitherApostrophe returns a key and, if it has straight apostrophes, the same with curly ones.
func withEitherApostrophe(key string) []string {
	if !strings.Contains(key, "'") {
		return []string{key}
	}
	return []string{key, strings.ReplaceAll(key, "'", "’")}
}

func (i ignored) isEmpty() bool { return len(i.texts) == 0 && len(i.patterns) == 0 }

// hasPatternFor reports whether a pattern matches any of some words' keys.
func (i ignored) hasPatternFor(keys []string) bool {
	return slices.ContainsFunc(i.patterns, func(r *rule) bool { return slices.ContainsFunc(keys, r.matches) })
}

// textTests returns the conditions that a bigram has one of the words, or is one of the pairs.
func (i ignored) textTests() (tests []string) {
	var words, pairs []string
	for _, text := range i.texts {
		if first, second, isPair := strings.Cut(text, " "); isPair {
			pairs = append(pairs, sqltext.List([]string{first, second}))
		} else {
			words = append(words, text)
		}
	}
	if len(words) > 0 {
		list := sqltext.List(words)
		tests = append(tests, "first IN "+list, "second IN "+list)
	}
	if len(pairs) > 0 {
		tests = append(tests, "(first, second) IN (VALUES "+strings.Join(pairs, ", ")+")")
	}
	return tests
}

// patternTests returns the conditions that a column matches a pattern. Patterns that are only a start, or only an end,
// of one length share an IN, which is quicker than a GLOB for each.
func (i ignored) patternTests(column string) (tests []string) {
	bySubstring := map[string][]string{}
	for _, r := range i.patterns {
		text := strings.Join(r.parts, "")
		length := utf8.RuneCountInString(text)
		switch r.key {
		case text + "*":
			start := fmt.Sprintf("substr(%s, 1, %d)", column, length)
			bySubstring[start] = append(bySubstring[start], withEitherApostrophe(text)...)
		case "*" + text:
			end := fmt.Sprintf("substr(%s, -%d)", column, length)
			bySubstring[end] = append(bySubstring[end], withEitherApostrophe(text)...)
		default:
			for _, glob := range withEitherApostrophe(r.glob()) {
				tests = append(tests, column+" GLOB "+sqltext.Quote(glob))
			}
		}
	}
	for _, substring := range slices.Sorted(maps.Keys(bySubstring)) {
		tests = append(tests, substring+" IN "+sqltext.List(bySubstring[substring]))
	}
	return tests
}
