package ledger

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/internal/tables"
)

// This file changes and takes back stored rows, and keeps what undoing that takes. Meanwhile
// temp.tally_fates has a reload.Change for each, and temp.tally_values the file's rows that they name.

// Change carries out a plan's changes to stored rows, as a load's. If the file
// is read anew, its rows replace the stored ones whole, NULLs included.
func (l Log) Change(load int64, plan *reload.Plan, file *checked.Rows, anew bool) error {
	if err := l.Writer.Begin(); err != nil {
		return err
	}
	changes, err := l.listFates(plan)
	if err == nil && changes > 0 {
		err = l.listValues(plan, file)
	}
	if err != nil || changes == 0 {
		return err
	}
	if err := l.keepForUndo(load); err != nil {
		return err
	}
	err = l.Writer.Edit(load, "SELECT row_id FROM temp.tally_fates", func() error {
		return l.Tx.Script([]string{
			fmt.Sprintf("DELETE FROM %s WHERE (id, load_id) IN (SELECT row_id, from_load FROM temp.tally_fates WHERE fate = %d)", l.Table.Name, reload.TakeBack),
			l.update(reload.Correct, anew),
			l.update(reload.Fill, false),
		})
	})
	if err != nil {
		return err
	}
	from, err := db.All[int64](l.Tx, "SELECT DISTINCT from_load FROM temp.tally_fates")
	if err != nil {
		return err
	}
	if err := l.Tx.Script(append(l.updateOriginals(), "DROP TABLE temp.tally_fates", "DROP TABLE temp.tally_values"), load); err != nil {
		return err
	}
	return catalogue.Prune(l.Tx, Besides(from...))
}

func (l Log) listFates(plan *reload.Plan) (count int, err error) {
	var some []reload.Change
	insert := func() error {
		_, err := db.BulkEach(l.Tx, "INSERT INTO temp.tally_fates "+db.Rows, some, func(row []db.Value, c reload.Change) []db.Value {
			return append(row, db.Int(c.ID), db.Int(c.Load), db.Int(int64(c.Fate)), db.Int(c.Position))
		})
		some = some[:0]
		return err
	}
	for change, err := range plan.Changes() {
		if err == nil && count == 0 {
			err = l.Tx.Exec("CREATE TEMP TABLE tally_fates (row_id INTEGER, from_load INTEGER, fate INTEGER, position INTEGER)")
		}
		if some, count = append(some, change), count+1; err == nil && len(some) == 4096 {
			err = insert()
		}
		if err != nil {
			return 0, err
		}
	}
	return count, insert()
}

func (l Log) listValues(plan *reload.Plan, file *checked.Rows) error {
	columns := l.each(func(_ tables.Field, column string) string { return column })
	if err := l.Tx.Exec("CREATE TEMP TABLE tally_values (tally_unused, " + columns + ", tally_position INTEGER PRIMARY KEY)"); err != nil {
		return err
	}
	fields := append(slices.Clone(l.Fields), tables.Field{Type: tables.Number})
	for b, err := range file.Batches(0) {
		if err != nil {
			return err
		}
		b, positions := b.Keep(plan.Writes)
		if len(positions) == 0 {
			continue
		}
		if err := l.Writer.Respell(l.Fields, b); err != nil {
			return err
		}
		b.Columns = append(b.Columns, checked.Column{Values: positions})
		if _, err := logs.Bulk(l.Tx, "INSERT INTO temp.tally_values "+db.Rows, "NULL", fields, b); err != nil {
			return err
		}
	}
	return nil
}

// keepForUndo copies the rows that are about to change: one that goes, whole; and of any other, what may change.
func (l Log) keepForUndo(load int64) error {
	all, err := l.columns()
	if err != nil {
		return err
	}
	var written []string
	for _, f := range l.Fields {
		written = append(written, f.Column)
	}
	return l.Tx.Exec(fmt.Sprintf(`
		INSERT INTO tally_undo
		SELECT ?, f.from_load, f.row_id, f.fate = %[1]d, CASE WHEN log.id IS NULL THEN NULL WHEN f.fate = %[1]d THEN %s ELSE %s END, kept.columns
		FROM temp.tally_fates AS f
		LEFT JOIN %s AS log ON log.id = f.row_id AND log.load_id = f.from_load
		LEFT JOIN tally_originals AS kept ON kept.load_id = f.from_load AND kept.row_id = f.row_id`,
		reload.TakeBack, asJSON(all), asJSON(written), l.Table.Name), load)
}

// columns lists the log's columns besides id and load_id, the user's own included.
func (l Log) columns() ([]string, error) {
	return db.All[string](l.Tx, "SELECT name FROM pragma_table_info(?) WHERE name NOT IN ('id', 'load_id')", l.Table.Name)
}

func asJSON(columns []string) string {
	var pairs []string
	for _, name := range columns {
		pairs = append(pairs, fmt.Sprintf("%s, iif(typeof(log.%[2]s) = 'blob', json_array(hex(log.%[2]s)), log.%[2]s)", sqltext.Quote(name), sqltext.Name(name)))
	}
	return "json_object(" + strings.Join(pairs, ", ") + ")"
}

// update returns the statement that writes the rows of one fate.
func (l Log) update(fate reload.Fate, anew bool) string {
	assignments := l.each(func(f tables.Field, column string) string {
		switch {
		case anew, fate == reload.Correct && !f.Role.MayBeLacked():
			return fmt.Sprintf("%s = file.%[1]s", column)
		case !f.Role.MayBeLacked():
			return ""
		case fate == reload.Correct && f.Role != tables.Own:
			return fmt.Sprintf("%s = coalesce(file.%[1]s, log.%[1]s)", column)
		}
		return fmt.Sprintf("%s = coalesce(log.%[1]s, file.%[1]s)", column)
	})
	return fmt.Sprintf(`
		UPDATE %s AS log SET %s
		FROM temp.tally_fates AS f
		JOIN temp.tally_values AS file ON file.tally_position = f.position
		WHERE f.fate = %d AND log.id = f.row_id AND log.load_id = f.from_load`, l.Table.Name, assignments, fate)
}

// updateOriginals returns the statements that end the edits which the file has overridden.
// An edit of a row that only gained columns stands, and its original gains them too.
func (l Log) updateOriginals() []string {
	filled := l.each(func(f tables.Field, column string) string {
		if f.Role == tables.Own {
			return ""
		}
		return fmt.Sprintf("%s, coalesce(undo.original ->> %[1]s, file.%s)", sqltext.Quote(f.Column), column)
	})
	return []string{
		"DELETE FROM tally_originals WHERE (load_id, row_id) IN (SELECT from_load, row_id FROM temp.tally_fates)",
		fmt.Sprintf(`
			INSERT INTO tally_originals
			SELECT f.from_load, f.row_id, json_object(%s)
			FROM temp.tally_fates AS f
			JOIN tally_undo AS undo ON (undo.load_id, undo.from_load, undo.row_id) = (?1, f.from_load, f.row_id)
			JOIN temp.tally_values AS file ON file.tally_position = f.position
			WHERE f.fate = %d AND undo.original IS NOT NULL`, filled, reload.Fill),
	}
}
