package names

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/problem"
)

// Expand returns the values of a selecting flag, with each category and each pattern replaced by the names that it
// stands for. A name in use stays as it is, even if it looks like one of those. It warns of each category and pattern
// that has no name.
func (r *Resolver) Expand(kind string, values []string) (names []string, warnings []problem.Problem, err error) {
	s, err := r.Spellings(kind)
	if err != nil {
		return nil, nil, err
	}
	for _, value := range values {
		category, isCategory := strings.CutPrefix(value, categoryMark)
		pattern := newRule(api.Rule{Kind: kind, Name: value})
		var found []string
		var ifNone problem.Problem
		switch {
		case !isCategory && !pattern.isPattern(), s.isName(pattern.key):
			found = []string{value}
		case isCategory:
			categories, err := r.Categories(kind)
			if err != nil {
				return nil, nil, err
			}
			found = categories.Names(category)
			ifNone = emptyCategory(categories, category)
		default:
			found, ifNone = s.matching(pattern)
		}
		if len(found) == 0 {
			warnings = append(warnings, ifNone)
		}
		names = append(names, found...)
	}
	return names, warnings, nil
}

// isName reports whether a key is that of a spelling in use, of an alias's target, or of a name that has a rule.
func (s *Spellings) isName(key string) bool {
	return s.printed[key] != "" || s.rules.finals[key] != "" || s.rules.plain[key] != nil
}

// matching returns the names that a pattern matches, or one of whose spellings it does, in order. It also returns the
// warning to give if there is none.
func (s *Spellings) matching(pattern *rule) (names []string, ifNone problem.Problem) {
	ifNone = problem.Problem{
		Cause: fmt.Sprintf("%q matches no %s that was loaded", pattern.Name, s.kind),
		Hint:  "`tally names " + s.kind + "` lists them",
	}
	found := map[string]bool{}
	for _, spelling := range s.All {
		name := spelling.CountsAs
		isAlias := name != "" && name != spelling.Text
		if pattern.matches(spelling.Key) || (isAlias && pattern.matches(keyOf(s.kind, name))) {
			found[name] = true
		}
	}
	if found[""] {
		ifNone.Cause = fmt.Sprintf("each %s that %q matches is excluded", s.kind, pattern.Name)
		delete(found, "")
	}
	return Sorted(s.kind, maps.Keys(found)), ifNone
}

// mostCategoriesInHint keeps a hint to a line or two.
const mostCategoriesInHint = 12

func emptyCategory(c *Categories, category string) problem.Problem {
	warning := problem.Problem{Cause: fmt.Sprintf("no %s is in the category %q", c.kind, category)}
	switch all := c.All(); {
	case len(all) == 0:
		warning.Hint = HowToCategorise(c.kind)
	case len(all) > mostCategoriesInHint:
		warning.Hint = "`tally names " + c.kind + "` shows the categories"
	default:
		warning.Hint = "the categories are " + strings.Join(all, ", ")
	}
	return warning
}

// HowToCategorise returns the hint for a kind of name that has no category.
func HowToCategorise(kind string) string {
	return "`tally category " + kind + " CATEGORY NAME...` puts names in one"
}

// HintCategories takes unknown names with a warning for each, and gives a hint to those that are a category.
func (c *Categories) HintCategories(warnings []problem.Problem, names []string) {
	all := c.All()
	for i, name := range names[:min(len(names), mostHints)] {
		isNamed := func(category string) bool { return strings.EqualFold(category, name) }
		if found := slices.IndexFunc(all, isNamed); found >= 0 {
			warnings[i].Hint = fmt.Sprintf("for the category, write %q", categoryMark+all[found])
		}
	}
}
