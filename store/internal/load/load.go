// Package load takes files into the database, and takes loads back. It stages each
// file, has package reload decide on it, and writes what that says. It holds no SQL.
package load

import (
	"cmp"
	"context"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// Result says what became of one file.
type Result struct {
	File string
	// ID is the new load, or 0 if the file changed nothing.
	ID int64
	// Format is what the file was read as.
	Format string
	// Added counts the new rows, or a catalogue's entries. Changed counts the stored
	// rows that the file corrected, and TakenBack those that it no longer has.
	Added, Changed, TakenBack int64
	// Known counts the rows that earlier loads hold, the last of which is Earlier. Of those, Filled gained columns.
	Known, Earlier, Filled int64
	// Bad counts the rows that SkipBad dropped, Filtered those that Where left out,
	// Skipped a log's requests that are no visits, and Voided the rows that the file marks as void.
	Bad, Filtered, Skipped, Voided int64
	// Total counts the table's rows afterwards, and Unmatched the visits in it that match no page.
	Total, Unmatched int64
	Warnings         []problem.Problem
}

func (r *Result) warn(warnings ...problem.Problem) {
	for _, w := range warnings {
		w.File = r.File
		r.Warnings = append(r.Warnings, w)
	}
}

// Load stores all of some files or none, and returns their results with the older files first.
// They are read before the lock is taken.
func Load(ctx context.Context, database *db.DB, table string, inputs []Input, o api.LoadOptions) ([]Result, error) {
	r, err := newReader(ctx, database, table, o)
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
func storeAll(t *db.Tx, table *tables.Table, files []*file) ([]Result, error) {
	results := make([]Result, len(files))
	for i, f := range files {
		results[i] = f.result()
	}
	err := inSession(t, table, func(s *session) error {
		var last *Result
		for i := range files {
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

// olderFirst orders the files of a log by their last days, so that each meets the versions before it.
// Of two that end on one day, the one that was saved later has the last word.
func olderFirst(a, b *file) int {
	order := cmp.Compare(a.version.Last.Day(), b.version.Last.Day())
	if order != 0 || a.version.Last == 0 {
		return order
	}
	return a.saved().Compare(b.saved())
}

// storeFile stores one file, and completes its result. last is the result of the one before, if any.
func storeFile(s *session, f *file, r, last *Result) (err error) {
	switch {
	case f.upgraded != nil:
		var earlier ledger.Load
		earlier, err = ledger.LastLoadOf(s.tx, []int64{f.upgraded.Source})
		r.Format, r.Known, r.Earlier = earlier.Format, f.upgraded.Rows, earlier.ID
	case s.table.IsCatalogue():
		err = storeCatalogue(s, f, r)
	default:
		err = storeLog(s, f, r)
	}
	if db.IsConstraint(err) {
		return problem.Fail(problem.ErrBadInput, problem.Problem{
			File: f.name, Cause: "a row breaks a rule that was added to the database: " + err.Error(),
			Remedies: []problem.Remedy{problem.WithFlag("mend the file, or leave such rows out with", "where", "HEADER!=VALUE")},
		})
	}
	if err != nil {
		return err
	}
	if r.ID != 0 {
		r.Warnings = slices.Concat(f.problems(f.Notes...), r.Warnings)
	}
	// A file that changed nothing needs no new count.
	if last != nil && r.ID == 0 {
		r.Total, r.Unmatched = last.Total, last.Unmatched
		return nil
	}
	r.Total, r.Unmatched, err = s.count()
	return err
}
