// Package load takes files into the database, and undoes loads. It is the one package that uses both read and keep. It
// takes the files and options of a call, and gives what became of each file. It holds no SQL.
//
// Start with Load. reading.go has each file read into checked rows, before the write lock is taken. store_log.go then
// looks the file up by its bytes (known.go), has package reload decide on it, and writes what that says or asks
// (question.go). Updates does the same for those files of a source that have changed. proofs.go and misread.go carry
// what one file shows of a till's columns over to the others.
package load

import (
	"cmp"
	"context"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// Purpose says what a database will be asked after a Load.
type Purpose int

// The purposes.
const (
	// ForAnything keeps the rows.
	ForAnything Purpose = iota
	// ForAllTime is for an empty log that will be asked only for its totals of all time, and never loaded again.
	ForAllTime
)

// needsRows reports whether some files' rows must be stored, and not just their totals. Even ForAllTime they must be if
// there is a second file to compare with them, or if they are a diary's, whose order decides the name of each sport.
func (p Purpose) needsRows(table *tables.Table, files []*file) bool {
	return p == ForAnything || len(files) > 1 || table == tables.Diary
}

// Load stores all of some files or none, and returns their results with the older files first.
func Load(
	ctx context.Context, database *db.DB, table string, sources []api.Source, o api.LoadOptions, purpose Purpose,
) ([]api.Loaded, error) {
	r, err := newReading(ctx, database, table, o)
	if err != nil {
		return nil, err
	}
	defer r.close()
	if err := refuseDatabase(database, sources); err != nil {
		return nil, err
	}
	files, err := r.readAll(sources)
	if err != nil {
		return nil, err
	}
	var rows int64
	for _, f := range files {
		rows += f.Count
	}
	var results []api.Loaded
	err = database.Write(ctx, intentFor(rows), func(t *db.Tx) error {
		// The commit copies the journal into the database, and can use the room that the checked rows took.
		defer r.close()
		return inSession(t, r.table, func(s *session) (err error) {
			s.rows.OnlySums = !purpose.needsRows(r.table, files)
			results, err = r.storeAll(s, files)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// storeAll stores the files that were read, unless they show an earlier one to be misread.
func (r *reading) storeAll(s *session, files []*file) ([]api.Loaded, error) {
	if err := r.catchUp(s.tx, files); err != nil {
		return nil, err
	}
	guesses, err := newGuessCheck(s, nil)
	if err != nil {
		return nil, err
	}
	results := make([]api.Loaded, len(files))
	for i, f := range files {
		results[i], err = s.store(f)
		if err != nil {
			return nil, err
		}
	}
	for i, f := range files {
		if stop, err := guesses.check(f, &results[i]); stop != nil || err != nil {
			return nil, cmp.Or(err, stop)
		}
	}
	return results, nil
}

func refuseDatabase(database *db.DB, sources []api.Source) error {
	for _, source := range sources {
		if source.Reader == nil && database.Owns(source.Name) {
			return problem.BadOption(source.Name+" is the database itself",
				"name the database with --db, and the files to load after the table")
		}
	}
	return nil
}

// largeRows is how many rows it takes for a new database to be quicker to fill without its write-ahead log.
const largeRows = 100_000

func intentFor(rows int64) db.Intent {
	if rows > largeRows {
		return db.CreateLarge
	}
	return db.Create
}

// olderFirst orders the files of a log by their last days, so that each meets the versions before it.
// Of two that end on one day, the one that was saved later has the last word.
func olderFirst(a, b *file) int {
	order := cmp.Compare(a.version.Last.Day(), b.version.Last.Day())
	if order != 0 || !a.version.HasDates() {
		return order
	}
	return a.saved().Compare(b.saved())
}
