package names

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/problem"
)

// Rules returns the rules, in the order of their making.
func Rules(t *db.Tx) ([]api.Rule, error) {
	return db.All[api.Rule](t, `
		SELECT kind, name, coalesce(counts_as, '') AS countsas
		FROM main.name_rules
		ORDER BY rowid`)
}

// readRulebook returns the stored rules, ready to match.
func readRulebook(t *db.Tx) (rulebook, error) {
	rules, err := Rules(t)
	if err != nil {
		return nil, err
	}
	return newRulebook(rules)
}

// CheckRule fails with ErrBadOption if a rule could not stand, whatever others there are.
func CheckRule(r api.Rule) error {
	kinds := Kinds()
	texts := []string{r.Name}
	if r.CountsAs != "" {
		kinds = loadedKinds()
		texts = append(texts, r.CountsAs)
	}
	if err := checkKind(r.Kind, kinds); err != nil {
		return err
	}
	for _, text := range texts {
		if _, err := cell.Name([]byte(text)); err != nil {
			return problem.BadOption("the name "+err.Error(), "")
		}
	}
	if r.Kind == Word && newIgnored(r.Name).isEmpty() {
		return problem.BadOption(fmt.Sprintf("%q holds no word", r.Name), "")
	}
	return nil
}

// ruleID is the same for two rules if one takes the place of the other. A name may have both an alias and an exclusion.
type ruleID struct {
	kind, key   string
	isExclusion bool
}

func idOf(r api.Rule) ruleID {
	return ruleID{kind: r.Kind, key: keyOf(r.Kind, r.Name), isExclusion: r.CountsAs == ""}
}

// AddRules adds rules. An alias takes the place of any alias of the same name, and an exclusion of any exclusion. It
// warns of the rules that match nothing yet.
func AddRules(t *db.Tx, added []api.Rule) ([]problem.Problem, error) {
	rules, err := Rules(t)
	if err != nil {
		return nil, err
	}
	for _, r := range added {
		r.Name = tidySpaces(r.Kind, r.Name)
		r.CountsAs = tidySpaces(r.Kind, r.CountsAs)
		rules = append(rules, r)
	}
	if err := saveRules(t, withoutReplaced(rules)); err != nil {
		return nil, err
	}
	return warnOfUnmatchedRules(t, added)
}

// tidySpaces spaces a name as a load would. A page's code keeps the spaces within it.
func tidySpaces(kind, name string) string {
	if kind == Page {
		return strings.TrimSpace(name)
	}
	return cell.Tidy(name)
}

// withoutReplaced returns the rules whose place no later one takes.
func withoutReplaced(rules []api.Rule) (kept []api.Rule) {
	last := map[ruleID]int{}
	for i, r := range rules {
		last[idOf(r)] = i
	}
	for i, r := range rules {
		if last[idOf(r)] == i {
			kept = append(kept, r)
		}
	}
	return kept
}

// RemoveRules removes rules, and fails with ErrBadOption if one is not there. An alias is found by its name alone,
// whatever target is given.
func RemoveRules(t *db.Tx, removed []api.Rule) error {
	rules, err := Rules(t)
	if err != nil {
		return err
	}
	stands := map[ruleID]bool{}
	for _, r := range rules {
		stands[idOf(r)] = true
	}
	for _, r := range removed {
		if !stands[idOf(r)] {
			return noSuchRule(r)
		}
		delete(stands, idOf(r))
	}
	kept := slices.DeleteFunc(rules, func(r api.Rule) bool { return !stands[idOf(r)] })
	return saveRules(t, kept)
}

func noSuchRule(r api.Rule) error {
	if r.CountsAs == "" {
		cause := fmt.Sprintf("no rule excludes the %s %q", r.Kind, r.Name)
		return problem.BadOption(cause, "`tally exclude "+r.Kind+"` lists them")
	}
	cause := fmt.Sprintf("the %s %q has no alias", r.Kind, r.Name)
	return problem.BadOption(cause, "`tally alias "+r.Kind+"` lists them")
}

// RestateRules works out again what follows from the rules, which the views read.
func RestateRules(t *db.Tx) error {
	rules, err := Rules(t)
	if err != nil {
		return err
	}
	return saveRules(t, rules)
}

// saveRules stores rules in place of all others. SQL cannot follow aliases or split phrases, so it also stores what
// the views need of that: each rule's precedence and final name, the categories that aliases pass on, and the words and
// pairs that are excluded.
func saveRules(t *db.Tx, rules []api.Rule) error {
	book, err := newRulebook(rules)
	if err != nil {
		return err
	}
	rows := map[api.Rule][]db.Value{}
	for _, set := range book {
		for i, r := range set.all {
			precedence := int64(len(set.all) - i)
			rows[r.Rule] = []db.Value{
				db.Str(r.Kind), db.Str(r.Name), db.StrOrNull(r.CountsAs),
				db.Str(r.key), db.StrOrNull(r.glob()), db.Int(precedence),
				db.StrOrNull(keyOf(r.Kind, r.final)), db.StrOrNull(r.final),
			}
		}
	}
	if err := t.Script([]string{"DELETE FROM name_rules", "DELETE FROM tally_names WHERE kind = 'word'"}); err != nil {
		return err
	}
	const insert = `
		INSERT INTO name_rules (kind, name, counts_as, key, pattern, precedence, final_key, final_name)
		` + db.ValuesList
	_, err = db.BulkEach(t, insert, rules, func(cells []db.Value, r api.Rule) []db.Value {
		return append(cells, rows[r]...)
	})
	if err != nil {
		return err
	}
	if err := restateCategoryRules(t, book); err != nil {
		return err
	}
	return Register(t, Word, newIgnored(book[Word].names()...).texts, false)
}

// warnOfUnmatchedRules warns of each of some stored rules that matches no name in use, and no target of another.
func warnOfUnmatchedRules(t *db.Tx, rules []api.Rule) (warnings []problem.Problem, err error) {
	resolver, err := NewResolver(t)
	if err != nil {
		return nil, err
	}
	byKind := map[string][]string{}
	for _, r := range rules {
		byKind[r.Kind] = append(byKind[r.Kind], r.Name)
	}
	for _, kind := range Kinds() {
		if len(byKind[kind]) == 0 {
			continue
		}
		more, err := resolver.WarnUnmatched(kind, byKind[kind])
		if err != nil {
			return nil, err
		}
		warnings = append(warnings, more...)
	}
	return warnings, nil
}
