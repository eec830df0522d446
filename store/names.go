package store

import (
	"context"
	"slices"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/db"
)

// Kinds lists the kinds of name. The last, word, can only be excluded.
func Kinds() []string { return slices.Clone(catalogue.Kinds) }

// Rule has a name count as another or, with no CountsAs, leaves it out. A * in Name matches any text.
// Rules apply when a report runs, so they reach past and future rows and change none.
type Rule struct{ Kind, Name, CountsAs string }

// AddRules adds rules, each in place of any of its sort for the same name. It warns of
// those that match nothing yet, and fails with ErrBadOption if aliases would lead in a circle.
func (s *Store) AddRules(ctx context.Context, rules ...Rule) (warnings []Problem, err error) {
	err = s.changeRules(ctx, rules, func(t *db.Tx, rules []catalogue.Rule) error {
		found, err := catalogue.AddRules(t, rules)
		warnings = problems(found)
		return err
	})
	return warnings, err
}

// RemoveRules takes rules back. For an alias, CountsAs may be anything but empty.
func (s *Store) RemoveRules(ctx context.Context, rules ...Rule) error {
	return s.changeRules(ctx, rules, catalogue.RemoveRules)
}

func (s *Store) changeRules(ctx context.Context, rules []Rule, change func(*db.Tx, []catalogue.Rule) error) error {
	inner := each(rules, func(r Rule) catalogue.Rule { return catalogue.Rule(r) })
	for _, r := range inner {
		if err := r.Check(); err != nil {
			return exported(err)
		}
	}
	return exported(s.db.Write(ctx, db.Existing, func(t *db.Tx) error { return change(t, inner) }))
}

// Rules returns the rules, in the order of their making.
func (r *Reader) Rules() ([]Rule, error) {
	rules, err := catalogue.Rules(r.tx)
	return each(rules, func(r catalogue.Rule) Rule { return Rule(r) }), r.trusted(err)
}

// Name is a kiosk, flavor, runner, type or page that was loaded.
type Name struct {
	Name string
	// Rows counts the sales, workouts or visits that have it.
	Rows int64
	// CountsAs is empty unless an alias makes it another name.
	CountsAs string
	Excluded bool
	// Similar is a likely other spelling of it, if any.
	Similar string
}

// Names returns the names of a kind, in order.
func (r *Reader) Names(kind string) ([]Name, error) {
	naming, err := catalogue.ReadNaming(r.tx)
	if err != nil {
		return nil, r.trusted(err)
	}
	names, err := naming.Names(r.tx, kind)
	catalogue.FindSimilar(kind, names)
	return each(names, func(n catalogue.Name) Name { return Name(n) }), r.trusted(err)
}
