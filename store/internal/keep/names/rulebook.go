package names

import (
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/problem"
)

// rulebook holds the rules of each kind.
type rulebook map[string]ruleset

// newRulebook takes rules in the order of their making. It fails with ErrBadOption if aliases lead in a circle.
func newRulebook(rules []api.Rule) (rulebook, error) {
	byKind := map[string][]*rule{}
	for _, r := range rules {
		byKind[r.Kind] = append(byKind[r.Kind], newRule(r))
	}
	book := rulebook{}
	for kind, some := range byKind {
		set, err := newRuleset(some)
		if err != nil {
			return nil, err
		}
		book[kind] = set
	}
	return book, nil
}

// ruleset is the rules of one kind. Its zero value has none.
type ruleset struct {
	// all is in the order of precedence: of the rules that match a name, the first decides.
	all []*rule
	// plain holds the first rule for each key that is no pattern, and patterns all that are.
	plain    map[string]*rule
	patterns []*rule
	// finals holds the names that the aliases end in, by their keys.
	finals map[string]string
}

// newRuleset takes rules in the order of their making, and works out the final name of each.
func newRuleset(rules []*rule) (ruleset, error) {
	// A name that was never loaded is printed as the first alias to it has it.
	firstTyped := map[string]string{}
	for _, r := range slices.Backward(rules) {
		if !r.isExclusion() {
			firstTyped[r.targetKey()] = r.CountsAs
		}
	}
	slices.SortFunc(rules, byPrecedence)
	set := ruleset{all: rules, plain: map[string]*rule{}, finals: map[string]string{}}
	for _, r := range set.all {
		if r.isPattern() {
			set.patterns = append(set.patterns, r)
		} else if set.plain[r.key] == nil {
			set.plain[r.key] = r
		}
	}
	for _, r := range set.all {
		final, err := set.follow(r)
		if err != nil {
			return ruleset{}, err
		}
		r.final = firstTyped[keyOf(r.Kind, final)]
		set.finals[keyOf(r.Kind, final)] = r.final
	}
	return set, nil
}

// deciding returns the rule that decides what becomes of the name with a key, or nil.
func (s ruleset) deciding(key string) *rule {
	if r := s.plain[key]; r != nil {
		return r
	}
	for _, r := range s.patterns {
		if r.matches(key) {
			return r
		}
	}
	return nil
}

// follow returns the name that a chain of aliases leads to from a rule, or "" if it leads to an exclusion.
func (s ruleset) follow(first *rule) (string, error) {
	var passed []*rule
	r := first
	for !r.isExclusion() {
		target := r.targetKey()
		next := s.deciding(target)
		if next == nil {
			return r.CountsAs, nil
		}
		// A pattern that matches its own target is no circle. It leaves that name as it is, to be excluded or not.
		if next.isPattern() && next.targetKey() == target {
			if s.hasExclusionOf(target) {
				return "", nil
			}
			return r.CountsAs, nil
		}
		if slices.ContainsFunc(passed, func(earlier *rule) bool { return earlier.targetKey() == target }) {
			return "", circleError(passed)
		}
		passed = append(passed, r)
		r = next
	}
	return "", nil
}

// hasExclusionOf reports whether any exclusion matches a key, be it the deciding rule or not.
func (s ruleset) hasExclusionOf(key string) bool {
	return slices.ContainsFunc(s.all, func(r *rule) bool { return r.isExclusion() && r.matches(key) })
}

// finalKey returns the key of what the name with a key counts as, or "" if it is excluded.
func (s ruleset) finalKey(key string) string {
	if r := s.deciding(key); r != nil {
		return keyOf(r.Kind, r.final)
	}
	return key
}

// names returns what each rule is for, as it was typed.
func (s ruleset) names() (names []string) {
	for _, r := range s.all {
		names = append(names, r.Name)
	}
	return names
}

func circleError(aliases []*rule) error {
	chain := []string{aliases[0].Name}
	for _, alias := range aliases {
		chain = append(chain, alias.CountsAs)
	}
	return problem.BadOption(
		"the aliases would lead in a circle: "+strings.Join(chain, " → "),
		"`tally alias "+aliases[0].Kind+"` lists them, and --remove takes one back")
}
