// Package names knows what each kiosk, flavor, runner, type and page counts as. It takes the spellings that rows have
// and the rules that users give, and returns for each spelling the name that reports print, or that it is excluded.
// It also knows each name's category. It owns the tables tally_names, name_rules, tally_category_rules and
// tally_category_matches.
//
// Two things make spellings one name. Those that differ only in case or spacing share a key, and a load stores them
// all as the first one that it met (register.go). Beyond that, a rule can count one name as another, or leave it out.
// Rules change no row: they are applied when a report runs. docs/names.md says which rule decides.
//
// Start with Resolver in resolver.go, which reports use, and then rulebook.go. rules.go adds and removes rules.
// categories.go and the category_ files do the same for categories, and select.go reads a selecting flag's values.
package names

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/problem"
)

// Table is the table of spellings, which can be made again from the five.
const Table = "tally_names"

// The kinds of name.
const (
	Kiosk  = "kiosk"
	Flavor = "flavor"
	Runner = "runner"
	Type   = "type"
	Page   = "page"
	// Word is a word or phrase of a page's title. It can only be excluded.
	Word = "word"
)

// Kinds lists the kinds of name. The last is Word.
func Kinds() []string { return append(loadedKinds(), Word) }

// loadedKinds lists the kinds of name that the logs have a column for.
func loadedKinds() []string { return []string{Kiosk, Flavor, Runner, Type, Page} }

// checkKind fails with ErrBadOption unless a kind is one of some.
func checkKind(kind string, kinds []string) error {
	if slices.Contains(kinds, kind) {
		return nil
	}
	cause := fmt.Sprintf("%q is not a kind of name here", kind)
	return problem.BadOption(cause, "the kinds are "+strings.Join(kinds, ", "))
}

// keyOf returns the form by which names of a kind are compared.
func keyOf(kind, name string) string {
	switch kind {
	case Page:
		return name
	case Word:
		return strings.ReplaceAll(cell.LowerCase(cell.Tidy(name)), "’", "'")
	}
	return cell.Key(name)
}

// Sorted returns some names of a kind in the order of their keys, each once.
func Sorted(kind string, names iter.Seq[string]) []string {
	keys := map[string]string{}
	for name := range names {
		keys[name] = keyOf(kind, name)
	}
	return slices.SortedFunc(maps.Keys(keys), func(a, b string) int {
		return cmp.Or(strings.Compare(keys[a], keys[b]), strings.Compare(a, b))
	})
}
