// Package catalogue owns what the logs refer to: the flavors, the pages with
// their bigrams, and the spellings of names. It also keeps what each load gave
// them, so that the load can be undone.
package catalogue

import (
	"database/sql"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/stage"
)

// list is what differs between the two catalogues. A file's entries wait in
// temp.tally_catalogue, under the name staged, with the columns entry and text.
type list struct {
	// entry returns what identifies a row, given its first text.
	entry func(first string) string
	// differs is the condition that a staged entry would change the table.
	differs string
	// given selects the entries that the load ?1 gave.
	given string
	// apply stores the staged entries as the load ?1.
	apply []string
	// withdraw takes back what the load ?1 gave: the entry ?2 or, if that is NULL, all.
	withdraw []string
	// clashes, if set, warns of entries that a file gives two texts.
	clashes func(t *db.Tx) ([]problem.Problem, error)
	// unmatched, if set, counts what the log holds and the catalogue lacks.
	unmatched string
}

var lists = map[*dataset.Table]list{dataset.Flavors: flavors, dataset.Pages: pages}

// Staged describes a file's entries, which Apply can then store.
type Staged struct {
	Entries int64
	// Differs is set if storing them would change the table.
	Differs  bool
	Warnings []problem.Problem
}

// Stage takes in a file's entries, in place of those staged before. Of two texts for one, the first that is not blank stands.
func Stage(t *db.Tx, table *dataset.Table, rows *stage.Rows) (Staged, error) {
	l := lists[table]
	err := t.Script([]string{
		"CREATE TEMP TABLE IF NOT EXISTS tally_catalogue (entry TEXT NOT NULL UNIQUE, text TEXT NOT NULL, clashes INTEGER NOT NULL DEFAULT 0)",
		"DELETE FROM temp.tally_catalogue",
	})
	if err != nil {
		return Staged{}, err
	}
	last := len(table.Texts) - 1
	err = rows.Each(0, func(_ int64, b *stage.Batch) error {
		_, err := db.BulkEach(t, `
			INSERT INTO temp.tally_catalogue (entry, text) `+db.Rows+`
			ON CONFLICT DO UPDATE SET
			  text = iif(text = '', excluded.text, text),
			  clashes = clashes OR text NOT IN ('', excluded.text) AND excluded.text <> ''`,
			b.Rows, func(values []db.Value, row stage.Row) []db.Value {
				return append(values, db.Str(l.entry(b.Words[0][row.Texts[0]])), db.Str(b.Words[last][row.Texts[last]]))
			})
		return err
	})
	if err != nil {
		return Staged{}, err
	}
	staged, err := db.One[Staged](t, `
		SELECT (SELECT count(*) FROM temp.tally_catalogue) AS entries,
		       EXISTS (SELECT 1 FROM temp.tally_catalogue AS staged WHERE `+l.differs+`) AS differs`)
	if err == nil && l.clashes != nil {
		staged.Warnings, err = l.clashes(t)
	}
	return staged, err
}

// Covers reports whether the staged entries include all that a load gave.
func Covers(t *db.Tx, table *dataset.Table, load int64) (bool, error) {
	return db.One[bool](t, "SELECT NOT EXISTS ("+lists[table].given+" EXCEPT SELECT entry FROM temp.tally_catalogue)", load)
}

// Apply stores the staged entries as a load's.
func Apply(t *db.Tx, table *dataset.Table, load int64) error {
	return t.Script(lists[table].apply, load)
}

// Withdraw takes back all that a load gave. Flavors go only at the next Prune.
func Withdraw(t *db.Tx, table *dataset.Table, load int64) error {
	return t.Script(lists[table].withdraw, load, sql.NullString{})
}

// WithdrawEntry is Withdraw for the one entry with a first text.
func WithdrawEntry(t *db.Tx, table *dataset.Table, load int64, first string) error {
	return t.Script(lists[table].withdraw, load, lists[table].entry(first))
}

// Count counts a catalogue's entries.
func Count(t *db.Tx, table *dataset.Table) (int64, error) {
	return db.One[int64](t, "SELECT count(*) FROM "+table.Name)
}

// Unmatched counts the visits that match no page. It is 0 for another catalogue, or none.
func Unmatched(t *db.Tx, table *dataset.Table) (int64, error) {
	if lists[table].unmatched == "" {
		return 0, nil
	}
	return db.One[int64](t, lists[table].unmatched)
}
