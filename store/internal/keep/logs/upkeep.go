package logs

import (
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/totals"
)

// Upkeep brings the cache up to date around every write.
type Upkeep struct{}

// Before takes in what users have edited. If a table may have been without its triggers, it restores those and sums everything again.
func (Upkeep) Before(t *db.Tx, migrated bool) error {
	intact, err := isIntact(t)
	switch {
	case err != nil:
	case migrated:
		err = afterUpgrade(t)
	case !intact:
		err = Rebuild(t)
	default:
		err = catchUp(t, false)
	}
	if err != nil {
		return err
	}
	return totals.Seal(t)
}

func afterUpgrade(t *db.Tx) error {
	if err := resum(t); err != nil {
		return err
	}
	return catalogue.PairSports(t, "load_id IN (SELECT id FROM loads WHERE format <> 'counted')")
}

// After takes in the titles that the write has changed, and whatever the user's triggers did in other tables.
func (Upkeep) After(t *db.Tx) error {
	if err := catchUp(t, false); err != nil {
		return err
	}
	return totals.Seal(t)
}

// derived lists the tables that can be made again from the five.
func derived() []string { return append(totals.Tables(), catalogue.NamesTable, catalogue.BigramsTable) }

// watched lists the tables whose edits are noted.
var watched = []string{totals.Sales.Name, totals.Diary.Name, totals.Visits.Name, totals.Pages}

// HasEdits reports whether any row has been touched since the last write.
func HasEdits(t *db.Tx) (bool, error) {
	for _, table := range watched {
		if state, err := totals.StateOf(t, table); state.Edited || err != nil {
			return state.Edited, err
		}
	}
	return false, nil
}

func isIntact(t *db.Tx) (bool, error) {
	for _, table := range derived() {
		if has, err := t.Has(table); !has {
			return false, err
		}
	}
	for _, table := range watched {
		if state, err := totals.StateOf(t, table); !state.Intact {
			return false, err
		}
	}
	return true, nil
}

func catchUp(t *db.Tx, anew bool) error {
	for _, log := range totals.Logs {
		if err := (&follower{tx: t, log: log}).catchUp(anew); err != nil {
			return err
		}
	}
	state, err := totals.StateOf(t, totals.Pages)
	if err == nil && state.Edited {
		err = catalogue.SplitEdited(t, state.Hidden)
	}
	if err != nil {
		return err
	}
	return catalogue.Tidy(t, "flavor")
}

func resum(t *db.Tx) error {
	if err := catchUp(t, true); err != nil {
		return err
	}
	return catalogue.RestateRules(t)
}

// Rebuild makes again each of tally's triggers, views, indexes and derived tables that is missing or changed, and sums every row again.
func Rebuild(t *db.Tx) error {
	// A table takes its indexes with it, so they are looked for a second time.
	for range 2 {
		lost, err := Lost(t)
		if err != nil {
			return err
		}
		for _, o := range lost {
			if err := t.Script([]string{o.Drop(), o.SQL}); err != nil {
				return err
			}
		}
	}
	return resum(t)
}

// Lost returns those objects of tally's schema that are missing or changed, and hold nothing that cannot be made again.
// It fails if any other table is missing.
func Lost(t *db.Tx) (lost []db.Object, err error) {
	have, err := t.Schema()
	if err != nil {
		return nil, err
	}
	want, err := db.FreshSchema()
	for _, o := range want {
		switch {
		case slices.Contains(have, o):
		case o.Type != "table" || slices.Contains(derived(), o.Name):
			lost = append(lost, o)
		case !slices.ContainsFunc(have, func(other db.Object) bool { return strings.EqualFold(other.Name, o.Name) }):
			return nil, t.Beyond("the table " + o.Name + " is missing")
		}
	}
	return lost, err
}
