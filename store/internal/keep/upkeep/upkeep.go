// Package upkeep keeps right all that derives from the five tables: the totals, the names, the bigrams, and tally's
// views and triggers. It takes a database that a user may have edited in any way. Around each write it brings that up
// to date, and on request it says what is wrong with it.
//
// Start with Before and After. check.go has the comparisons of `tally check`, and schema.go makes again what was lost.
package upkeep

import (
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
)

// Before starts a write. It takes in what users have edited. If a table may have been without its triggers, it
// restores those and sums everything again.
func Before(t *db.Tx) error {
	intact, err := IsIntact(t)
	if err != nil {
		return err
	}
	if !intact {
		return Rebuild(t)
	}
	if err := takeInEdits(t); err != nil {
		return err
	}
	return totals.Seal(t)
}

// After ends a write. It takes in the titles that the write has changed, and whatever the user's triggers did in other
// tables. It then lets reports and views know that the totals are current.
func After(t *db.Tx) error {
	if err := takeInEdits(t); err != nil {
		return err
	}
	if err := restoreRelations(t); err != nil {
		return err
	}
	if err := moveBookmark(t); err != nil {
		return err
	}
	if err := totals.Seal(t); err != nil {
		return err
	}
	// This comes last, since the spellings are read from the totals only once those are sealed.
	return omitExcludedFlavors(t)
}

// omitExcludedFlavors has the stored orders leave out the flavors that reports do.
func omitExcludedFlavors(t *db.Tx) error {
	resolver, err := names.NewResolver(t)
	if err != nil {
		return err
	}
	excluded, err := resolver.Excluded(names.Flavor)
	if err != nil {
		return err
	}
	return totals.OmitFlavors(t, excluded)
}

// IsDue reports whether a write would mend the views or make them quicker. That is so if a row has been edited, if a
// selected_ view is missing, or if the bookmark is out of place.
func IsDue(t *db.Tx) (bool, error) {
	for _, table := range tablesWithTriggers {
		state, err := totals.StateOf(t, table)
		if err != nil || state.Edited {
			return state.Edited, err
		}
	}
	missing, err := missingRelations(t)
	if err != nil || missing != nil {
		return missing != nil, err
	}
	inPlace, err := isBookmarkInPlace(t)
	return !inPlace, err
}

// IsIntact reports whether the derived tables are there, and triggers have noted every edit since the last write.
// yetToCome lists the derived tables that an upgrade has not made yet, and which may be missing.
func IsIntact(t *db.Tx, yetToCome ...string) (bool, error) {
	for _, table := range derivedTables() {
		if slices.Contains(yetToCome, table) {
			continue
		}
		has, err := t.Has(table)
		if err != nil || !has {
			return false, err
		}
	}
	for _, table := range tablesWithTriggers {
		state, err := totals.StateOf(t, table)
		if err != nil || !state.Intact {
			return false, err
		}
	}
	return true, nil
}

// Rebuild makes again each of tally's triggers, views, indexes and derived tables that is missing or changed, and sums
// every row again.
func Rebuild(t *db.Tx) error {
	if err := restoreSchema(t); err != nil {
		return err
	}
	return SumAgain(t)
}

// SumAgain fills the derived tables anew. The database is then intact.
func SumAgain(t *db.Tx) error {
	for _, log := range totals.Logs {
		if err := logs.SumAgain(t, log); err != nil {
			return err
		}
	}
	if err := takeInCatalogueEdits(t); err != nil {
		return err
	}
	if err := names.RestateRules(t); err != nil {
		return err
	}
	return totals.Seal(t)
}

// tablesWithTriggers lists the tables whose edits are noted.
var tablesWithTriggers = []string{totals.Sales.Name, totals.Diary.Name, totals.Visits.Name, totals.Pages}

// derivedTables lists the tables that can be filled again from the five.
func derivedTables() []string {
	return append(totals.Tables(), names.Table, catalogue.BigramsTable)
}

func takeInEdits(t *db.Tx) error {
	for _, log := range totals.Logs {
		if err := logs.TakeInEdits(t, log); err != nil {
			return err
		}
	}
	return takeInCatalogueEdits(t)
}

func takeInCatalogueEdits(t *db.Tx) error {
	pages, err := totals.StateOf(t, totals.Pages)
	if err != nil {
		return err
	}
	if pages.Edited {
		if err := catalogue.SplitEdited(t, pages.Hidden); err != nil {
			return err
		}
	}
	// No trigger notes an edit of flavors.
	return names.Tidy(t, names.Flavor)
}
