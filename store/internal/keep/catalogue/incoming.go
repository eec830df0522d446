package catalogue

import (
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// Incoming describes a file's entries, which Apply can then store.
type Incoming struct {
	// Entries counts them, each once.
	Entries int64
	// IsNews is set if storing them would change the table, or if no load has listed just these. A new list is a load
	// even if other files gave all its entries, so that they stay when those files are unloaded.
	IsNews   bool
	Warnings []problem.Problem
}

// Receive puts a file's entries in temp.tally_incoming, in place of those of the last file, and describes them. Of two
// texts for one entry, the first that is not blank stands.
func Receive(t *db.Tx, table *tables.Table, rows *checked.Rows) (Incoming, error) {
	list := listOf(table)
	if err := fillIncoming(t, list, rows); err != nil {
		return Incoming{}, err
	}
	entries, err := db.One[int64](t, "SELECT count(*) FROM temp.tally_incoming")
	if err != nil {
		return Incoming{}, err
	}
	news, err := isNews(t, table)
	if err != nil {
		return Incoming{}, err
	}
	warnings, err := list.warnings(t)
	if err != nil {
		return Incoming{}, err
	}
	return Incoming{Entries: entries, IsNews: news, Warnings: warnings}, nil
}

func fillIncoming(t *db.Tx, list list, rows *checked.Rows) error {
	err := t.Script([]string{
		`CREATE TEMP TABLE IF NOT EXISTS tally_incoming (
		   entry   TEXT NOT NULL UNIQUE,      -- a flavor's key, or a page's code
		   text    TEXT NOT NULL,             -- the flavor as it is listed, or the title
		   clashes INTEGER NOT NULL DEFAULT 0 -- 1 if the file gives it another text too
		 )`,
		"DELETE FROM temp.tally_incoming",
	})
	if err != nil {
		return err
	}
	for batch, err := range rows.Batches(0) {
		if err != nil {
			return err
		}
		if err := addIncoming(t, list, batch); err != nil {
			return err
		}
	}
	return nil
}

func addIncoming(t *db.Tx, list list, batch *checked.Batch) error {
	// A page has two fields, its code and its title. A flavor's one field serves as both.
	first := &batch.Columns[0]
	last := &batch.Columns[len(batch.Columns)-1]
	type listed struct{ entry, text string }
	entries := make([]listed, batch.Len())
	for row := range entries {
		entries[row].entry = list.entryOf(first.Text(tables.FreeText, row))
		entries[row].text = last.Text(tables.FreeText, row)
	}
	const upsert = `
		INSERT INTO temp.tally_incoming (entry, text) ` + db.ValuesList + `
		ON CONFLICT DO UPDATE SET
		  text = iif(text = '', excluded.text, text),
		  clashes = clashes OR (text <> '' AND excluded.text <> '' AND text <> excluded.text)`
	_, err := db.BulkEach(t, upsert, entries, func(cells []db.Value, e listed) []db.Value {
		return append(cells, db.Str(e.entry), db.Str(e.text))
	})
	return err
}

// isNews returns Incoming.IsNews.
func isNews(t *db.Tx, table *tables.Table) (bool, error) {
	changes, err := listOf(table).wouldChange(t)
	if changes || err != nil {
		return changes, err
	}
	// A load that listed just these entries has the first of them, as many of them, and lacks none.
	wasListed, err := db.One[bool](t, `
		SELECT EXISTS (
		  SELECT 1
		  FROM tally_entries AS candidate
		  WHERE table_name = ? AND entry = (SELECT min(entry) FROM temp.tally_incoming)
		    AND (SELECT count(*) FROM tally_entries WHERE load_id = candidate.load_id AND dropped_by IS NULL)
		      = (SELECT count(*) FROM temp.tally_incoming)
		    AND NOT EXISTS (
		      SELECT entry FROM temp.tally_incoming
		      EXCEPT
		      SELECT entry FROM tally_entries WHERE load_id = candidate.load_id
		    )
		)`, table.Name)
	return !wasListed, err
}

// CountMissing counts the entries that some loads list, and that the file last received lacks.
func CountMissing(t *db.Tx, table *tables.Table, loads []int64) (int64, error) {
	// The plus has SQLite search by load, and not through all of the table's entries.
	return db.One[int64](t, `
		SELECT count(DISTINCT entry)
		FROM tally_entries
		WHERE +table_name = ? AND load_id IN (SELECT value FROM json_each(?)) AND dropped_by IS NULL
		  AND entry NOT IN (SELECT entry FROM temp.tally_incoming)`, table.Name, db.JSON(loads))
}
