package store

import (
	"context"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/load"
)

type (
	// Rule is an alias, which counts a name as another, or an exclusion, which leaves a name out.
	Rule = api.Rule
	// CategoryRule puts a name in a category.
	CategoryRule = api.CategoryRule
	// Name is a kiosk, flavor, runner, type or page that was loaded.
	Name = api.Name
	// Doubles are the workouts that two exports have both stored, under names that an alias has since joined.
	Doubles = api.Doubles
)

// OtherCategory is the category that a Selection takes a name to be in, if it has none.
const OtherCategory = api.OtherCategory

// Kinds lists the kinds of name. The last, word, can only be excluded.
func Kinds() []string { return names.Kinds() }

// AddRules adds rules, each in place of any of its sort for the same name. It warns of those that match nothing yet,
// and fails with ErrBadOption if a rule is malformed or aliases would lead in a circle.
func (s *Store) AddRules(ctx context.Context, rules ...Rule) (warnings []Problem, err error) {
	if err := checkRules(rules); err != nil {
		return nil, err
	}
	err = s.db.Write(ctx, db.Existing, func(t *db.Tx) error {
		warnings, err = names.AddRules(t, rules)
		return err
	})
	return warnings, err
}

// RemoveRules removes rules, and fails with ErrBadOption if one is not there. For an alias, CountsAs may be anything
// but empty.
func (s *Store) RemoveRules(ctx context.Context, rules ...Rule) error {
	if err := checkRules(rules); err != nil {
		return err
	}
	return s.db.Write(ctx, db.Existing, func(t *db.Tx) error { return names.RemoveRules(t, rules) })
}

func checkRules(rules []Rule) error {
	for _, r := range rules {
		if err := names.CheckRule(r); err != nil {
			return err
		}
	}
	return nil
}

// Rules returns the rules, in the order of their making.
func (r *Reader) Rules() ([]Rule, error) {
	rules, err := names.Rules(r.tx)
	return rules, r.tx.Trusted(err)
}

// Doubles returns the workouts that were stored twice before an alias joined other names to a runner or a type. For a
// name of any other kind it returns none.
func (r *Reader) Doubles(kind, name string) ([]Doubles, error) {
	doubles, err := load.Doubles(r.tx, kind, name)
	return doubles, r.tx.Trusted(err)
}

// AddCategoryRules puts names in categories. Each rule takes the place of any for the same name or its aliases. It
// warns of those that match nothing yet, and fails with ErrBadOption if one is malformed.
func (s *Store) AddCategoryRules(ctx context.Context, rules ...CategoryRule) (warnings []Problem, err error) {
	for _, r := range rules {
		if err := names.CheckCategoryRule(r); err != nil {
			return nil, err
		}
	}
	err = s.db.Write(ctx, db.Existing, func(t *db.Tx) error {
		warnings, err = names.AddCategoryRules(t, rules)
		return err
	})
	return warnings, err
}

// RemoveCategoryRules removes the rules for some names or patterns of a kind. It removes none, and fails with
// ErrBadOption, if one of them has no rule.
func (s *Store) RemoveCategoryRules(ctx context.Context, kind string, namesOrPatterns ...string) error {
	return s.db.Write(ctx, db.Existing, func(t *db.Tx) error {
		return names.RemoveCategoryRules(t, kind, namesOrPatterns)
	})
}

// CategoryRules returns the rules for categories, in the order of their making.
func (r *Reader) CategoryRules() ([]CategoryRule, error) {
	rules, err := names.CategoryRules(r.tx)
	return rules, r.tx.Trusted(err)
}

// Names returns the names of a kind, in order. The kind is any of Kinds but the last.
func (r *Reader) Names(kind string) ([]Name, error) {
	resolver, err := names.NewResolver(r.tx)
	if err != nil {
		return nil, r.tx.Trusted(err)
	}
	all, err := resolver.Names(kind)
	return all, r.tx.Trusted(err)
}
