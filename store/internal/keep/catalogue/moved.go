package catalogue

import (
	"iter"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/tables"
)

//go:fix inline
const NamesTable = names.Table

//go:fix inline
type Staged = Incoming

//go:fix inline
type Naming = names.Resolver

//go:fix inline
type Resolved = names.Resolved

//go:fix inline
type Speller = names.Speller

//go:fix inline
type Spelling = names.Spelling

//go:fix inline
type Spellings = names.Spellings

//go:fix inline
func Stage(t *db.Tx, table *tables.Table, rows *checked.Rows) (Incoming, error) {
	return Receive(t, table, rows)
}

//go:fix inline
func CountUnstaged(t *db.Tx, table *tables.Table, loads []int64) (int64, error) {
	return CountMissing(t, table, loads)
}

//go:fix inline
func ReadNaming(t *db.Tx) (*names.Resolver, error) { return names.NewResolver(t) }

//go:fix inline
func Register(t *db.Tx, kind string, spellings []string, byHand bool) error {
	return names.Register(t, kind, spellings, byHand)
}

//go:fix inline
func Unseen(t *db.Tx, flavors []string) ([]string, error) { return names.UnseenFlavors(t, flavors) }

//go:fix inline
func Tidy(t *db.Tx, kind string) error { return names.Tidy(t, kind) }

//go:fix inline
func PairSports(t *db.Tx, workouts string) error { return names.PairSports(t, workouts) }

//go:fix inline
func RestateRules(t *db.Tx) error { return names.RestateRules(t) }

//go:fix inline
func Sorted(kind string, all iter.Seq[string]) []string { return names.Sorted(kind, all) }

//go:fix inline
func Sparing(items []string) string { return names.NotIgnored(items) }
