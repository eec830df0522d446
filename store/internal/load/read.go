package load

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/stage"
)

// reader stages the files of one call. It asks the database only whether a file that it must refuse was once loaded.
type reader struct {
	ctx context.Context
	// database is nil in a DryRun.
	database *db.DB
	table    *dataset.Table
	options  Options
	parsed   stage.Options

	rows    stage.Spool
	streams spool.Buffer
	// rejectsHeader is the last header that Options.Rejects was given.
	rejectsHeader []byte
}

func newReader(ctx context.Context, database *db.DB, name string, options Options) (*reader, error) {
	table, err := findTable(name)
	if err != nil {
		return nil, err
	}
	if options.Progress == nil {
		options.Progress = func(string, int64, int64) {}
	}
	parsed, err := options.parse(table)
	return &reader{ctx: ctx, database: database, table: table, options: options, parsed: parsed}, err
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
		f.alone = len(inputs) == 1
		files = append(files, f)
		if f.mode == Refresh && !r.table.IsCatalogue() {
			refusal.Problems = append(refusal.Problems, f.whyNotRefresh()...)
		}
		if f.BadCount > 0 && !r.options.SkipBad {
			refusal.Problems = append(refusal.Problems, f.badRows("nothing was stored", f.BadHint)...)
		}
		if err := r.saveRejects(f); err != nil {
			return nil, err
		}
	}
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
	f = &file{name: in.Name, table: r.table, reading: r.parsed, source: r.options.Source, mode: r.options.Mode, progress: r.options.Progress}
	if in.sets() != nil {
		f.reading, err = r.options.with(in).parse(r.table)
		if err != nil {
			return nil, err
		}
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
	f.path, f.info, f.reading.MayGrow = db.Absolute(in.Name), info, true
	// The file is taken as long as it is now, however it grows meanwhile.
	return f, r.stage(f, io.NewSectionReader(opened, 0, info.Size()))
}

// readStream keeps a stream's bytes, so that they can be read again, and stages them.
func (r *reader) readStream(f *file, stream io.Reader) error {
	if f.mode == Replace {
		return problem.BadOption("--replace goes by a file's path, and "+f.name+" has none", "undo the earlier load with `tally unload ID`")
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
	digest := func() { f.digest, digestErr = digestOf(content, content.Size()) }
	// A file, unlike a spooled stream, can be read on two cores at once.
	if f.stream == nil {
		digesting.Go(digest)
	} else {
		digest()
	}
	watched := watcher{r.ctx, content, func(offset int64) { r.options.Progress("reading "+f.name, offset, content.Size()) }}
	f.File, err = stage.Read(&r.rows, io.NewSectionReader(watched, 0, content.Size()), r.table, f.reading)
	digesting.Wait()
	err = cmp.Or(err, digestErr)
	if fault, ok := errors.AsType[*input.Error](err); ok {
		if r.excuse(f, *fault) {
			return nil
		}
		return &problem.Error{Err: problem.ErrBadInput, Problems: f.problems(*fault)}
	}
	if err != nil {
		return failure(f.name, err)
	}
	if f.BadCount > 0 && !r.options.SkipBad {
		r.excuse(f, f.Bad...)
	}
	return nil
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
