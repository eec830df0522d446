// Package catalogue keeps the two tables that list things: the flavors, and the pages with the bigrams of their titles.
// It takes the checked rows of a file, and gives the table as the loads that stand have listed it.
//
// An entry is one flavor or one page. tally_entries remembers which entries each load listed, and which later load
// dropped them, so that any load can be undone. A load first calls Receive, which says whether the file is news, and
// then Apply. Withdraw undoes that.
//
// Start with Receive in incoming.go. flavors.go and pages.go have what differs between the two tables, and bigrams.go
// the cache that top-bigram reads.
package catalogue

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// list is what differs between the two catalogues.
type list interface {
	// entryOf returns what identifies an entry, given the first field of its row.
	entryOf(first string) string
	// wouldChange reports whether storing the entries in temp.tally_incoming would change the table.
	wouldChange(t *db.Tx) (bool, error)
	// warnings returns what is odd about those entries.
	warnings(t *db.Tx) ([]problem.Problem, error)
	// store puts them in the table, as a load's.
	store(t *db.Tx, load int64) error
	// restore brings the table in line with tally_entries, for the entries in temp.tally_affected.
	restore(t *db.Tx) error
}

// listOf takes tables.Flavors or tables.Pages.
func listOf(table *tables.Table) list {
	if table == tables.Pages {
		return pageList{}
	}
	return flavorList{}
}

// Apply stores the entries that were last received as a load's, in place of those of some earlier loads. A flavor that
// is thus dropped goes only at the next Prune.
func Apply(t *db.Tx, table *tables.Table, load int64, replaced []int64) error {
	if err := listOf(table).store(t, load); err != nil {
		return err
	}
	err := t.Exec(`
		INSERT INTO tally_entries (load_id, table_name, entry, text)
		SELECT ?, ?, entry, text FROM temp.tally_incoming`, load, table.Name)
	if err != nil || len(replaced) == 0 {
		return err
	}
	return changeEntries(t, table, func() error { return dropEntries(t, replaced, load) })
}

// dropEntries marks the entries of some loads as dropped by a later one.
func dropEntries(t *db.Tx, loads []int64, droppedBy int64) error {
	err := t.Exec(`
		INSERT INTO temp.tally_affected (entry, gone_from)
		SELECT entry, load_id
		FROM tally_entries
		WHERE load_id IN (SELECT value FROM json_each(?)) AND dropped_by IS NULL`, db.JSON(loads))
	if err != nil {
		return err
	}
	return t.Exec(`
		UPDATE tally_entries
		SET dropped_by = ?
		WHERE load_id IN (SELECT value FROM json_each(?)) AND dropped_by IS NULL`, droppedBy, db.JSON(loads))
}

// Withdraw undoes Apply for some loads: their entries go, and those that they dropped are back. A flavor goes only at
// the next Prune.
func Withdraw(t *db.Tx, table *tables.Table, loads ...int64) error {
	const ofLoads = " IN (SELECT value FROM json_each(?1))"
	return changeEntries(t, table, func() error {
		return t.Script([]string{
			`INSERT INTO temp.tally_affected (entry, gone_from)
			 SELECT entry, load_id FROM tally_entries WHERE load_id` + ofLoads,
			"DELETE FROM tally_entries WHERE load_id" + ofLoads,
			`INSERT INTO temp.tally_affected (entry, gone_from)
			 SELECT entry, NULL FROM tally_entries WHERE dropped_by` + ofLoads,
			"UPDATE tally_entries SET dropped_by = NULL WHERE dropped_by" + ofLoads,
		}, db.JSON(loads))
	})
}

// changeEntries makes a change to tally_entries, and then brings the table in line with it. The change must note each
// entry that it affects in temp.tally_affected.
func changeEntries(t *db.Tx, table *tables.Table, change func() error) error {
	err := t.Exec(`
		CREATE TEMP TABLE tally_affected (
		  entry     TEXT,
		  gone_from INTEGER -- the load that has ceased to list it, or NULL if the entry is back
		)`)
	if err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	if err := listOf(table).restore(t); err != nil {
		return err
	}
	return t.Exec("DROP TABLE temp.tally_affected")
}

// Count counts a catalogue's entries.
func Count(t *db.Tx, table *tables.Table) (int64, error) {
	return db.One[int64](t, "SELECT count(*) FROM "+table.Name)
}
