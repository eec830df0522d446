package load

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// reader stages the files of one call. It asks the database only for the user's columns, and whether a file that it must refuse was once loaded.
type reader struct {
	ctx context.Context
	// database is nil in a DryRun.
	database *db.DB
	table    *tables.Table
	options  api.LoadOptions
	// own lists the columns that the user added to the table, if the options may name one.
	own []string

	rows    read.Spool
	streams spool.Buffer
	// rejectsHeader is the last header that the option Rejects was given.
	rejectsHeader []byte
}

func newReader(ctx context.Context, database *db.DB, name string, o api.LoadOptions) (*reader, error) {
	if o.Progress == nil {
		o.Progress = func(string, int64, int64) {}
	}
	table, err := tables.Named(name)
	if err != nil {
		return nil, err
	}
	r := &reader{ctx: ctx, database: database, table: table, options: o, own: read.OtherFields(o, table)}
	if r.own != nil && database != nil {
		r.own = nil
		err = database.Read(ctx, func(t *db.Tx) (err error) {
			r.own, err = ledger.OwnColumns(t, table)
			return err
		})
	}
	if err != nil && !errors.Is(err, problem.ErrNoData) {
		return nil, err
	}
	_, err = read.ParseOptions(o, table, r.own)
	return r, err
}

func (r *reader) close() {
	r.rows.Close()
	r.streams.Close()
}

// readAll reads every input, so that one run names the faults of them all. With
// an error for bad rows, it also returns the files that could be read.
func (r *reader) readAll(inputs []Input) (files []*file, err error) {
	refusal := &problem.Error{Err: problem.ErrBadInput}
	for _, in := range inputs {
		f, err := r.readSteady(in)
		if e, ok := errors.AsType[*problem.Error](err); ok && errors.Is(err, problem.ErrBadInput) {
			refusal.Problems = append(refusal.Problems, e.Problems...)
			continue
		}
		if err != nil {
			return nil, err
		}
		files = append(files, f)
		if r.options.Mode == api.Refresh {
			refusal.Problems = append(refusal.Problems, f.whyNotRefresh()...)
		}
		if f.Refused {
			ways := f.BadRemedies
			if r.options.Rejects == nil && f.Rejects != nil {
				ways = append(ways, problem.WithFlag("to save the bad rows, add", "rejects", "FILE"))
			}
			refusal.Problems = append(refusal.Problems, f.badRows("nothing was stored", ways)...)
		}
		if err := r.saveRejects(f); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(files, olderFirst)
	if refusal.Problems != nil {
		return files, refusal
	}
	return files, nil
}

func (r *reader) saveRejects(f *file) error {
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

// read stages one input: a file, a stream or a site's folder.
func (r *reader) read(in Input) (f *file, err error) {
	f = &file{name: in.Name, table: r.table, options: in.adding(r.options)}
	if f.reading, err = read.ParseOptions(f.options, r.table, r.own); err != nil {
		return nil, err
	}
	if r.isSite(in) {
		return f, r.readSite(f)
	}
	if in.Reader != nil {
		return f, r.readStream(f, in.Reader)
	}
	opened, info, err := open(in.Name)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	if !isOrdinary(in.Name, info) {
		return f, r.readStream(f, opened)
	}
	f.version.Path, f.info, f.reading.MayGrow = db.Absolute(in.Name), info, true
	// The file is taken as long as it is now, however it grows meanwhile.
	return f, r.stage(f, io.NewSectionReader(opened, 0, info.Size()))
}

// readStream keeps a stream's bytes, so that they can be read again, and stages them.
func (r *reader) readStream(f *file, stream io.Reader) error {
	if f.options.Mode == api.Replace {
		return problem.Fail(problem.ErrBadOption, problem.Problem{
			Flag: problem.Flag{Name: api.Replace.Flag()}, Cause: "goes by a file's path, and " + f.name + " has none",
			Hint: "undo the earlier load with `tally unload ID`",
		})
	}
	start := r.streams.Size()
	size, err := io.Copy(&r.streams, stream)
	if err != nil {
		return failure(f.name, err)
	}
	f.stream = io.NewSectionReader(&r.streams, start, size)
	return r.stage(f, f.stream)
}

// stage parses and digests a file's content.
func (r *reader) stage(f *file, content *io.SectionReader) (err error) {
	var digesting sync.WaitGroup
	var digestErr error
	digest := func() { digestErr = f.digestContent(content) }
	// A file, unlike a spooled stream, can be read on two cores at once.
	if f.stream == nil {
		digesting.Go(digest)
	} else {
		digest()
	}
	watched := watcher{r.ctx, content, func(offset int64) { r.options.Progress("reading "+f.name, offset, content.Size()) }}
	f.File, err = read.Read(&r.rows, io.NewSectionReader(watched, 0, content.Size()), r.table, f.reading)
	digesting.Wait()
	fault, isFault := errors.AsType[*input.Error](err)
	if (isFault || err == nil && f.Refused) && r.wasUpgraded(f) {
		return nil
	}
	if isFault {
		return &problem.Error{Err: problem.ErrBadInput, Problems: f.problems(*fault)}
	}
	if err = cmp.Or(err, digestErr); err == nil {
		err = f.describe()
	}
	if err != nil {
		return failure(f.name, err)
	}
	return nil
}

// wasUpgraded reports whether the database has just these bytes from before format 9. Such a file
// is known even if it can no longer be read, and becomes one with no rows.
func (r *reader) wasUpgraded(f *file) bool {
	if r.database == nil || r.options.Mode == api.Replace || r.options.Mode == api.Again {
		return false
	}
	var copies []*reload.Version
	// A database that cannot be read knows nothing.
	_ = r.database.Read(r.ctx, func(t *db.Tx) (err error) {
		copies, err = ledger.WithBytes(t, r.table, f.digest, f.version.Digest)
		return err
	})
	for _, v := range copies {
		if v.IsUpgraded() && v.SameScope(f.scope()) {
			f.upgraded, f.File = v, &read.File{Rows: &checked.Rows{Fields: r.table.Fields}}
			return true
		}
	}
	return false
}

// watcher reports progress through a file, and stops when the call is cancelled.
type watcher struct {
	ctx     context.Context
	content io.ReaderAt
	reached func(offset int64)
}

func (w watcher) ReadAt(p []byte, offset int64) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	w.reached(offset)
	return w.content.ReadAt(p, offset)
}
