package store

import (
	"database/sql"
	"fmt"
	"slices"
	"time"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/overlap"
)

// writer stores the staged files of one call, inside its transaction.
type writer struct {
	*loader
	tx tx

	// history is read when first needed, and again after anything is taken out of it.
	history *overlap.History
	// triggers holds the table's triggers while they are suspended.
	triggers []schemaObject
}

func (w *writer) storeAll(files []*staged) ([]Loaded, error) {
	if err := catchUp(w.tx); err != nil {
		return nil, err
	}
	results := make([]Loaded, len(files))
	for i, f := range files {
		results[i] = f.result()
	}
	// All are taken out before any goes in, or a file would meet rows that are about to go.
	for i := len(files) - 1; i >= 0 && w.Mode == Replace; i-- {
		if err := w.replace(files[i], &results[i]); err != nil {
			return nil, err
		}
	}
	for i, f := range files {
		r := &results[i]
		if err := w.store(f, r); err != nil {
			return nil, err
		}
		if r.ID != 0 {
			r.Warnings = slices.Concat(problems(f.name, f.Notes...), r.Warnings)
		}
		if i > 0 && r.ID == 0 && !r.Completed {
			r.Total, r.Unmatched = results[i-1].Total, results[i-1].Unmatched
		} else if err := w.count(r); err != nil {
			return nil, err
		}
	}
	if err := w.resumeTriggers(); err != nil {
		return nil, err
	}
	return results, catchUp(w.tx)
}

func (w *writer) store(f *staged, r *Loaded) error {
	file := &overlap.File{HasIDs: f.HasIDs, Hashes: f.Hashes(), Written: f.Written(), Print: overlap.Print{
		Path: f.path, Scope: scopeOf(w.reading.Columns), Records: f.Count, BadRows: f.BadCount, Span: f.Span,
		RecordSum: f.RecordSum, ValueSum: f.ValueSum, Bytes: f.digest, OpenLine: f.Open.Line, OpenText: f.Open.Text,
	}}
	if w.set.IsCatalogue() {
		return w.storeCatalogue(f, file, r)
	}
	if err := file.Measure(); err != nil {
		return err
	}
	p, err := w.plan(f, file, r)
	if err != nil {
		return err
	}
	r.Added, r.Known = f.Count-p.known, p.known
	if p.earlier != nil {
		r.Earlier = p.earlier.Load
	}
	if changes, err := w.bringsChanges(f, r); err != nil || r.Added == 0 && !changes {
		return err
	}
	if r.ID, err = w.addLoad(f, r, p.continues); err != nil {
		return err
	}
	if f.Catalogue != nil {
		if err := applyCatalogue(w.tx, w.set.Counted.Catalogue, r.ID); err != nil {
			return err
		}
	}
	return w.addRows(f, file, p, r)
}

// bringsChanges reports whether a counted file's catalogue or query is not the one in effect.
func (w *writer) bringsChanges(f *staged, r *Loaded) (changes bool, err error) {
	if f.Catalogue != nil {
		if changes, err = w.stageCatalogue(w.set.Counted.Catalogue, f.Catalogue, r); err != nil {
			return false, err
		}
	}
	if f.Query == nil || changes {
		return changes, nil
	}
	query, err := storedQuery(w.tx, w.set)
	return query != jsonArray(f.Query), err
}

func (w *writer) addLoad(f *staged, r *Loaded, continues int64) (id int64, err error) {
	path := f.path
	if path == "" {
		path = "-"
	}
	return one[int64](w.tx, `
		INSERT INTO loads (table_name, file, rows, loaded_at, format, left_out, bad_rows, first_date, last_date, continues, query)
		VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, ''), nullif(?, ''), nullif(?, 0), ?)
		RETURNING id`,
		w.set.Name, path, r.Added, time.Now().UTC().Format(time.RFC3339), r.Format, r.Known, r.Bad,
		f.Span.First.String(), f.Span.Last.String(), continues, sql.NullString{String: jsonArray(f.Query), Valid: f.Query != nil})
}

func (w *writer) count(r *Loaded) (err error) {
	query := fmt.Sprintf("SELECT coalesce(sum(rows), 0) FROM row_blocks WHERE table_name = '%s'", w.set.Name)
	if w.set.IsCatalogue() {
		query = "SELECT count(*) FROM " + w.set.Name
	}
	if r.Total, err = one[int64](w.tx, query); err == nil && (w.set == dataset.Visits || w.set == dataset.Pages) {
		r.Unmatched, err = one[int64](w.tx, "SELECT coalesce(sum(views), 0) FROM visit_totals WHERE page_code NOT IN (SELECT page_code FROM pages)")
	}
	return err
}

// suspendTriggers drops the triggers that sum the table's rows one at a time.
// No other connection ever sees them missing. It also spares SQLite the CHECK
// constraints, all of which staging has already enforced.
func (w *writer) suspendTriggers() (err error) {
	if w.triggers != nil {
		return nil
	}
	w.triggers, err = all[schemaObject](w.tx, `
		SELECT type, name, sql FROM sqlite_schema
		WHERE type = 'trigger' AND name IN (?1 || '_inserted', ?1 || '_deleted', ?1 || '_id_is_free')`, w.set.Name)
	for _, trigger := range w.triggers {
		if err == nil {
			err = w.tx.exec("DROP TRIGGER " + trigger.Name)
		}
	}
	if err != nil {
		return err
	}
	return w.tx.exec("PRAGMA ignore_check_constraints = 1")
}

func (w *writer) resumeTriggers() error {
	for _, trigger := range w.triggers {
		if err := w.tx.exec(trigger.SQL); err != nil {
			return err
		}
	}
	return w.tx.exec("PRAGMA ignore_check_constraints = 0")
}
