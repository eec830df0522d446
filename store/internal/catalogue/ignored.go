package catalogue

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/sqltext"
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
	if tests == nil {
		return "false"
	}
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

// Ignored returns the condition that a pair, in the columns first and second, is left
// out by some words and phrases or by the rules. It is "" if there are none of either.
func (n *Naming) Ignored(items []string) string {
	i, ruled := newIgnored(items...), ignoredBy(n.rules[wordKind])
	i.texts, i.patterns = append(i.texts, ruled.texts...), append(i.patterns, ruled.patterns...)
	if i.isEmpty() {
		return ""
	}
	return i.condition()
}

// WarnUnmatchedWords warns of each word or phrase that leaves nothing out of a relation of bigrams.
func WarnUnmatchedWords(t *db.Tx, bigrams string, items []string) (warnings []problem.Problem, err error) {
	for _, item := range items {
		matched, err := db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM "+bigrams+" WHERE "+newIgnored(item).condition()+")")
		if err != nil {
			return nil, err
		}
		if !matched {
			warnings = append(warnings, problem.Problem{Cause: fmt.Sprintf("%q matches no pair of words in the titles", item)})
		}
	}
	return warnings, nil
}
