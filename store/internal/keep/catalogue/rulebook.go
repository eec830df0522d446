package catalogue

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/problem"
)

// The kinds of name that differ from the others in some way.
const (
	flavorKind = "flavor"
	typeKind   = "type"
	pageKind   = "page"
	wordKind   = "word"
)

// Kinds lists the kinds of name. Only exclusions take the last.
var Kinds = []string{"kiosk", flavorKind, "runner", typeKind, pageKind, wordKind}

// Rule has a name count as another or, with no CountsAs, leaves it out. A * in Name matches any text.
// Rules apply when a report runs, so they reach past and future rows and change none.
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

// identity is the same for two rules if one takes the place of the other.
func (r Rule) identity() Rule {
	return Rule{r.Kind, keyOf(r.Kind, r.Name), strconv.FormatBool(r.CountsAs == "")}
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

// rulebook holds the rules of each kind that has any.
type rulebook map[string]*ruleset

// ruleset is the rules of one kind. Of those that match a name, the first decides.
type ruleset struct {
	all []*rule
	// plain holds the first rule for each key. patterns are the rest of all.
	plain    map[string]*rule
	patterns []*rule
}

// newRulebook fails with ErrBadOption if aliases lead in a circle.
func newRulebook(rules []Rule) (rulebook, error) {
	book := rulebook{}
	// A name that was never loaded is printed as the first rule to it has it.
	typed := map[[2]string]string{}
	for _, r := range rules {
		if book[r.Kind] == nil {
			book[r.Kind] = &ruleset{plain: map[string]*rule{}}
		}
		book[r.Kind].all = append(book[r.Kind].all, newRule(r))
		target := [2]string{r.Kind, keyOf(r.Kind, r.CountsAs)}
		typed[target] = cmp.Or(typed[target], r.CountsAs)
	}
	for kind, set := range book {
		slices.SortFunc(set.all, precedence)
		for _, r := range set.all {
			if r.isPattern() {
				set.patterns = append(set.patterns, r)
			} else {
				set.plain[r.key] = cmp.Or(set.plain[r.key], r)
			}
		}
		for _, r := range set.all {
			final, err := book.follow(r)
			if err != nil {
				return nil, err
			}
			r.final = typed[[2]string{kind, keyOf(kind, final)}]
		}
	}
	return book, nil
}

// of returns the rules of a kind, with the one that decides first.
func (b rulebook) of(kind string) []*rule {
	if b[kind] == nil {
		return nil
	}
	return b[kind].all
}

// targets returns the names that a kind's aliases end in, by their keys.
func (b rulebook) targets(kind string) map[string]string {
	targets := map[string]string{}
	for _, r := range b.of(kind) {
		targets[keyOf(kind, r.final)] = r.final
	}
	return targets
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
	set := b[kind]
	if set == nil {
		return nil
	}
	if r := set.plain[key]; r != nil {
		return r
	}
	for _, r := range set.patterns {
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
			if slices.ContainsFunc(b.of(r.Kind), func(other *rule) bool { return other.CountsAs == "" && other.matches(key) }) {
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
