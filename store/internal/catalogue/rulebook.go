package catalogue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/problem"
)

// The kinds that rules have besides those of the names table.
const (
	pageKind = "page"
	wordKind = "word"
)

// Kinds lists the kinds of name. Only exclusions take the last.
var Kinds = []string{"kiosk", "flavor", "runner", "type", pageKind, wordKind}

// Rule is an alias or, with no CountsAs, an exclusion.
type Rule struct{ Kind, Name, CountsAs string }

// keyOf returns the form by which names of a kind are compared.
func keyOf(kind, name string) string {
	switch kind {
	case pageKind:
		return name
	case wordKind:
		return strings.ReplaceAll(cell.Word(cell.Tidy(name)), "’", "'")
	}
	return cell.Key(name)
}

// rule is a Rule, ready to match.
type rule struct {
	Rule
	key string
	// parts are the texts between the stars of a pattern. A plain name has one.
	parts []string
	// final is the name that the chain of aliases ends in, or "" if it ends in an exclusion.
	final string
}

func newRule(r Rule) *rule {
	key := keyOf(r.Kind, r.Name)
	return &rule{Rule: r, key: key, parts: strings.Split(key, "*")}
}

func (r *rule) isPattern() bool { return len(r.parts) > 1 }

func (r *rule) isSame(other *rule) bool {
	return r.Kind == other.Kind && r.key == other.key && (r.CountsAs == "") == (other.CountsAs == "")
}

func (r *rule) matches(key string) bool {
	if !r.isPattern() {
		return key == r.key
	}
	last := len(r.parts) - 1
	rest, ok := strings.CutPrefix(key, r.parts[0])
	for i := 1; i < last && ok; i++ {
		_, rest, ok = strings.Cut(rest, r.parts[i])
	}
	return ok && strings.HasSuffix(rest, r.parts[last])
}

// glob returns a pattern for SQL's GLOB, or "" for a plain name.
func (r *rule) glob() string {
	if !r.isPattern() {
		return ""
	}
	return strings.NewReplacer("[", "[[]", "?", "[?]").Replace(r.key)
}

// rulebook holds the rules of each kind. Of those that match a name, the first decides.
type rulebook map[string][]*rule

// newRulebook fails with ErrBadOption if aliases lead in a circle.
func newRulebook(rules []Rule) (rulebook, error) {
	book := rulebook{}
	// A name that was never loaded is printed as the first rule to it has it.
	typed := map[[2]string]string{}
	for _, r := range rules {
		book[r.Kind] = append(book[r.Kind], newRule(r))
		target := [2]string{r.Kind, keyOf(r.Kind, r.CountsAs)}
		typed[target] = cmp.Or(typed[target], r.CountsAs)
	}
	for kind, list := range book {
		slices.SortFunc(list, precedence)
		for _, r := range list {
			final, err := book.follow(r)
			if err != nil {
				return nil, err
			}
			r.final = typed[[2]string{kind, keyOf(kind, final)}]
		}
	}
	return book, nil
}

// precedence puts a plain name before a pattern, a longer pattern before a shorter, and an exclusion before an alias.
func precedence(a, b *rule) int {
	return cmp.Or(
		cmp.Compare(min(len(a.parts), 2), min(len(b.parts), 2)),
		cmp.Compare(utf8.RuneCountInString(b.key), utf8.RuneCountInString(a.key)),
		cmp.Compare(min(len(a.CountsAs), 1), min(len(b.CountsAs), 1)),
		strings.Compare(a.key, b.key))
}

// deciding returns the rule that decides what becomes of a name, or nil.
func (b rulebook) deciding(kind, key string) *rule {
	for _, r := range b[kind] {
		if r.matches(key) {
			return r
		}
	}
	return nil
}

// follow returns the name that a rule leads to, or "".
func (b rulebook) follow(r *rule) (string, error) {
	chain := []string{r.Name}
	for r.CountsAs != "" {
		chain = append(chain, r.CountsAs)
		key := keyOf(r.Kind, r.CountsAs)
		next := b.deciding(r.Kind, key)
		switch {
		case next == nil:
			return r.CountsAs, nil
		case next.isPattern() && keyOf(r.Kind, next.CountsAs) == key:
			// A pattern that matches its own target leaves it as it is, to be excluded or not.
			if slices.ContainsFunc(b[r.Kind], func(other *rule) bool { return other.CountsAs == "" && other.matches(key) }) {
				return "", nil
			}
			return r.CountsAs, nil
		case slices.ContainsFunc(chain[1:len(chain)-1], func(name string) bool { return keyOf(r.Kind, name) == key }):
			return "", problem.BadOption(
				fmt.Sprintf("the aliases would lead in a circle: %s", strings.Join(chain[:len(chain)-1], " → ")),
				"`tally alias "+r.Kind+"` lists them, and --remove takes one back")
		}
		r = next
	}
	return "", nil
}
