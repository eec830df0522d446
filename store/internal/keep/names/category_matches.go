package names

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
)

// categoryMatches says which category the rules give to each name of one kind, once its aliases have been followed.
// docs/names.md says which rule decides.
type categoryMatches struct {
	// plain has a category for some keys, and comes before patterns. Those are in the order of precedence.
	plain    map[string]string
	patterns []nameInCategory
}

// nameInCategory is a name or a pattern, with its category as that is printed.
type nameInCategory struct {
	*rule
	category string
}

// newCategoryMatches takes the rules of every kind, in the order of their making.
func newCategoryMatches(kind string, rules []api.CategoryRule, aliases ruleset) categoryMatches {
	m := categoryMatches{plain: map[string]string{}}
	// A category is printed as its first rule has it.
	printed := map[string]string{}
	// ownRule holds the keys that have a rule of their own, which one for an alias does not override.
	ownRule := map[string]bool{}
	for _, r := range rules {
		if r.Kind != kind {
			continue
		}
		categoryKey := cell.Key(r.Category)
		printed[categoryKey] = cmp.Or(printed[categoryKey], r.Category)
		named := nameInCategory{rule: newRule(api.Rule{Kind: kind, Name: r.Name}), category: printed[categoryKey]}
		if named.isPattern() {
			m.patterns = append(m.patterns, named)
		} else if final := aliases.finalKey(named.key); final != "" && !ownRule[final] {
			m.plain[final] = named.category
			ownRule[final] = final == named.key
		}
	}
	slices.SortFunc(m.patterns, func(a, b nameInCategory) int { return byPrecedence(a.rule, b.rule) })
	m.matchAliases(aliases)
	return m
}

// matchAliases gives a name that no rule matches the category of the first pattern that matches one of its aliases.
func (m categoryMatches) matchAliases(aliases ruleset) {
	for _, p := range m.patterns {
		for _, alias := range aliases.all {
			if !p.matches(alias.key) {
				continue
			}
			if final := aliases.finalKey(alias.key); final != "" && m.categoryOf(final) == "" {
				m.plain[final] = p.category
			}
		}
	}
}

// categoryOf returns the category of the name with a key, or "".
func (m categoryMatches) categoryOf(key string) string {
	if category := m.plain[key]; category != "" {
		return category
	}
	for _, p := range m.patterns {
		if p.matches(key) {
			return p.category
		}
	}
	return ""
}
