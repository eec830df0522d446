package ledger

import (
	"fmt"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/logs"
)

// This file undoes what some loads did to a log's rows. delete.go then removes the record of them.

// Undone counts what undoing a load did.
type Undone struct{ Removed, Restored int64 }

// Undo removes the rows of some loads, which must be newest first, and puts back what they changed or took back of the
// rows that stay. The totals and names are brought up to date twice, however many loads there are.
func (l Log) Undo(loads []int64) (map[int64]Undone, error) {
	ranges := map[int64]logs.IDs{}
	for _, load := range loads {
		first, last, err := RowIDs(l.Tx, []int64{load})
		if err != nil {
			return nil, err
		}
		ranges[load] = logs.IDs{First: first, Last: last}
	}
	removed, err := l.Writer.Remove(ranges)
	if err != nil {
		return nil, err
	}
	err = l.Tx.Script([]string{
		"DELETE FROM tally_originals WHERE load_id " + ofLoads,
		"DELETE FROM tally_undo WHERE load_id " + ofLoads + " AND +from_load " + ofLoads,
	}, db.JSON(loads))
	if err != nil {
		return nil, err
	}
	for _, load := range loads {
		if err := undoClaims(l.Tx, load); err != nil {
			return nil, err
		}
	}
	restored, err := l.restoreAll(loads)
	undone := map[int64]Undone{}
	for _, load := range loads {
		undone[load] = Undone{Removed: removed[load], Restored: restored[load]}
	}
	return undone, err
}

