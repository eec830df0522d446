package names

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/problem"
)

// warnOfUnmatchedNames warns of each name, and then of each pattern, that matches no spelling and no alias's target.
func warnOfUnmatchedNames(s *Spellings, names []string) []problem.Problem {
	inUse := keysInUse(s)
	var ofNames, ofPatterns []problem.Problem
	var unknown []string
	for _, name := range names {
		r := newRule(api.Rule{Kind: s.kind, Name: name})
		if inUse.haveMatchFor(r) {
			continue
		}
		warning := problem.Problem{Cause: fmt.Sprintf("%q matches no %s yet", name, s.kind)}
		if r.isPattern() {
			ofPatterns = append(ofPatterns, warning)
		} else {
			ofNames = append(ofNames, warning)
			unknown = append(unknown, name)
		}
	}
	s.HintNearest(ofNames, unknown)
	return append(ofNames, ofPatterns...)
}

// usedKeys are the keys that a rule could match: those of the spellings, and of the aliases' targets.
type usedKeys struct {
	list []string
	// onlyTargetOf has each key. Its value is "" if a spelling has the key. Otherwise the key is only a target, and the
	// value is the key of an alias to it.
	onlyTargetOf map[string]string
}

func keysInUse(s *Spellings) usedKeys {
	onlyTargetOf := map[string]string{}
	for _, r := range s.rules.all {
		if target := r.targetKey(); target != "" {
			onlyTargetOf[target] = r.key
		}
	}
	for key := range s.printed {
		onlyTargetOf[key] = ""
	}
	return usedKeys{list: slices.Collect(maps.Keys(onlyTargetOf)), onlyTargetOf: onlyTargetOf}
}

// haveMatchFor reports whether a rule matches one of the keys. For a pattern, its own target is not enough.
func (u usedKeys) haveMatchFor(r *rule) bool {
	if !r.isPattern() {
		_, isUsed := u.onlyTargetOf[r.key]
		return isUsed
	}
	return slices.ContainsFunc(u.list, func(key string) bool { return r.matches(key) && u.onlyTargetOf[key] != r.key })
}

// warnOfUnmatchedWords warns of each word, phrase or pattern that leaves out no pair of any title.
func warnOfUnmatchedWords(t *db.Tx, items []string) (warnings []problem.Problem, err error) {
	unmatched := map[string]ignored{}
	// itemsByText has the items that each word or pair would match.
	itemsByText := map[string][]string{}
	for _, item := range items {
		unmatched[item] = newIgnored(item)
		for _, text := range unmatched[item].texts {
			itemsByText[text] = append(itemsByText[text], item)
		}
	}
	meet := func(text string) {
		for _, item := range itemsByText[text] {
			delete(unmatched, item)
		}
	}
	// Patterns are tried afterwards, on each word once.
	words := map[string]bool{}
	err = t.Scan("SELECT title FROM main.pages", nil, func(r db.Row) bool {
		for _, pair := range cell.Bigrams(r.Text(0)) {
			words[pair.First] = true
			words[pair.Second] = true
			meet(pair.First)
			meet(pair.Second)
			meet(pair.First + " " + pair.Second)
		}
		return len(unmatched) > 0
	})
	if err != nil {
		return nil, err
	}
	var keys []string
	for word := range words {
		keys = append(keys, keyOf(Word, word))
	}
	for _, item := range items {
		if i, isUnmatched := unmatched[item]; isUnmatched && !i.hasPatternFor(keys) {
			cause := fmt.Sprintf("%q matches no pair of words in the titles", item)
			warnings = append(warnings, problem.Problem{Cause: cause})
		}
	}
	return warnings, nil
}
