package names

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/problem"
)

// Resolver says what each spelling counts as, in a transaction that changes no name. It is right after any edit.
type Resolver struct {
	// Totals is where it finds the spellings that rows have. Its caller may sum with it too.
	Totals *totals.Snapshot

	tx    *db.Tx
	rules rulebook
	// These hold what has been asked for of each kind.
	spellings  map[string]*Spellings
	categories map[string]*Categories
}

// NewResolver reads the rules. It reads the spellings of a kind when they are first needed.
func NewResolver(t *db.Tx) (*Resolver, error) {
	book, err := readRulebook(t)
	if err != nil {
		return nil, err
	}
	return &Resolver{
		Totals:     totals.NewSnapshot(t),
		tx:         t,
		rules:      book,
		spellings:  map[string]*Spellings{},
		categories: map[string]*Categories{},
	}, nil
}

// HasRules reports whether a kind has any rule.
func (r *Resolver) HasRules(kind string) bool { return len(r.rules[kind].all) > 0 }

// Spellings returns those of a kind that rows have, or that its catalogue lists. The kind must not be Word.
func (r *Resolver) Spellings(kind string) (*Spellings, error) {
	if s, known := r.spellings[kind]; known {
		return s, nil
	}
	found, err := findSpellings(r.tx, r.Totals, kind)
	if err != nil {
		return nil, err
	}
	s := newSpellings(kind, found, r.rules[kind])
	r.spellings[kind] = s
	return s, nil
}

// Excluded returns the Spellings of a kind that a rule leaves out, sorted by their bytes. The caller must not change
// them.
func (r *Resolver) Excluded(kind string) ([]string, error) {
	if !r.HasRules(kind) {
		return nil, nil
	}
	s, err := r.Spellings(kind)
	if err != nil {
		return nil, err
	}
	return s.excluded, nil
}

// Categories returns those of the names of a kind, which must not be Word.
func (r *Resolver) Categories(kind string) (*Categories, error) {
	if c, known := r.categories[kind]; known {
		return c, nil
	}
	s, err := r.Spellings(kind)
	if err != nil {
		return nil, err
	}
	c, err := readCategories(r.tx, s)
	if err != nil {
		return nil, err
	}
	r.categories[kind] = c
	return c, nil
}

// Resolved is what a name that the user gave counts as.
type Resolved struct {
	// Name is as it is printed.
	Name string
	// Known is set if it was loaded, or is the target of an alias.
	Known bool
	// Excluded is set if a rule leaves it out.
	Excluded bool
}

// Resolve returns what each of some names counts as. A sport that was loaded only under another spelling counts as
// that.
func (r *Resolver) Resolve(kind string, names []string) (resolved []Resolved, err error) {
	s, err := r.Spellings(kind)
	if err != nil {
		return nil, err
	}
	targets := r.rules[kind].finals
	// printedAs returns "" for a name that is not known.
	printedAs := func(name string) string {
		key := keyOf(kind, name)
		return cmp.Or(s.printed[key], targets[key])
	}
	for _, name := range names {
		countsAs := s.applyRules(name, keyOf(kind, name))
		if kind == Type && countsAs != "" && printedAs(countsAs) == "" {
			countsAs = s.CountsAs(mostUsedForSport(s.All, name))
		}
		printed := printedAs(countsAs)
		resolved = append(resolved, Resolved{
			Name:     cmp.Or(printed, name),
			Known:    printed != "",
			Excluded: countsAs == "" && name != "",
		})
	}
	return resolved, nil
}

// Names returns the names of a kind as they are printed, in order. It fails with ErrBadOption if no log has that kind.
func (r *Resolver) Names(kind string) ([]api.Name, error) {
	if err := checkKind(kind, loadedKinds()); err != nil {
		return nil, err
	}
	s, err := r.Spellings(kind)
	if err != nil {
		return nil, err
	}
	categories, err := r.Categories(kind)
	if err != nil {
		return nil, err
	}
	names := s.names()
	for i := range names {
		names[i].Category = categories.Of(s.CountsAs(names[i].Name))
	}
	findSimilar(kind, names)
	return names, nil
}

// NotIgnored is like the function NotIgnored, but also leaves out the words that the rules exclude.
func (r *Resolver) NotIgnored(items []string) string {
	return NotIgnored(slices.Concat(items, r.rules[Word].names()))
}

// WarnUnmatched warns of each name or pattern of a kind that matches nothing.
func (r *Resolver) WarnUnmatched(kind string, names []string) ([]problem.Problem, error) {
	if kind == Word {
		return warnOfUnmatchedWords(r.tx, names)
	}
	s, err := r.Spellings(kind)
	if err != nil {
		return nil, err
	}
	return warnOfUnmatchedNames(s, names), nil
}
