package ledger

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/internal/tables"
)

// This file changes and takes back stored rows, and keeps copies from which that can be undone. Meanwhile
// temp.tally_fates has a row for each reload.Change, and temp.tally_values has the file's rows that those name.

// Apply carries out a plan's changes to stored rows, as a load's.
func (l Log) Apply(load int64, plan *reload.Plan, file *checked.Rows) error {
	if err := l.Writer.Begin(); err != nil {
		return err
	}
	if !plan.HasChanges() {
		return nil
	}
	if err := l.listFates(plan); err != nil {
		return err
	}
	if err := l.listValues(plan, file); err != nil {
		return err
	}
	if err := l.applyClaims(load); err != nil {
		return err
	}
	// The rest is about the rows themselves.
	err := l.Tx.Exec("DELETE FROM temp.tally_fates WHERE fate IN (?, ?)", reload.Claim, reload.Release)
	if err != nil {
		return err
	}
	if err := l.keepForUndo(load); err != nil {
		return err
	}
	edit := func() error {
		return l.Tx.Script([]string{
			l.takingBack(), l.correcting(reload.Correct), l.correcting(reload.Overwrite),
			l.filling(reload.Fill), l.filling(reload.Rename),
		})
	}
	if err := l.Writer.Edit(load, "SELECT row_id FROM temp.tally_fates", edit); err != nil {
		return err
	}
	if err := l.endOverriddenEdits(load); err != nil {
		return err
	}
	changedLoads, err := db.All[int64](l.Tx, "SELECT DISTINCT from_load FROM temp.tally_fates")
	if err != nil {
		return err
	}
	if err := l.Tx.Script([]string{"DROP TABLE temp.tally_fates", "DROP TABLE temp.tally_values"}); err != nil {
		return err
	}
	return catalogue.Prune(l.Tx, Besides(changedLoads...))
}

func (l Log) listFates(plan *reload.Plan) error {
	err := l.Tx.Exec(`
		CREATE TEMP TABLE tally_fates (row_id INTEGER, from_load INTEGER, fate INTEGER, position INTEGER,
		                               stated_by INTEGER)`)
	if err != nil {
		return err
	}
	values := func(row []api.Value, c reload.Change) []api.Value {
		return append(row, db.Int(c.ID), db.Int(c.Load), db.Int(int64(c.Fate)), db.Int(c.Position), db.Int(c.StatedBy))
	}
	for changes, err := range plan.Changes() {
		if err != nil {
			return err
		}
		if _, err := db.BulkEach(l.Tx, "INSERT INTO temp.tally_fates "+db.ValuesList, changes, values); err != nil {
			return err
		}
	}
	return nil
}

func (l Log) listValues(plan *reload.Plan, file *checked.Rows) error {
	create := "CREATE TEMP TABLE tally_values (%s, tally_position INTEGER PRIMARY KEY)"
	if err := l.Tx.Exec(fmt.Sprintf(create, listed("", columnsOf(l.Fields)))); err != nil {
		return err
	}
	withPosition := append(slices.Clone(l.Fields), tables.Field{Type: tables.Number})
	for batch, err := range file.Batches(0) {
		if err != nil {
			return err
		}
		written, positions := batch.Filter(plan.Writes)
		if len(positions) == 0 {
			continue
		}
		if err := l.Writer.Respell(l.Fields, written); err != nil {
			return err
		}
		written.Columns = append(written.Columns, checked.Column{Values: positions})
		_, err = logs.Bulk(l.Tx, "INSERT INTO temp.tally_values "+db.ValuesList, withPosition, written)
		if err != nil {
			return err
		}
	}
	return nil
}

