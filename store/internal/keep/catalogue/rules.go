package catalogue

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/problem"
)

// Rules returns the rules, in the order of their making.
func Rules(t *db.Tx) ([]Rule, error) {
	return db.All[Rule](t, "SELECT kind, name, coalesce(counts_as, '') AS countsas FROM main.name_rules ORDER BY rowid")
}

func readRules(t *db.Tx) (rulebook, error) {
	rules, err := Rules(t)
	if err != nil {
		return nil, err
	}
	return newRulebook(rules)
}

// checkKind fails with ErrBadOption unless a kind is one of some.
func checkKind(kind string, kinds []string) error {
	if slices.Contains(kinds, kind) {
		return nil
	}
	return problem.BadOption(fmt.Sprintf("%q is not a kind of name here", kind), "the kinds are "+strings.Join(kinds, ", "))
}

// Check fails with ErrBadOption if the rule could not stand, whatever others there are.
func (r Rule) Check() error {
	kinds, texts := Kinds, []string{r.Name}
	if r.CountsAs != "" {
		kinds, texts = Kinds[:len(Kinds)-1], append(texts, r.CountsAs)
	}
	if err := checkKind(r.Kind, kinds); err != nil {
		return err
	}
	for _, text := range texts {
		if _, err := cell.Name([]byte(text)); err != nil {
			return problem.BadOption("the name "+err.Error(), "")
		}
	}
	if r.Kind == wordKind && newIgnored(r.Name).isEmpty() {
		return problem.BadOption(fmt.Sprintf("%q holds no word", r.Name), "")
	}
	return nil
}

// AddRules adds rules, each in place of any other for its name. It warns of those that match nothing yet.
func AddRules(t *db.Tx, added []Rule) ([]problem.Problem, error) {
	rules, err := Rules(t)
	if err != nil {
		return nil, err
	}
	for _, r := range added {
		rules = append(rules, Rule{r.Kind, tidy(r.Kind, r.Name), tidy(r.Kind, r.CountsAs)})
	}
	latest := map[Rule]int{}
	for i, r := range rules {
		latest[r.identity()] = i
	}
	var kept []Rule
	for _, i := range slices.Sorted(maps.Values(latest)) {
		kept = append(kept, rules[i])
	}
	if err := saveRules(t, kept); err != nil {
		return nil, err
	}
	return warnUnmatched(t, added)
}

func tidy(kind, name string) string {
	if kind == pageKind {
		return strings.TrimSpace(name)
	}
	return cell.Tidy(name)
}

// RemoveRules takes rules back. Of an alias, only its kind and name need be right.
func RemoveRules(t *db.Tx, removed []Rule) error {
	rules, err := Rules(t)
	if err != nil {
		return err
	}
	stands := map[Rule]bool{}
	for _, r := range rules {
		stands[r.identity()] = true
	}
	for _, r := range removed {
		switch {
		case stands[r.identity()]:
			stands[r.identity()] = false
		case r.CountsAs == "":
			return problem.BadOption(fmt.Sprintf("no rule excludes the %s %q", r.Kind, r.Name), "`tally exclude "+r.Kind+"` lists them")
		default:
			return problem.BadOption(fmt.Sprintf("the %s %q has no alias", r.Kind, r.Name), "`tally alias "+r.Kind+"` lists them")
		}
	}
	return saveRules(t, slices.DeleteFunc(rules, func(r Rule) bool { return !stands[r.identity()] }))
}

// RestateRules works out again what follows from the rules, which the views read.
func RestateRules(t *db.Tx) error { return RemoveRules(t, nil) }

func saveRules(t *db.Tx, rules []Rule) error {
	book, err := newRulebook(rules)
	if err != nil {
		return err
	}
	if err := t.Script([]string{"DELETE FROM name_rules", "DELETE FROM tally_names WHERE kind = 'word'"}); err != nil {
		return err
	}
	stated := map[Rule][]db.Value{}
	for _, set := range book {
		for place, r := range set.all {
			stated[r.Rule] = []db.Value{
				db.Str(r.Kind), db.Str(r.Name), db.StrOrNull(r.CountsAs), db.Str(r.key), db.StrOrNull(r.glob()),
				db.Int(int64(len(set.all) - place)), db.StrOrNull(keyOf(r.Kind, r.final)), db.StrOrNull(r.final),
			}
		}
	}
	if _, err := db.BulkEach(t, "INSERT INTO name_rules "+db.Rows, rules, func(row []db.Value, r Rule) []db.Value { return append(row, stated[r]...) }); err != nil {
		return err
	}
	return Register(t, wordKind, ignoredBy(book.of(wordKind)).texts, false)
}

// warnUnmatched warns of each of some rules that matches no name in use, and no target of another.
func warnUnmatched(t *db.Tx, added []Rule) (warnings []problem.Problem, err error) {
	naming, err := ReadNaming(t)
	if err != nil {
		return nil, err
	}
	for _, kind := range Kinds {
		var names []string
		for _, r := range added {
			if r.Kind == kind {
				names = append(names, r.Name)
			}
		}
		if names == nil {
			continue
		}
		more, err := naming.WarnUnmatched(kind, names)
		if err != nil {
			return nil, err
		}
		warnings = append(warnings, more...)
	}
	return warnings, nil
}

// WarnUnmatched warns of each name or pattern of a kind that matches nothing.
func (n *Naming) WarnUnmatched(kind string, names []string) ([]problem.Problem, error) {
	if kind == wordKind {
		return warnUnmatchedWords(n.tx, names)
	}
	s, err := n.Of(kind)
	if err != nil {
		return nil, err
	}
	// users holds, for each key that is in use, the key of a rule that has it only as its target.
	users := map[string]string{}
	for _, r := range n.rules.of(kind) {
		users[keyOf(kind, r.CountsAs)] = r.key
	}
	delete(users, "")
	for key := range s.printed {
		users[key] = ""
	}
	keys := slices.Collect(maps.Keys(users))
	var plain, patterns []problem.Problem
	var unknown []string
	for _, name := range names {
		r, warning := newRule(Rule{Kind: kind, Name: name}), problem.Problem{Cause: fmt.Sprintf("%q matches no %s yet", name, kind)}
		_, isUsed := users[r.key]
		switch {
		case !r.isPattern() && !isUsed:
			plain, unknown = append(plain, warning), append(unknown, name)
		case r.isPattern() && !slices.ContainsFunc(keys, func(key string) bool { return r.matches(key) && users[key] != r.key }):
			patterns = append(patterns, warning)
		}
	}
	s.HintNearest(plain, unknown)
	return append(plain, patterns...), nil
}
