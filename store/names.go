package store

import (
	"context"
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
)

type (
	// Rule has a name count as another or, with no CountsAs, leaves it out.
	Rule = catalogue.Rule
	// Name is a kiosk, flavor, runner, type or page that was loaded.
	Name = catalogue.Name
)

// Kinds lists the kinds of name. The last, word, can only be excluded.
func Kinds() []string { return slices.Clone(catalogue.Kinds) }

// AddRules adds rules, each in place of any of its sort for the same name. It warns of
// those that match nothing yet, and fails with ErrBadOption if aliases would lead in a circle.
func (s *Store) AddRules(ctx context.Context, rules ...Rule) (warnings []Problem, err error) {
	err = s.changeRules(ctx, rules, func(t *db.Tx) error {
		warnings, err = catalogue.AddRules(t, rules)
		return err
	})
	return warnings, err
}

// RemoveRules takes rules back. For an alias, CountsAs may be anything but empty.
func (s *Store) RemoveRules(ctx context.Context, rules ...Rule) error {
	return s.changeRules(ctx, rules, func(t *db.Tx) error { return catalogue.RemoveRules(t, rules) })
}

func (s *Store) changeRules(ctx context.Context, rules []Rule, change func(*db.Tx) error) error {
	for _, r := range rules {
		if err := r.Check(); err != nil {
			return err
		}
	}
	return s.db.Write(ctx, db.Existing, change)
}

// Rules returns the rules, in the order of their making.
func (r *Reader) Rules() ([]Rule, error) {
	rules, err := catalogue.Rules(r.tx)
	return rules, r.tx.Trusted(err)
}

// Names returns the names of a kind, in order.
func (r *Reader) Names(kind string) (names []Name, err error) {
	naming, err := catalogue.ReadNaming(r.tx)
	if err == nil {
		names, err = naming.Names(kind)
	}
	return names, r.tx.Trusted(err)
}
