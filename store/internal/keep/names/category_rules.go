package names

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/problem"
)

// MatchesTable holds what follows from the rules for categories, and so can be made again.
const MatchesTable = "tally_category_matches"

// CategoryRules returns the rules for categories, in the order of their making.
func CategoryRules(t *db.Tx) ([]api.CategoryRule, error) {
	return db.All[api.CategoryRule](t, "SELECT kind, name, category FROM main.tally_category_rules ORDER BY rowid")
}

// CheckCategoryRule fails with ErrBadOption if a rule could not stand.
func CheckCategoryRule(r api.CategoryRule) error {
	if err := checkKind(r.Kind, loadedKinds()); err != nil {
		return err
	}
	if _, err := cell.Name([]byte(r.Name)); err != nil {
		return problem.BadOption("the name "+err.Error(), "")
	}
	if _, err := cell.Name([]byte(bareCategory(r.Category))); err != nil {
		return problem.BadOption("the category "+err.Error(), "")
	}
	if strings.Contains(r.Category, "*") {
		cause := fmt.Sprintf("the category %q is a pattern", r.Category)
		return problem.BadOption(cause, "the category comes first, and then its names")
	}
	return nil
}

// bareCategory returns a category as it is stored: tidy, and without the mark that a selection gives it.
func bareCategory(typed string) string {
	return SpellCategory(strings.TrimPrefix(strings.TrimSpace(typed), categoryMark))
}

// categoryRuleID stands for the name or the pattern that a rule is for.
type categoryRuleID struct {
	kind, key string
	isPattern bool
}

func categoryRuleIDOf(r api.CategoryRule) categoryRuleID {
	named := newRule(api.Rule{Kind: r.Kind, Name: r.Name})
	return categoryRuleID{kind: r.Kind, key: named.key, isPattern: named.isPattern()}
}

// afterAliases returns an id that is the same for all the names that count as one.
func (id categoryRuleID) afterAliases(aliases rulebook) categoryRuleID {
	if final := aliases[id.kind].finalKey(id.key); final != "" && !id.isPattern {
		id.key = final
	}
	return id
}

// AddCategoryRules adds rules, each in place of any for the same name or its aliases. It warns of those that match
// nothing yet.
func AddCategoryRules(t *db.Tx, added []api.CategoryRule) ([]problem.Problem, error) {
	rules, err := CategoryRules(t)
	if err != nil {
		return nil, err
	}
	aliases, err := readRulebook(t)
	if err != nil {
		return nil, err
	}
	// These hold the last added rule for each name as it was typed, and for each name as it counts.
	lastTyped := map[categoryRuleID]int{}
	lastCategory := map[categoryRuleID]string{}
	var named []api.Rule
	for _, r := range added {
		r.Name = tidySpaces(r.Kind, r.Name)
		r.Category = bareCategory(r.Category)
		lastTyped[categoryRuleIDOf(r)] = len(rules)
		lastCategory[categoryRuleIDOf(r).afterAliases(aliases)] = cell.Key(r.Category)
		rules = append(rules, r)
		named = append(named, api.Rule{Kind: r.Kind, Name: r.Name})
	}
	var kept []api.CategoryRule
	for i, r := range rules {
		id := categoryRuleIDOf(r)
		category, isRuledAgain := lastCategory[id.afterAliases(aliases)]
		isContradicted := isRuledAgain && category != cell.Key(r.Category)
		isRepeated := lastTyped[id] > i
		if !isContradicted && !isRepeated {
			kept = append(kept, r)
		}
	}
	if err := saveCategoryRules(t, kept, aliases); err != nil {
		return nil, err
	}
	return warnOfUnmatchedRules(t, named)
}

// RemoveCategoryRules removes the rules for some patterns of a kind, or for some names and their aliases. It fails with
// ErrBadOption if there is none for one of them.
func RemoveCategoryRules(t *db.Tx, kind string, names []string) error {
	if err := checkKind(kind, loadedKinds()); err != nil {
		return err
	}
	rules, err := CategoryRules(t)
	if err != nil {
		return err
	}
	aliases, err := readRulebook(t)
	if err != nil {
		return err
	}
	idOf := func(r api.CategoryRule) categoryRuleID { return categoryRuleIDOf(r).afterAliases(aliases) }
	stands := map[categoryRuleID]bool{}
	for _, r := range rules {
		stands[idOf(r)] = true
	}
	removed := map[categoryRuleID]bool{}
	for _, name := range names {
		id := idOf(api.CategoryRule{Kind: kind, Name: name})
		if !stands[id] {
			return noSuchCategoryRule(kind, name)
		}
		removed[id] = true
	}
	kept := slices.DeleteFunc(rules, func(r api.CategoryRule) bool { return removed[idOf(r)] })
	return saveCategoryRules(t, kept, aliases)
}

func noSuchCategoryRule(kind, name string) error {
	cause := fmt.Sprintf("no rule for a category names the %s %q", kind, name)
	hint := "`tally category " + kind + "` lists them; for a name to have none, put it in " + api.OtherCategory
	return problem.BadOption(cause, hint)
}

// restateCategoryRules works out again what follows from the rules for categories, under some aliases.
func restateCategoryRules(t *db.Tx, aliases rulebook) error {
	rules, err := CategoryRules(t)
	if err != nil {
		return err
	}
	return saveCategoryRules(t, rules, aliases)
}

// saveCategoryRules stores rules in place of all others, with the matches that the view name_categories reads.
func saveCategoryRules(t *db.Tx, rules []api.CategoryRule, aliases rulebook) error {
	if err := t.Script([]string{"DELETE FROM tally_category_rules", "DELETE FROM tally_category_matches"}); err != nil {
		return err
	}
	const insert = "INSERT INTO tally_category_rules (kind, name, category) " + db.ValuesList
	_, err := db.BulkEach(t, insert, rules, func(cells []db.Value, r api.CategoryRule) []db.Value {
		return append(cells, db.Str(r.Kind), db.Str(r.Name), db.Str(r.Category))
	})
	if err != nil {
		return err
	}
	for _, kind := range loadedKinds() {
		if err := saveMatches(t, kind, newCategoryMatches(kind, rules, aliases[kind])); err != nil {
			return err
		}
	}
	return nil
}

// saveMatches stores the matches of a kind, in the order in which they decide.
func saveMatches(t *db.Tx, kind string, matches categoryMatches) error {
	var rows [][]db.Value
	add := func(key, glob, category string) {
		row := []db.Value{db.Str(kind), db.Str(key), db.StrOrNull(glob), db.Str(category), db.Str(cell.Key(category))}
		rows = append(rows, row)
	}
	for _, key := range slices.Sorted(maps.Keys(matches.plain)) {
		add(key, "", matches.plain[key])
	}
	for _, p := range matches.patterns {
		add(p.key, p.glob(), p.category)
	}
	const insert = "INSERT INTO tally_category_matches (kind, key, pattern, category, category_key) " + db.ValuesList
	_, err := db.BulkEach(t, insert, rows, func(cells, row []db.Value) []db.Value { return append(cells, row...) })
	return err
}