// keepForUndo copies the rows that are about to change. It copies all the columns of one that is taken back, and of any
// other only those that the file has.
func (l Log) keepForUndo(load int64) error {
	all, err := allColumns(l.Tx, l.Table)
	if err != nil {
		return err
	}
	return l.Tx.Exec(fmt.Sprintf(`
		INSERT INTO tally_undo (load_id, from_load, row_id, taken_back, columns, original)
		SELECT ?1, f.from_load, f.row_id, f.fate = ?2,
		       CASE WHEN log.id IS NULL THEN NULL WHEN f.fate = ?2 THEN %s ELSE %s END,
		       kept.columns
		FROM temp.tally_fates AS f
		LEFT JOIN %s AS log ON log.id = f.row_id AND log.load_id = f.from_load
		LEFT JOIN tally_originals AS kept ON kept.load_id = f.from_load AND kept.row_id = f.row_id`,
		asJSON(all), asJSON(columnsOf(l.Fields)), l.Table.Name), load, reload.TakeBack)
}

func (l Log) takingBack() string {
	return fmt.Sprintf(`
		DELETE FROM %s WHERE (id, load_id) IN (SELECT row_id, from_load FROM temp.tally_fates WHERE fate = %d)`,
		l.Table.Name, reload.TakeBack)
}

// Each of these sets a column from the file's row and the stored one.
const (
	takeFile     = "%s = file.%[1]s"
	preferFile   = "%s = coalesce(file.%[1]s, log.%[1]s)"
	preferStored = "%s = coalesce(log.%[1]s, file.%[1]s)"
)

// correcting returns the statement that gives stored rows the file's values.
func (l Log) correcting(fate reload.Fate) string {
	var assignments []string
	for _, f := range l.Fields {
		form := preferFile
		switch {
		case fate == reload.Overwrite || !f.Role.MayBeLacked():
			form = takeFile
		case f.Role == tables.Own:
			// The user may have written in their own column.
			form = preferStored
		}
		assignments = append(assignments, fmt.Sprintf(form, sqltext.Name(f.Column)))
	}
	return l.updating(fate, assignments)
}

// filling returns the statement that gives stored rows the columns that they lack and, for Rename, the file's name.
func (l Log) filling(fate reload.Fate) string {
	var assignments []string
	for _, f := range l.Fields {
		if f.Role.MayBeLacked() {
			assignments = append(assignments, fmt.Sprintf(preferStored, sqltext.Name(f.Column)))
		} else if f.Role == tables.Who && fate == reload.Rename {
			assignments = append(assignments, fmt.Sprintf(takeFile, sqltext.Name(f.Column)))
		}
	}
	return l.updating(fate, assignments)
}

func (l Log) updating(fate reload.Fate, assignments []string) string {
	return fmt.Sprintf(`
		UPDATE %s AS log SET %s
		FROM temp.tally_fates AS f
		JOIN temp.tally_values AS file ON file.tally_position = f.position
		WHERE f.fate = %d AND log.id = f.row_id AND log.load_id = f.from_load`,
		l.Table.Name, strings.Join(assignments, ", "), fate)
}

// endOverriddenEdits is for the rows that were edited by hand, of which tally_originals has what their file said. If
// this file has changed or taken back such a row, that original goes. If the row only gained columns or another name,
// the edit stands, and the original gains them too.
func (l Log) endOverriddenEdits(load int64) error {
	err := l.Tx.Exec(`
		DELETE FROM tally_originals WHERE (load_id, row_id) IN (SELECT from_load, row_id FROM temp.tally_fates)`)
	if err != nil {
		return err
	}
	var filled []string
	for _, field := range l.Table.Fields {
		key, inFile := sqltext.Quote(field.Column), "file."+sqltext.Name(field.Column)
		value := fmt.Sprintf("coalesce(undo.original ->> %s, %s)", key, inFile)
		if field.Role == tables.Who {
			value = fmt.Sprintf("iif(f.fate = %d, %s, %s)", reload.Rename, inFile, value)
		}
		filled = append(filled, key, value)
	}
	return l.Tx.Exec(`
		INSERT INTO tally_originals (load_id, row_id, columns)
		SELECT f.from_load, f.row_id, json_object(`+strings.Join(filled, ", ")+`)
		FROM temp.tally_fates AS f
		JOIN tally_undo AS undo ON (undo.load_id, undo.from_load, undo.row_id) = (?, f.from_load, f.row_id)
		JOIN temp.tally_values AS file ON file.tally_position = f.position
		WHERE f.fate IN (?, ?) AND undo.original IS NOT NULL`, load, reload.Fill, reload.Rename)
}