// restoreAll puts back the rows that tally_undo has for some loads, and counts them by those loads.
// Meanwhile temp.tally_touched has the id of each.
func (l Log) restoreAll(loads []int64) (map[int64]int64, error) {
	changers, err := db.All[int64](l.Tx, `
		SELECT value
		FROM json_each(?)
		WHERE EXISTS (SELECT 1 FROM tally_undo WHERE load_id = value)
		ORDER BY value DESC`, db.JSON(loads))
	if err != nil || changers == nil {
		return nil, err
	}
	err = l.Tx.Exec("CREATE TEMP TABLE tally_touched AS SELECT row_id FROM tally_undo WHERE load_id "+ofLoads,
		db.JSON(changers))
	if err != nil {
		return nil, err
	}
	restored := map[int64]int64{}
	err = l.Writer.Edit(loads[0], "SELECT row_id FROM temp.tally_touched", func() (err error) {
		for _, load := range changers {
			restored[load], err = l.restore(load)
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return restored, l.Tx.Exec("DROP TABLE temp.tally_touched")
}

// restore puts back one load's rows of tally_undo, and counts them. One that was edited by hand since stays so.
func (l Log) restore(load int64) (int64, error) {
	if err := l.listRestored(load); err != nil {
		return 0, err
	}
	if err := l.renumberDisplaced(); err != nil {
		return 0, err
	}
	inserted, err := l.restoreTakenBack()
	if err != nil {
		return 0, err
	}
	updated, err := l.restoreChanged()
	if err != nil {
		return 0, err
	}
	return inserted + updated, l.Tx.Script([]string{
		// Each row gets back the original that it had. For one that was edited by hand since the load, the values that
		// it had before the load become its original.
		"DELETE FROM tally_originals WHERE (load_id, row_id) IN (SELECT from_load, id FROM temp.tally_restored)",
		`INSERT INTO tally_originals (load_id, row_id, columns)
		 SELECT from_load, id, coalesce(original, columns)
		 FROM temp.tally_restored
		 WHERE original IS NOT NULL OR edited`,
		"DROP TABLE temp.tally_restored",
	})
}

// listRestored copies a load's rows of tally_undo to temp.tally_restored. Each has in id the id that it is to have,
// which is NULL if another row has taken its own.
func (l Log) listRestored(load int64) error {
	return l.Tx.Exec(fmt.Sprintf(`
		CREATE TEMP TABLE tally_restored AS
		SELECT from_load, row_id, taken_back, columns, original,
		       iif(taken_back AND columns IS NOT NULL AND row_id IN (SELECT id FROM %s), NULL, row_id) AS id,
		       NOT taken_back AND EXISTS (
		         SELECT 1 FROM tally_originals AS kept WHERE (kept.load_id, kept.row_id) = (from_load, undo.row_id)
		       ) AS edited
		FROM tally_undo AS undo
		WHERE load_id = ?
		ORDER BY from_load, row_id`, l.Table.Name), load)
}

// renumberDisplaced gives new ids to the rows of temp.tally_restored that need them, and has the ledger follow.
func (l Log) renumberDisplaced() error {
	anyAreDisplaced, err := db.One[bool](l.Tx, "SELECT EXISTS (SELECT 1 FROM temp.tally_restored WHERE id IS NULL)")
	if err != nil || !anyAreDisplaced {
		return err
	}
	return l.Tx.Script([]string{
		fmt.Sprintf(`
			WITH displaced AS MATERIALIZED (
			  SELECT rowid AS place, row_number() OVER (ORDER BY rowid) AS number
			  FROM temp.tally_restored
			  WHERE id IS NULL
			)
			UPDATE temp.tally_restored
			SET id = number + max(coalesce((SELECT max(id) FROM %[1]s), 0),
			                      (SELECT max(last_id) FROM tally_versions WHERE table_name = '%[1]s'))
			FROM displaced
			WHERE tally_restored.rowid = place`, l.Table.Name),
		"INSERT INTO temp.tally_touched SELECT id FROM temp.tally_restored WHERE id <> row_id",
		`UPDATE tally_undo SET row_id = r.id
		 FROM temp.tally_restored AS r
		 WHERE r.id <> r.row_id AND (tally_undo.from_load, tally_undo.row_id) = (r.from_load, r.row_id)`,
		`UPDATE tally_claims SET row_id = r.id
		 FROM temp.tally_restored AS r
		 WHERE r.id <> r.row_id AND (tally_claims.from_load, tally_claims.row_id) = (r.from_load, r.row_id)`,
		`UPDATE tally_versions SET last_id = r.id
		 FROM (SELECT from_load, max(id) AS id FROM temp.tally_restored GROUP BY from_load) AS r
		 WHERE load_id = r.from_load AND last_id < r.id`,
	})
}

func (l Log) restoreTakenBack() (int64, error) {
	columns, err := l.restorableColumns(true)
	if err != nil || columns == nil {
		return 0, err
	}
	return l.Tx.Change(fmt.Sprintf(`
		INSERT INTO %s (id, load_id, %s)
		SELECT r.id, r.from_load, %s
		FROM temp.tally_restored AS r
		WHERE r.taken_back AND r.columns IS NOT NULL`, l.Table.Name, listed("", columns), fromJSON(columns)))
}

func (l Log) restoreChanged() (int64, error) {
	columns, err := l.restorableColumns(false)
	if err != nil || columns == nil {
		return 0, err
	}
	return l.Tx.Change(fmt.Sprintf(`
		UPDATE %s AS log SET (%s) = (%s)
		FROM temp.tally_restored AS r
		WHERE NOT r.taken_back AND r.columns IS NOT NULL AND NOT r.edited
		  AND log.id = r.id AND log.load_id = r.from_load`, l.Table.Name, listed("", columns), fromJSON(columns)))
}

// restorableColumns lists the columns that were kept of the rows which a load took back, or of those which it changed.
// A column that was dropped since is left out. One that was added since is not among them, and so gets its default.
func (l Log) restorableColumns(takenBack bool) ([]string, error) {
	return db.All[string](l.Tx, `
		SELECT key
		FROM json_each((SELECT columns FROM temp.tally_restored WHERE taken_back = ? AND columns IS NOT NULL LIMIT 1))
		WHERE key IN (SELECT name FROM pragma_table_info(?))`, takenBack, l.Table.Name)
}
