// Package catalogue owns what the logs refer to: the flavors, the pages with
// their bigrams, and the spellings of names. It also keeps what each load gave
// them, so that the load can be undone.
package catalogue

import (
	"slices"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// list is what differs between the two catalogues. A file's entries wait in
// temp.tally_catalogue, under the name staged, with the columns entry and text.
type list struct {
	// entry returns what identifies a row, given its first text.
	entry func(first string) string
	// differs is the condition that a staged entry would change the table.
	differs string
	// apply puts the staged entries in the table, as the load ?1.
	apply []string
	// settle brings the table in line with tally_entries, for the entries in temp.tally_unsettled.
	settle []string
	// clashes, if set, warns of entries that a file gives two texts.
	clashes func(t *db.Tx) ([]problem.Problem, error)
	// unmatched, if set, counts what the log holds and the catalogue lacks.
	unmatched string
}

var lists = map[*tables.Table]list{tables.Flavors: flavors, tables.Pages: pages}

// Staged describes a file's entries, which Apply can then store.
type Staged struct {
	Entries int64
	// IsNews is set if storing them would change the table, or if no load has listed just these.
	// A new list claims even entries that other files gave, so that they outlast the unloading of those.
	IsNews   bool
	Warnings []problem.Problem
}

// Stage takes in a file's entries, in place of those staged before. Of two texts for one, the first that is not blank stands.
func Stage(t *db.Tx, table *tables.Table, rows *checked.Rows) (Staged, error) {
	l := lists[table]
	err := t.Script([]string{
		"CREATE TEMP TABLE IF NOT EXISTS tally_catalogue (entry TEXT NOT NULL UNIQUE, text TEXT NOT NULL, clashes INTEGER NOT NULL DEFAULT 0)",
		"DELETE FROM temp.tally_catalogue",
	})
	if err != nil {
		return Staged{}, err
	}
	for b, err := range rows.Batches(0) {
		if err == nil {
			err = l.stage(t, b)
		}
		if err != nil {
			return Staged{}, err
		}
	}
	s, err := db.One[Staged](t, `
		SELECT count(*) AS entries, coalesce(max(`+l.differs+`), 0) OR NOT EXISTS (
		  SELECT 1
		  FROM tally_entries AS first
		  WHERE table_name = ? AND entry = (SELECT min(entry) FROM temp.tally_catalogue)
		    AND (SELECT count(*) FROM tally_entries WHERE load_id = first.load_id AND dropped_by IS NULL) = (SELECT count(*) FROM temp.tally_catalogue)
		    AND NOT EXISTS (SELECT entry FROM temp.tally_catalogue EXCEPT SELECT entry FROM tally_entries WHERE load_id = first.load_id)
		) AS isnews
		FROM temp.tally_catalogue AS staged`, table.Name)
	if err == nil && l.clashes != nil {
		s.Warnings, err = l.clashes(t)
	}
	return s, err
}

func (l list) stage(t *db.Tx, b *checked.Batch) error {
	entries := make([][2]string, b.Len())
	for row := range entries {
		entries[row] = [2]string{l.entry(b.Columns[0].Text(tables.Free, row)), b.Columns[len(b.Columns)-1].Text(tables.Free, row)}
	}
	_, err := db.BulkEach(t, `
		INSERT INTO temp.tally_catalogue (entry, text) `+db.Rows+`
		ON CONFLICT DO UPDATE SET
		  text = iif(text = '', excluded.text, text),
		  clashes = clashes OR text NOT IN ('', excluded.text) AND excluded.text <> ''`,
		entries, func(values []db.Value, e [2]string) []db.Value { return append(values, db.Str(e[0]), db.Str(e[1])) })
	return err
}

// standing is the condition that an entry was listed by one of the loads ?2, and is not dropped.
const standing = "load_id IN (SELECT value FROM json_each(?2)) AND dropped_by IS NULL"

// CountUnstaged counts the entries that some loads listed and the staged file lacks.
func CountUnstaged(t *db.Tx, table *tables.Table, loads []int64) (int64, error) {
	return db.One[int64](t, `
		SELECT count(DISTINCT entry) FROM tally_entries
		WHERE +table_name = ?1 AND entry NOT IN (SELECT entry FROM temp.tally_catalogue) AND `+standing, table.Name, db.JSON(loads))
}

// Apply stores the staged entries as a load's, in place of those of some earlier loads. Flavors go only at the next Prune.
func Apply(t *db.Tx, table *tables.Table, load int64, replaced []int64) error {
	if err := t.Script(lists[table].apply, load); err != nil {
		return err
	}
	err := t.Exec("INSERT INTO tally_entries SELECT ?, ?, entry, text, NULL FROM temp.tally_catalogue", load, table.Name)
	if err != nil || len(replaced) == 0 {
		return err
	}
	return settle(t, table, []string{
		"INSERT INTO temp.tally_unsettled SELECT entry, load_id FROM tally_entries WHERE " + standing,
		"UPDATE tally_entries SET dropped_by = ?1 WHERE " + standing,
	}, load, replaced)
}

// Withdraw undoes Apply. Flavors go only at the next Prune.
func Withdraw(t *db.Tx, table *tables.Table, load int64) error {
	return settle(t, table, []string{
		"INSERT INTO temp.tally_unsettled SELECT entry, iif(load_id = ?1, load_id, NULL) FROM tally_entries WHERE ?1 IN (load_id, dropped_by)",
		"DELETE FROM tally_entries WHERE load_id = ?1",
		"UPDATE tally_entries SET dropped_by = NULL WHERE dropped_by = ?1",
	}, load, nil)
}

// settle runs statements that change tally_entries, and then the table. They put each entry that they
// change in temp.tally_unsettled: with the load that no longer lists it or, if it is back, with NULL.
func settle(t *db.Tx, table *tables.Table, changes []string, load int64, others []int64) error {
	return t.Script(slices.Concat(
		[]string{"CREATE TEMP TABLE tally_unsettled (entry TEXT, gone_from INTEGER)"},
		changes, lists[table].settle,
		[]string{"DROP TABLE temp.tally_unsettled"},
	), load, db.JSON(others))
}

// Count counts a catalogue's entries.
func Count(t *db.Tx, table *tables.Table) (int64, error) {
	return db.One[int64](t, "SELECT count(*) FROM "+table.Name)
}

// Unmatched counts the visits that match no page. It is 0 for another catalogue, or none.
func Unmatched(t *db.Tx, table *tables.Table) (int64, error) {
	if lists[table].unmatched == "" {
		return 0, nil
	}
	return db.One[int64](t, lists[table].unmatched)
}

// The tables of this package that can be made again from the five.
const (
	NamesTable   = "tally_names"
	BigramsTable = "tally_bigrams"
)
