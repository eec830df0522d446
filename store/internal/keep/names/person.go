package names

import (
	"maps"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
)

// This file finds all the names of one runner, and removes their rules.

// InUse returns the spellings of some kinds that rows have, or that are listed. It is for use within a write.
func InUse(t *db.Tx, kinds ...string) ([]string, error) {
	return db.All[string](t, `
		SELECT name FROM tally_names WHERE kind IN (SELECT value FROM json_each(?)) ORDER BY by_hand`, db.JSON(kinds))
}

// OfPerson returns a runner's name and all that aliases join to it, in either direction, one spelling of each. They are
// taken from some known spellings and from the rules. It returns nil if neither has the name.
func OfPerson(t *db.Tx, name string, known []string) ([]string, error) {
	book, err := readRulebook(t)
	if err != nil {
		return nil, err
	}
	categoryRules, err := CategoryRules(t)
	if err != nil {
		return nil, err
	}
	known = slices.Clone(known)
	for _, r := range categoryRules {
		if r.Kind == Runner && !categoryRuleIDOf(r).isPattern {
			known = append(known, r.Name)
		}
	}
	return book[Runner].namesOfPerson(name, known), nil
}

// SharedTarget looks for a sign that a runner's alias stands for a group, such as a team. The sign is that it ends in a
// name which no row has, and that another runner's alias ends there too, by a chain of its own. It returns that name
// and that other runner, or two empty strings.
func SharedTarget(t *db.Tx, name string, inRows []string) (target, other string, err error) {
	book, err := readRulebook(t)
	if err != nil {
		return "", "", err
	}
	rules, key := book[Runner], cell.Key(name)
	alias := rules.deciding(key)
	if alias == nil || alias.final == "" {
		return "", "", nil
	}
	targetKey := rules.finalKey(key)
	for _, spelling := range inRows {
		switch otherKey := cell.Key(spelling); {
		case otherKey == targetKey:
			return "", "", nil
		case rules.finalKey(otherKey) != targetKey:
			continue
		case !rules.leadsThrough(key, otherKey) && !rules.leadsThrough(otherKey, key):
			target, other = alias.final, spelling
		}
	}
	return target, other, nil
}

// leadsThrough reports whether a key is another, or a chain of aliases leads from it to that one.
func (s ruleset) leadsThrough(key, other string) bool {
	// No chain without a circle has more steps than there are rules.
	for range s.all {
		r := s.deciding(key)
		if key == other || r == nil || r.isExclusion() {
			break
		}
		key = r.targetKey()
	}
	return key == other
}

func (s ruleset) namesOfPerson(name string, known []string) (found []string) {
	spellings := s.spellingsByKey(known)
	joined := s.joinedByAliases(slices.Sorted(maps.Keys(spellings)))
	for waiting := []string{cell.Key(name)}; len(waiting) > 0; waiting = waiting[1:] {
		key := waiting[0]
		if spelling, isNew := spellings[key]; isNew {
			found = append(found, spelling)
			delete(spellings, key)
			waiting = append(waiting, joined[key]...)
		}
	}
	return found
}

// spellingsByKey returns the first spelling of each key, among some and those that the rules have.
func (s ruleset) spellingsByKey(known []string) map[string]string {
	all := slices.Clone(known)
	for _, r := range s.all {
		if !r.isPattern() {
			all = append(all, r.Name)
		}
		if !r.isExclusion() {
			all = append(all, r.CountsAs)
		}
	}
	spellings := map[string]string{}
	for _, spelling := range slices.Backward(all) {
		spellings[cell.Key(spelling)] = spelling
	}
	return spellings
}

// joinedByAliases returns, for each of some keys, those that one alias joins to it. An alias of a plain name always
// joins, even if the name is excluded too. A pattern joins only the names for which it is the deciding rule, since
// another rule may have set a second person apart.
func (s ruleset) joinedByAliases(keys []string) map[string][]string {
	joined := map[string][]string{}
	join := func(a, b string) {
		joined[a] = append(joined[a], b)
		joined[b] = append(joined[b], a)
	}
	for _, r := range s.all {
		if !r.isPattern() && !r.isExclusion() {
			join(r.key, r.targetKey())
		}
	}
	for _, key := range keys {
		if r := s.deciding(key); r != nil && r.isPattern() && !r.isExclusion() {
			join(key, r.targetKey())
		}
	}
	return joined
}

// RemoveRulesOf removes the rules for a runner's names, those for categories included, and the aliases that lead to
// them. It also removes each pattern that gives a name away and matches no runner who is left. So it must be called
// after the person's rows have been erased.
func RemoveRulesOf(t *db.Tx, person []string, givesAway func(pattern string) bool) error {
	rules, err := Rules(t)
	if err != nil {
		return err
	}
	categoryRules, err := CategoryRules(t)
	if err != nil {
		return err
	}
	others, err := InUse(t, Runner)
	if err != nil {
		return err
	}
	isOfPerson := map[string]bool{}
	for _, name := range person {
		isOfPerson[cell.Key(name)] = true
	}
	mustGo := func(given api.Rule) bool {
		r := newRule(given)
		if r.Kind != Runner {
			return false
		}
		if isOfPerson[r.key] || isOfPerson[r.targetKey()] {
			return true
		}
		matches := func(other string) bool { return r.matches(cell.Key(other)) }
		return r.isPattern() && givesAway(r.Name) && !slices.ContainsFunc(others, matches)
	}
	categoryRules = slices.DeleteFunc(categoryRules, func(r api.CategoryRule) bool {
		return mustGo(api.Rule{Kind: r.Kind, Name: r.Name})
	})
	// saveRules works out again what the aliases add to these.
	if err := saveCategoryRules(t, categoryRules, rulebook{}); err != nil {
		return err
	}
	return saveRules(t, slices.DeleteFunc(rules, mustGo))
}
