package upkeep

import (
	"fmt"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/tables"
)

// Check returns the faults that Rebuild puts right. Any other damage is an error. Totals that are only out of date are
// no fault, and nor is a lost trigger: reports and views allow for both. Check changes nothing.
func Check(t *db.Tx) (faults []string, err error) {
	if err := t.Verify("integrity_check"); err != nil {
		return nil, err
	}
	lost, err := lostObjects(t)
	if err != nil {
		return nil, err
	}
	for _, o := range lost {
		if o.Type != "trigger" {
			faults = append(faults, fmt.Sprintf("the %s %s is missing or changed", o.Type, o.Name))
		}
	}
	// The comparisons need the schema to be whole.
	if faults != nil {
		return faults, nil
	}
	if err := checkReferences(t); err != nil {
		return nil, err
	}
	wrong, err := wrongTables(t)
	for _, table := range wrong {
		faults = append(faults, table+" differs from the five tables")
	}
	return faults, err
}

// checkReferences checks the foreign keys of tally's tables. Any key in the five is the user's own.
func checkReferences(t *db.Tx) error {
	for _, o := range migrations.Objects() {
		if o.Type != "table" || tables.Find(o.Name) != nil {
			continue
		}
		isDangling, err := db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM pragma_foreign_key_check(?))", o.Name)
		if err != nil {
			return err
		}
		if isDangling {
			return t.BeyondRepair(o.Name + " refers to a load that was deleted by hand")
		}
	}
	return nil
}

// wrongTables returns the derived tables that reports trust, although they differ from the five.
func wrongTables(t *db.Tx) (wrong []string, err error) {
	for _, log := range totals.Logs {
		state, err := totals.StateOf(t, log.Name)
		if err != nil {
			return nil, err
		}
		if !state.IsTrusted() {
			continue
		}
		differing, err := totals.Verify(t, log, state)
		if err != nil {
			return nil, err
		}
		wrong = append(wrong, differing...)
	}
	pages, err := totals.StateOf(t, totals.Pages)
	if err != nil || !pages.IsTrusted() {
		return wrong, err
	}
	areRight, err := catalogue.BigramsAreRight(t)
	if !areRight {
		wrong = append(wrong, catalogue.BigramsTable)
	}
	return wrong, err
}
