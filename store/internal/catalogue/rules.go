package catalogue

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/problem"
)

// rulesFormat is the first database format that has rules.
const rulesFormat = 7

// Rules returns the rules, in the order of their making.
func Rules(t *db.Tx) (rules []Rule, err error) {
	if t.Format < rulesFormat {
		return nil, nil
	}
	err = t.Scan("SELECT kind, name, counts_as FROM name_rules ORDER BY rowid", nil, func(r db.Row) bool {
		rules = append(rules, Rule{r.Text(0), r.Text(1), r.Text(2)})
		return true
	})
	return rules, err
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
func AddRules(t *db.Tx, added []Rule) (warnings []problem.Problem, err error) {
	rules, err := Rules(t)
	if err != nil {
		return nil, err
	}
	for _, r := range added {
		r.Name, r.CountsAs = tidy(r.Kind, r.Name), tidy(r.Kind, r.CountsAs)
		fresh := newRule(r)
		rules = append(slices.DeleteFunc(rules, func(old Rule) bool { return old.Kind == r.Kind && newRule(old).isSame(fresh) }), r)
	}
	if err := saveRules(t, rules); err != nil {
		return nil, err
	}
	for _, r := range added {
		warning, err := warnUnmatched(t, newRule(r), rules)
		if err != nil {
			return nil, err
		}
		warnings = append(warnings, warning...)
	}
	return warnings, nil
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
	for _, r := range removed {
		i := slices.IndexFunc(rules, func(old Rule) bool { return newRule(old).isSame(newRule(r)) })
		if i < 0 && r.CountsAs == "" {
			return problem.BadOption(fmt.Sprintf("no rule excludes the %s %q", r.Kind, r.Name), "`tally exclude "+r.Kind+"` lists them")
		}
		if i < 0 {
			return problem.BadOption(fmt.Sprintf("the %s %q has no alias", r.Kind, r.Name), "`tally alias "+r.Kind+"` lists them")
		}
		rules = slices.Delete(rules, i, i+1)
	}
	return saveRules(t, rules)
}

func saveRules(t *db.Tx, rules []Rule) error {
	book, err := newRulebook(rules)
	if err != nil {
		return err
	}
	if err := t.Exec("DELETE FROM name_rules"); err != nil {
		return err
	}
	_, err = db.BulkEach(t, "INSERT INTO name_rules "+db.Rows, rules, func(row []db.Value, r Rule) []db.Value {
		place := slices.IndexFunc(book[r.Kind], func(ready *rule) bool { return ready.Rule == r })
		ready := book[r.Kind][place]
		return append(row, db.Str(r.Kind), db.Str(r.Name), db.StrOrNull(r.CountsAs), db.Str(ready.key), db.StrOrNull(ready.glob()),
			db.Int(int64(len(book[r.Kind])-place)), db.StrOrNull(keyOf(r.Kind, ready.final)), db.StrOrNull(ready.final))
	})
	if err != nil {
		return err
	}
	if err := CatchUp(t); err != nil {
		return err
	}
	if err := t.Exec("DELETE FROM ruled_names"); err != nil {
		return err
	}
	return book.apply(t)
}

// apply fills ruled_names, or its twin. Triggers do the same for each name that comes later.
func (b rulebook) apply(t *db.Tx) error {
	var rows [][]db.Value
	for kind, rules := range b {
		if kind == wordKind {
			for _, text := range ignoredBy(rules).texts {
				rows = append(rows, ruledRow(kind, text, ""))
			}
			continue
		}
		err := eachSpelling(t, kind, func(name, key string) {
			if r := b.deciding(kind, key); r != nil {
				rows = append(rows, ruledRow(kind, name, r.final))
			}
		})
		if err != nil {
			return err
		}
	}
	_, err := db.BulkEach(t, "INSERT INTO ruled_names "+db.Rows+" ON CONFLICT DO NOTHING", rows, func(row, ruled []db.Value) []db.Value { return append(row, ruled...) })
	return err
}

func ruledRow(kind, name, final string) []db.Value {
	return []db.Value{db.Str(kind), db.Str(name), db.StrOrNull(keyOf(kind, final)), db.StrOrNull(final)}
}

// eachSpelling passes on the spellings in use of a kind, or the codes of the pages that are visited or catalogued.
func eachSpelling(t *db.Tx, kind string, use func(name, key string)) error {
	query := "SELECT name FROM names WHERE kind = '" + kind + "'"
	if kind == pageKind {
		query = "SELECT page_code FROM (" + viewsByPage + ") UNION SELECT page_code FROM pages"
	}
	return t.Scan(query, nil, func(r db.Row) bool {
		use(r.Text(0), keyOf(kind, r.Text(0)))
		return true
	})
}

func warnUnmatched(t *db.Tx, r *rule, rules []Rule) ([]problem.Problem, error) {
	if r.Kind == wordKind {
		return WarnUnmatchedWords(t, "main.page_bigrams", []string{r.Name})
	}
	matched := slices.ContainsFunc(rules, func(other Rule) bool {
		return other != r.Rule && other.Kind == r.Kind && other.CountsAs != "" && r.matches(keyOf(r.Kind, other.CountsAs))
	})
	var all []string
	err := eachSpelling(t, r.Kind, func(name, key string) { all, matched = append(all, name), matched || r.matches(key) })
	if matched || err != nil {
		return nil, err
	}
	warning := problem.Problem{Cause: fmt.Sprintf("%q matches no %s yet", r.Name, r.Kind)}
	if len(all) > 0 && !r.isPattern() {
		warning.Hint = fmt.Sprintf("the nearest is %q", Nearest([]string{r.Name}, all)[0])
	}
	return []problem.Problem{warning}, nil
}
