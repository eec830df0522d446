// Package upgrade brings a database from an earlier format to the latest. It takes a write's transaction, and leaves it
// with the latest schema and totals that can be trusted. What it does to a user's own additions is passed on as
// warnings. For how a file that was loaded in an earlier format is recognised, see upgraded.go and unrevised.go in
// package load.
//
// Start with Run. The SQL of each step is in package migrations.
package upgrade

import (
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/keep/upkeep"
)

// These are the formats that brought something which an earlier file must be given.
const (
	// formatOfTotals is the first whose totals the latest format can use as they are.
	formatOfTotals = 9
	// formatOfSports is the first in which the spellings of a sport get aliases.
	formatOfSports = 9
	// formatOfFractions is the first in which scoops may have a fraction.
	formatOfFractions = 10
	// formatOfGroups is the first that keeps orders and bests beside the totals.
	formatOfGroups = 10
)

// Run upgrades the database. For one that has just been created, it only starts the totals.
func Run(t *db.Tx) error {
	from, err := t.Format()
	if err != nil {
		return err
	}
	if from == db.Latest {
		return upkeep.SumAgain(t)
	}
	// The migrations drop views, which looks just like a user dropping triggers. So this must be asked first.
	wasIntact := false
	if from >= formatOfTotals {
		wasIntact, err = upkeep.IsIntact(t, totals.GroupTables()...)
		if err != nil {
			return err
		}
	}
	if err := migrate(t, from); err != nil {
		return err
	}
	if wasIntact {
		return completeTotals(t, from)
	}
	if err := upkeep.Rebuild(t); err != nil {
		return err
	}
	if from < formatOfSports {
		return names.PairSports(t, "load_id IN (SELECT id FROM loads WHERE format <> 'counted')")
	}
	return nil
}

// completeTotals adds what they lack to the totals of an earlier format. It then marks them as trusted, since the
// migrations have dropped views, but no trigger and no derived table.
func completeTotals(t *db.Tx, from int) error {
	if from < formatOfGroups {
		for _, log := range []*totals.Log{totals.Sales, totals.Diary} {
			if err := totals.CountGroupsAgain(t, log); err != nil {
				return err
			}
		}
	}
	return totals.Seal(t)
}

// migrate runs the migrations that follow a format, and keeps what the user has added to the schema.
func migrate(t *db.Tx, from int) error {
	formats, err := layouts()
	if err != nil {
		return err
	}
	old := formats[from]
	err = t.Altering(func() error { return makeRoom(t, old, formats[from+1:]) })
	if err != nil {
		return err
	}
	before, err := t.Schema()
	if err != nil {
		return err
	}
	if err := t.Migrate(); err != nil {
		return err
	}
	if from < formatOfFractions {
		if err := allowFractions(t); err != nil {
			return err
		}
	}
	return restoreTriggers(t, slices.DeleteFunc(before, old.holds))
}

// restoreTriggers makes again those of the user's triggers that went with a view which a migration has replaced.
func restoreTriggers(t *db.Tx, usersObjects []db.Object) error {
	objects, err := t.Schema()
	if err != nil {
		return err
	}
	migrated := layout{objects: objects}
	for _, o := range usersObjects {
		if o.Type != "trigger" || migrated.holds(o) || !migrated.hasName(o.Table) {
			continue
		}
		if err := t.Exec(o.SQL); err != nil {
			return err
		}
	}
	return nil
}
