package names

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/tally/tally/store/api"
)

// rule is a Rule, ready to match.
type rule struct {
	api.Rule
	key string
	// parts are the texts between the stars of a pattern. A plain name has one.
	parts []string
	// final is the name that the chain of aliases ends in, or "" if it ends in an exclusion.
	final string
}

func newRule(r api.Rule) *rule {
	key := keyOf(r.Kind, r.Name)
	return &rule{Rule: r, key: key, parts: strings.Split(key, "*")}
}

func (r *rule) isPattern() bool { return len(r.parts) > 1 }

func (r *rule) isExclusion() bool { return r.CountsAs == "" }

// targetKey returns the key of the name that an alias counts as.
func (r *rule) targetKey() string { return keyOf(r.Kind, r.CountsAs) }

func (r *rule) matches(key string) bool {
	if !r.isPattern() {
		return key == r.key
	}
	last := len(r.parts) - 1
	rest, found := strings.CutPrefix(key, r.parts[0])
	if !found {
		return false
	}
	for _, part := range r.parts[1:last] {
		_, rest, found = strings.Cut(rest, part)
		if !found {
			return false
		}
	}
	return strings.HasSuffix(rest, r.parts[last])
}

// glob returns the rule's pattern as SQL's GLOB takes it, with all but the star escaped. It returns "" for a plain
// name.
func (r *rule) glob() string {
	if !r.isPattern() {
		return ""
	}
	return strings.NewReplacer("[", "[[]", "?", "[?]").Replace(r.key)
}

// byPrecedence puts a plain name before a pattern, a longer pattern before a shorter, and an exclusion before an alias.
func byPrecedence(a, b *rule) int {
	return cmp.Or(
		trueFirst(!a.isPattern(), !b.isPattern()),
		cmp.Compare(utf8.RuneCountInString(b.key), utf8.RuneCountInString(a.key)),
		trueFirst(a.isExclusion(), b.isExclusion()),
		strings.Compare(a.key, b.key))
}

// trueFirst compares so that true sorts before false.
func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
