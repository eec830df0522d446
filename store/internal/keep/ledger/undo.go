package ledger

import (
	"fmt"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/logs"
)

// Needing returns the last load that rests on another: a later version of its days, or one that has changed or claimed
// a row which that had brought, changed or claimed.
func Needing(t *db.Tx, id int64) (Load, error) {
	return db.One[Load](t, `
		WITH touched (from_load, row_id) AS (
		  SELECT from_load, row_id FROM tally_undo WHERE load_id = ?1
		  UNION
		  SELECT from_load, row_id FROM tally_claims WHERE added_by = ?1 OR ended_by = ?1
		), needing (load_id) AS (
		  SELECT later.load_id
		  FROM tally_versions AS v
		  JOIN tally_versions AS later ON later.export = v.export AND later.id > v.id
		  -- A moment divided by 10000 is its day.
		  WHERE v.load_id = ?1 AND (
		    (later.first / 10000 <= v.last / 10000 AND later.last / 10000 >= v.first / 10000)
		    OR (later.undated > 0 AND v.undated > 0)
		  )
		  UNION ALL
		  SELECT load_id FROM tally_undo WHERE load_id > ?1 AND (from_load = ?1 OR (from_load, row_id) IN touched)
		  UNION ALL
		  SELECT coalesce(ended_by, added_by) FROM tally_claims WHERE from_load = ?1 OR (from_load, row_id) IN touched
		)
		`+selectLoad+"WHERE id = (SELECT max(load_id) FROM needing) AND id > ?1", id)
}

// Undo removes a load's rows, and puts back what it changed or took back. It counts both.
func (l Log) Undo(load int64) (removed, restored int64, err error) {
	first, last, err := RowIDs(l.Tx, []int64{load})
	if err != nil {
		return 0, 0, err
	}
	removed, err = l.Writer.Remove(load, logs.IDs{First: first, Last: last})
	if err != nil {
		return 0, 0, err
	}
	if err := l.Tx.Exec("DELETE FROM tally_originals WHERE load_id = ?", load); err != nil {
		return 0, 0, err
	}
	if err := undoClaims(l.Tx, load); err != nil {
		return 0, 0, err
	}
	restored, err = l.restore(load)
	return removed, restored, err
}

// restore puts back the rows of tally_undo, and counts them. One that was edited by hand since the load stays so.
func (l Log) restore(load int64) (restored int64, err error) {
	hasChanged, err := db.One[bool](l.Tx, "SELECT EXISTS (SELECT 1 FROM tally_undo WHERE load_id = ?)", load)
	if err != nil || !hasChanged {
		return 0, err
	}
	if err := l.listRestored(load); err != nil {
		return 0, err
	}
	err = l.Writer.Edit(load, "SELECT id FROM temp.tally_restored", func() error {
		inserted, err := l.restoreTakenBack()
		if err != nil {
			return err
		}
		updated, err := l.restoreChanged()
		restored = inserted + updated
		return err
	})
	if err != nil {
		return 0, err
	}
	return restored, l.Tx.Script([]string{
		// Each row gets back the original that it had. One that was edited since has its earlier values for that.
		"DELETE FROM tally_originals WHERE (load_id, row_id) IN (SELECT from_load, id FROM temp.tally_restored)",
		`INSERT INTO tally_originals (load_id, row_id, columns)
		 SELECT from_load, id, coalesce(original, columns)
		 FROM temp.tally_restored
		 WHERE original IS NOT NULL OR edited`,
		// The ledger follows the rows that have new ids.
		`UPDATE tally_undo SET row_id = r.id
		 FROM temp.tally_restored AS r
		 WHERE r.id <> r.row_id AND (tally_undo.from_load, tally_undo.row_id) = (r.from_load, r.row_id)`,
		`UPDATE tally_claims SET row_id = r.id
		 FROM temp.tally_restored AS r
		 WHERE r.id <> r.row_id AND (tally_claims.from_load, tally_claims.row_id) = (r.from_load, r.row_id)`,
		`UPDATE tally_versions SET last_id = r.id
		 FROM (SELECT from_load, max(id) AS id FROM temp.tally_restored GROUP BY from_load) AS r
		 WHERE load_id = r.from_load AND last_id < r.id`,
		"DROP TABLE temp.tally_restored",
	})
}

// listRestored copies a load's rows of tally_undo to temp.tally_restored, each with the id that it is
// to have. That is a new one if another row has taken its own.
func (l Log) listRestored(load int64) error {
	return l.Tx.Exec(fmt.Sprintf(`
		CREATE TEMP TABLE tally_restored AS
		WITH highest AS (
		  SELECT max(coalesce((SELECT max(id) FROM %[1]s), 0),
		             (SELECT max(last_id) FROM tally_versions WHERE table_name = '%[1]s')) AS id
		), undo AS (
		  SELECT *, taken_back AND columns IS NOT NULL AND row_id IN (SELECT id FROM %[1]s) AS displaced
		  FROM tally_undo
		  WHERE load_id = ?
		)
		SELECT from_load, row_id, taken_back, columns, original,
		       CASE WHEN displaced THEN highest.id + row_number() OVER (ORDER BY displaced DESC, from_load, row_id)
		            ELSE row_id END AS id,
		       NOT taken_back AND EXISTS (
		         SELECT 1 FROM tally_originals AS kept WHERE (kept.load_id, kept.row_id) = (from_load, undo.row_id)
		       ) AS edited
		FROM undo, highest`, l.Table.Name), load)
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

// Delete forgets a load, with the later versions that changed nothing because of it, and the stamps that rest on it.
func Delete(t *db.Tx, load int64) error {
	versions, err := db.All[int64](t, `
		SELECT later.id
		FROM tally_versions AS v
		JOIN tally_versions AS later ON later.export = v.export
		WHERE v.load_id = ? AND (later.id = v.id OR (later.id > v.id AND later.load_id = 0))
		ORDER BY later.id DESC`, load)
	if err != nil {
		return err
	}
	for _, id := range versions {
		if err := deleteVersion(t, id); err != nil {
			return err
		}
	}
	if err := dropLoneFingerprints(t); err != nil {
		return err
	}
	return t.Script([]string{
		"DELETE FROM tally_files WHERE ?1 BETWEEN first_load AND last_load",
		"DELETE FROM loads WHERE id = ?1",
	}, load)
}

// deleteVersion forgets a version. The exports that it joined part again.
func deleteVersion(t *db.Tx, id int64) error {
	return t.Script([]string{
		`UPDATE tally_versions SET export = was.value
		 FROM (SELECT key, value FROM tally_versions, json_each(joined) WHERE tally_versions.id = ?1) AS was
		 WHERE id = CAST(was.key AS INTEGER)`,
		"DELETE FROM tally_versions WHERE id = ?1",
	}, id)
}
