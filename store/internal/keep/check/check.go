// Package check compares a database with what it should be. It owns no table.
package check

import (
	"cmp"
	"fmt"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/tables"
)

// Find returns the faults that logs.Rebuild puts right. Damage that it cannot is an error.
// A cache that is only out of date is no fault, and nor is a lost trigger: reports allow for both.
func Find(t *db.Tx) (faults []string, err error) {
	if err := t.Verify("integrity_check"); err != nil {
		return nil, err
	}
	lost, err := logs.Lost(t)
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
	objects, err := db.FreshSchema()
	for _, o := range objects {
		if o.Type != "table" || tables.Find(o.Name) != nil {
			continue
		}
		dangling, err := db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM pragma_foreign_key_check(?))", o.Name)
		if dangling || err != nil {
			return cmp.Or(err, t.Beyond(o.Name+" refers to a load that was deleted by hand"))
		}
	}
	return err
}

// wrongTables returns those tables of the cache that reports trust, and should not.
func wrongTables(t *db.Tx) (wrong []string, err error) {
	for _, log := range totals.Logs {
		state, err := totals.StateOf(t, log.Name)
		if err != nil {
			return nil, err
		}
		if !state.IsTrusted() {
			continue
		}
		tables, err := log.Verify(t, state)
		if err != nil {
			return nil, err
		}
		wrong = append(wrong, tables...)
	}
	state, err := totals.StateOf(t, totals.Pages)
	if !state.IsTrusted() {
		return wrong, err
	}
	right, err := catalogue.BigramsAreRight(t)
	if !right {
		wrong = append(wrong, catalogue.BigramsTable)
	}
	return wrong, err
}
