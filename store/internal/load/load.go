// Package load takes files into the database, and takes loads back. It stages
// each file, has it recognised, and writes what that leaves to add. It holds no SQL.
package load

import (
	"context"
	"slices"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/logs"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/totals"
)

// Result says what became of one file. store.Loaded documents it.
type Result struct {
	File   string
	ID     int64
	Format string

	Added, Known, Earlier  int64
	Bad, Filtered, Skipped int64
	Completed              bool
	Replaced               []int64

	Total, Unmatched int64
	Warnings         []problem.Problem
}

func (r *Result) warn(warnings ...problem.Problem) {
	for _, w := range warnings {
		w.File = r.File
		r.Warnings = append(r.Warnings, w)
	}
}

// Load stores all of some files or none. They are read before the lock is taken.
func Load(ctx context.Context, database *db.DB, table string, inputs []Input, options Options) ([]Result, error) {
	r, err := newReader(ctx, table, options)
	if err != nil {
		return nil, err
	}
	defer r.close()
	for _, in := range inputs {
		if in.Reader == nil && database.Owns(in.Name) {
			return nil, problem.BadOption(in.Name+" is the database itself", "name the database with --db, and the files to load after the table")
		}
	}
	files, err := r.readAll(inputs)
	if err != nil {
		return nil, err
	}
	var results []Result
	err = database.Write(ctx, intentFor(files), func(t *db.Tx) error {
		return inSession(t, r.table, func(s *session) (err error) {
			results, err = s.storeAll(files, r.options)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

func intentFor(files []*file) db.Intent {
	var rows int64
	for _, f := range files {
		rows += f.Count
	}
	if rows > 100_000 {
		return db.CreateLarge
	}
	return db.Create
}

// session is a transaction that changes one table.
type session struct {
	tx    *db.Tx
	table *dataset.Table
	rows  *logs.Writer
	// history is read when first needed, and again after anything is taken out of it.
	history *overlap.History
}

// inSession calls change with names and titles up to date, and leaves them so.
func inSession(t *db.Tx, table *dataset.Table, change func(*session) error) error {
	s := &session{tx: t, table: table, rows: logs.NewWriter(t, table)}
	if err := catalogue.CatchUp(t); err != nil {
		return err
	}
	if err := change(s); err != nil {
		return err
	}
	if err := s.rows.Close(); err != nil {
		return err
	}
	return catalogue.CatchUp(t)
}

// catalogue returns the table itself if it is a catalogue, or else the log's catalogue, which may be nil.
func (s *session) catalogue() *dataset.Table {
	if s.table.IsCatalogue() {
		return s.table
	}
	return s.table.Catalogue
}

func (s *session) storeAll(files []*file, options Options) ([]Result, error) {
	results, modes := make([]Result, len(files)), make([]Mode, len(files))
	for i, f := range files {
		results[i], modes[i] = f.result(), options.Mode
	}
	// All are taken out before any goes in, or a file would meet rows that are about to go.
	for i := len(files) - 1; i >= 0 && options.Mode == Replace; i-- {
		var err error
		modes[i], err = s.replace(files[i], &results[i])
		if err != nil {
			return nil, err
		}
	}
	store := storeLog
	if s.table.IsCatalogue() {
		store = storeCatalogue
	}
	for i, f := range files {
		r := &results[i]
		err := store(s, f, modes[i], options.Progress, r)
		if db.IsConstraint(err) {
			return nil, problem.Fail(problem.ErrBadInput, problem.Problem{
				File: f.name, Cause: "a row breaks a rule that was added to the database: " + err.Error(),
				Hint: "mend the file, or leave such rows out with --where",
			})
		}
		if err != nil {
			return nil, err
		}
		if r.ID != 0 {
			r.Warnings = slices.Concat(f.problems(f.Notes...), r.Warnings)
		}
		if i > 0 && r.ID == 0 && !r.Completed {
			r.Total, r.Unmatched = results[i-1].Total, results[i-1].Unmatched
		} else if err := s.count(r); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (s *session) count(r *Result) (err error) {
	r.Unmatched, err = catalogue.Unmatched(s.tx, s.catalogue())
	if err != nil {
		return err
	}
	if s.table.IsCatalogue() {
		r.Total, err = catalogue.Count(s.tx, s.table)
		return err
	}
	count, err := totals.CountRows(s.tx, s.table)
	r.Total = count.Rows
	return err
}
