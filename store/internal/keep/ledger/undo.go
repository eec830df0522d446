package ledger

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/sqltext"
)

// Needing returns the last load that rests on another: a later version of its days, or one that changed its rows.
func Needing(t *db.Tx, id int64) (Load, error) {
	return db.One[Load](t, selectLoad+`WHERE id = (
		SELECT max(later.load_id)
		FROM tally_versions AS v
		JOIN tally_versions AS later ON later.source = v.source AND later.id > v.id AND later.load_id > 0
		WHERE v.load_id = ?1 AND (
		  later.first / 10000 <= v.last / 10000 AND later.last / 10000 >= v.first / 10000 OR later.undated > 0 AND v.undated > 0
		  OR EXISTS (SELECT 1 FROM tally_undo WHERE load_id = later.load_id AND from_load = ?1)
		)
	)`, id)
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
	restored, err = l.restore(load)
	return removed, restored, err
}

// restore puts back the rows of tally_undo, and counts them. One that was edited by hand since the load stays so.
func (l Log) restore(load int64) (restored int64, err error) {
	if some, err := db.One[bool](l.Tx, "SELECT EXISTS (SELECT 1 FROM tally_undo WHERE load_id = ?)", load); !some {
		return 0, err
	}
	if err := l.listRestored(load); err != nil {
		return 0, err
	}
	statements, err := l.restoring()
	if err != nil {
		return 0, err
	}
	err = l.Writer.Edit(load, "SELECT id FROM temp.tally_restored", func() error {
		for _, statement := range statements {
			n, err := l.Tx.Change(statement)
			if restored += n; err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return restored, l.Tx.Script([]string{
		"DELETE FROM tally_originals WHERE (load_id, row_id) IN (SELECT from_load, id FROM temp.tally_restored)",
		`INSERT INTO tally_originals
		 SELECT from_load, id, coalesce(original, columns) FROM temp.tally_restored WHERE original IS NOT NULL OR edited`,
		`UPDATE tally_undo SET row_id = r.id
		 FROM temp.tally_restored AS r WHERE r.id <> r.row_id AND (tally_undo.from_load, tally_undo.row_id) = (r.from_load, r.row_id)`,
		`UPDATE tally_versions SET last_id = r.id
		 FROM (SELECT from_load, max(id) AS id FROM temp.tally_restored GROUP BY 1) AS r WHERE load_id = r.from_load AND last_id < r.id`,
		"DROP TABLE temp.tally_restored",
	})
}

// listRestored copies a load's rows of tally_undo to temp.tally_restored, each with the id that it is
// to have. That is a new one if another row has taken its own.
func (l Log) listRestored(load int64) error {
	return l.Tx.Exec(fmt.Sprintf(`
		CREATE TEMP TABLE tally_restored AS
		WITH highest AS (
		  SELECT max(coalesce((SELECT max(id) FROM %[1]s), 0), (SELECT max(last_id) FROM tally_versions WHERE table_name = '%[1]s')) AS id
		), undo AS (
		  SELECT *, taken_back AND columns IS NOT NULL AND row_id IN (SELECT id FROM %[1]s) AS displaced FROM tally_undo WHERE load_id = %d
		)
		SELECT from_load, row_id, taken_back, columns, original,
		       iif(displaced, highest.id + row_number() OVER (ORDER BY displaced DESC, from_load, row_id), row_id) AS id,
		       NOT taken_back AND EXISTS (SELECT 1 FROM tally_originals AS kept WHERE (kept.load_id, kept.row_id) = (from_load, undo.row_id)) AS edited
		FROM undo, highest`, l.Table.Name, load))
}

// restoring returns the statements that put back the rows which were taken back, and those which were changed.
// A column that was added since gets its default, and one that was dropped is left out.
func (l Log) restoring() (statements []string, err error) {
	columns, err := l.columns()
	if err != nil {
		return nil, err
	}
	for _, takenBack := range []bool{true, false} {
		rows := fmt.Sprintf("temp.tally_restored AS r WHERE r.taken_back = %t AND r.columns IS NOT NULL AND NOT r.edited", takenBack)
		kept, err := db.All[string](l.Tx, "SELECT key FROM json_each((SELECT columns FROM "+rows+" LIMIT 1))")
		if err != nil {
			return nil, err
		}
		var names, values []string
		for _, name := range slices.DeleteFunc(kept, func(name string) bool { return !slices.Contains(columns, name) }) {
			names = append(names, sqltext.Name(name))
			values = append(values, "(SELECT iif(type = 'array', unhex(value ->> 0), value) FROM json_each(r.columns) WHERE key = "+sqltext.Quote(name)+")")
		}
		form := "UPDATE %s AS log SET (%s) = (%s) FROM %s AND log.id = r.id AND log.load_id = r.from_load"
		if takenBack {
			form = "INSERT INTO %s (%s, id, load_id) SELECT %s, r.id, r.from_load FROM %s"
		}
		if names != nil {
			statements = append(statements, fmt.Sprintf(form, l.Table.Name, strings.Join(names, ", "), strings.Join(values, ", "), rows))
		}
	}
	return statements, nil
}

// Delete forgets a load, with the later versions that changed nothing because of it, and the stamps that rest on it.
func Delete(t *db.Tx, load int64) error {
	ids, err := db.All[int64](t, `
		SELECT later.id
		FROM tally_versions AS v
		JOIN tally_versions AS later ON later.source = v.source AND (later.id = v.id OR later.id > v.id AND later.load_id = 0)
		WHERE v.load_id = ?
		ORDER BY 1 DESC`, load)
	for i := 0; err == nil && i < len(ids); i++ {
		err = t.Script([]string{
			// The sources that it joined part again.
			`UPDATE tally_versions SET source = j.value
			 FROM (SELECT key, value FROM tally_versions, json_each(joined) WHERE tally_versions.id = ?1) AS j WHERE id = CAST(j.key AS INTEGER)`,
			"DELETE FROM tally_versions WHERE id = ?1",
		}, ids[i])
	}
	if err != nil {
		return err
	}
	return t.Script([]string{"DELETE FROM tally_files WHERE ?1 BETWEEN first_load AND last_load", "DELETE FROM loads WHERE id = ?1"}, load)
}
