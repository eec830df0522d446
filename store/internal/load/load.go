// Package load takes files into the database, and takes loads back. It stages
// each file, has it recognised, and writes what that leaves to add. It holds no SQL.
package load

import (
	"cmp"
	"context"
	"slices"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/problem"
)

// Result says what became of one file. store.Loaded documents it.
type Result struct {
	File   string
	ID     int64
	Format string

	Added, Known, Earlier, TakenBack int64
	Advice                           []string
	Bad, Filtered, Skipped, Voided   int64
	Completed                        bool
	Replaced                         []int64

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
	r, err := newReader(ctx, database, table, options)
	if err != nil {
		return nil, err
	}
	defer r.close()
	if err := refuseDatabase(database, inputs); err != nil {
		return nil, err
	}
	files, err := r.readAll(inputs)
	if err != nil {
		return nil, err
	}
	var rows int64
	for _, f := range files {
		rows += f.Count
	}
	var results []Result
	err = database.Write(ctx, intentFor(rows), func(t *db.Tx) (err error) {
		results, err = storeAll(t, r.table, files)
		// The commit copies the log into the database, and can use the room.
		r.close()
		return err
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

func refuseDatabase(database *db.DB, inputs []Input) error {
	for _, in := range inputs {
		if in.Reader == nil && database.Owns(in.Name) {
			return problem.BadOption(in.Name+" is the database itself", "name the database with --db, and the files to load after the table")
		}
	}
	return nil
}

func intentFor(rows int64) db.Intent {
	if rows > 100_000 {
		return db.CreateLarge
	}
	return db.Create
}

// storeAll stores staged files in a transaction.
func storeAll(t *db.Tx, table *dataset.Table, files []*file) ([]Result, error) {
	results := make([]Result, len(files))
	for i, f := range files {
		results[i] = f.result()
	}
	err := inSession(t, table, func(s *session) error {
		// All are taken out before any goes in, or a file would meet rows that are about to go.
		for i, f := range slices.Backward(files) {
			if f.mode != Replace {
				continue
			}
			if err := replace(s, f, &results[i]); err != nil {
				return err
			}
		}
		var last *Result
		for _, i := range storingOrder(files) {
			if err := storeFile(s, files[i], &results[i], last); err != nil {
				return err
			}
			last = &results[i]
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// storingOrder keeps files as they were given, except that those to be refreshed go by their last days.
func storingOrder(files []*file) []int {
	order := make([]int, len(files))
	for i := range order {
		order[i] = i
	}
	if !slices.ContainsFunc(files, func(f *file) bool { return f.mode != Refresh }) {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(files[a].Span.Last, files[b].Span.Last) })
	}
	return order
}

// storeFile stores one file, and completes its result. last is the result of the one before, if any.
func storeFile(s *session, f *file, r, last *Result) (err error) {
	switch {
	case f.excused != nil:
	case s.table.IsCatalogue():
		err = storeCatalogue(s, f, r)
	default:
		err = storeLog(s, f, r)
	}
	if db.IsConstraint(err) {
		return problem.Fail(problem.ErrBadInput, problem.Problem{
			File: f.name, Cause: "a row breaks a rule that was added to the database: " + err.Error(),
			Hint: "mend the file, or leave such rows out with --where",
		})
	}
	if err != nil {
		return err
	}
	if r.ID != 0 {
		r.Warnings = slices.Concat(f.problems(f.Notes...), r.Warnings)
	}
	// A file that changed nothing needs no new count.
	if last != nil && r.ID == 0 && !r.Completed {
		r.Total, r.Unmatched = last.Total, last.Unmatched
		return nil
	}
	r.Total, r.Unmatched, err = s.count()
	return err
}
