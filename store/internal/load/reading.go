package load

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// reading reads the files of one call. It asks the database only what a file needs: the user's columns, who is
// forgotten, the time zone, what other files have proved, and whether one that it must refuse was once loaded.
type reading struct {
	ctx context.Context
	// database is nil in a DryRun.
	database *db.DB
	table    *tables.Table
	options  api.LoadOptions
	// own lists the columns that the user added to the table, if the options may name one.
	own []string
	// forgotten has the runners whose rows and files are passed over.
	forgotten forgotten.List
	// proofs holds what the command's good files have proved so far.
	proofs proofs
	// zone is nil until a file needs one.
	zone *zone

	rows read.Spool
	// streams holds the bytes of what cannot be opened again.
	streams spool.Buffer
	// narrowed holds the rows of the files from which some were left out.
	narrowed spool.Buffer
	// rejectsHeader is the last header that the option Rejects was given.
	rejectsHeader []byte
}

func newReading(ctx context.Context, database *db.DB, name string, o api.LoadOptions) (*reading, error) {
	if o.Progress == nil {
		o.Progress = func(string, int64, int64) {}
	}
	table, err := tables.Named(name)
	if err != nil {
		return nil, err
	}
	r := &reading{ctx: ctx, database: database, table: table, options: o, proofs: proofs{}}
	r.own, err = r.ownColumns()
	if err != nil {
		return nil, err
	}
	r.forgotten = forgottenIn(ctx, database, table)
	_, err = read.ParseOptions(o, table, r.own)
	return r, err
}

// ownColumns returns the columns that the user added to the table. It asks the database only if the options name a
// field that the table lacks. In a DryRun, it takes each such field for one of those columns.
func (r *reading) ownColumns() (own []string, err error) {
	named := read.OtherFields(r.options, r.table)
	if named == nil || r.database == nil {
		return named, nil
	}
	err = r.database.Read(r.ctx, func(t *db.Tx) (err error) {
		own, err = ledger.OwnColumns(t, r.table)
		return err
	})
	if errors.Is(err, problem.ErrNoData) {
		return nil, nil
	}
	return own, err
}

// ask calls use with the database, and reports whether that worked. It upgrades nothing, since an earlier format has no
// answers. Whatever is wrong with the database is reported when the files are stored.
func (r *reading) ask(use func(*db.Tx) error) bool {
	if r.database == nil {
		return false
	}
	var isLatest bool
	err := r.database.ReadAsItIs(r.ctx, func(t *db.Tx, format int) error {
		isLatest = format == db.Latest
		if !isLatest {
			return nil
		}
		return t.Trusted(use(t))
	})
	return err == nil && isLatest
}

// catchUp is called under the write lock. It reads again those of some files whose rows depend on what another command
// has stored since they were read.
func (r *reading) catchUp(t *db.Tx, files []*file) error {
	if err := r.followRecordedZone(t, files); err != nil {
		return err
	}
	if err := r.keepEarlierColumns(t, files); err != nil {
		return err
	}
	return r.replaceGuesses(t, files)
}

func (r *reading) close() {
	r.rows.Close()
	r.streams.Close()
	r.narrowed.Close()
}

// readAll reads all the sources of a command, and returns them with the older first.
// With an error for bad rows, it also returns the files that could be read.
func (r *reading) readAll(sources []api.Source) ([]*file, error) {
	files, refusal := r.readEach(sources)
	if err := r.shareProofs(files); err != nil {
		return nil, err
	}
	slices.SortStableFunc(files, olderFirst)
	for _, f := range files {
		refusal = cmp.Or(refusal, f.fault)
	}
	return files, refusal
}

// readEach reads every source by itself, so that one run names the faults of them all.
// With an error for bad rows, it also returns the files that could be read.
func (r *reading) readEach(sources []api.Source) (files []*file, err error) {
	var faults []problem.Problem
	for _, source := range sources {
		f, err := r.readSteady(source)
		if refusal, ok := errors.AsType[*problem.Error](err); ok && errors.Is(err, problem.ErrBadInput) {
			faults = append(faults, refusal.Problems...)
			continue
		}
		if err != nil {
			return nil, err
		}
		for _, f := range f.eachSheet() {
			files = append(files, f)
			faults = append(faults, f.objections()...)
			if !f.Refused {
				r.proofs.add(f)
			}
			if err := r.saveRejects(f); err != nil {
				return nil, err
			}
		}
	}
	if faults != nil {
		return files, &problem.Error{Err: problem.ErrBadInput, Problems: faults}
	}
	return files, nil
}

func (r *reading) saveRejects(f *file) error {
	if f.BadCount == 0 || r.options.Rejects == nil {
		return nil
	}
	rejects := io.Reader(f.Rejects)
	if !bytes.Equal(r.rejectsHeader, f.RejectsHeader) {
		r.rejectsHeader = f.RejectsHeader
		rejects = io.MultiReader(bytes.NewReader(f.RejectsHeader), rejects)
	}
	_, err := io.Copy(r.options.Rejects, rejects)
	return err
}
