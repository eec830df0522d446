package load

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/stage"
)

// Input is something to load. store.Source documents it.
type Input struct {
	Name                      string
	Reader                    io.Reader
	Kiosk, Runner, Type, Date string
}

// sets returns what the input adds to Options.Set.
func (in Input) sets() (pairs []string) {
	for _, pair := range [][2]string{{"kiosk", in.Kiosk}, {"runner", in.Runner}, {"type", in.Type}, {"date", in.Date}} {
		if pair[1] != "" {
			pairs = append(pairs, pair[0]+"="+pair[1])
		}
	}
	return pairs
}

// Check fails with ErrBadOption if options do not fit a table, or each other, with what an input adds to them.
func Check(name string, options Options, in Input) error {
	table, err := findTable(name)
	if err != nil {
		return err
	}
	options.Set = slices.Concat(options.Set, in.sets())
	_, err = options.parse(table)
	return err
}

// reader stages the files of one call. It asks the database only whether a file that it must refuse was once loaded.
type reader struct {
	ctx      context.Context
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
		files, f.alone = append(files, f), len(inputs) == 1
		if e, ok := errors.AsType[*problem.Error](f.refreshable()); ok && f.mode == Refresh && !r.table.IsCatalogue() {
			refusal.Problems = append(refusal.Problems, e.Problems...)
		}
		if f.BadCount > 0 && !r.options.SkipBad {
			refusal.Problems = append(refusal.Problems, f.badRows("nothing was stored", "mend them, or store the rest with --skip-bad; --rejects FILE saves the bad ones")...)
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
		r.rejectsHeader, rejects = f.RejectsHeader, io.MultiReader(bytes.NewReader(f.RejectsHeader), rejects)
	}
	_, err := io.Copy(r.options.Rejects, rejects)
	return err
}

func (r *reader) read(in Input) (*file, error) {
	f := &file{name: in.Name, table: r.table, reading: r.parsed, source: r.options.Source, mode: r.options.Mode, progress: r.options.Progress}
	if sets := in.sets(); sets != nil {
		options := r.options
		options.Set = slices.Concat(options.Set, sets)
		var err error
		f.reading, err = options.parse(r.table)
		if err != nil {
			return nil, err
		}
	}
	if in.Reader == nil {
		opened, info, err := open(in.Name)
		if err != nil {
			return nil, err
		}
		defer opened.Close()
		if info.Mode().IsRegular() && in.Name != "/dev/stdin" {
			// The file is taken as long as it is now, however it grows meanwhile.
			f.path, f.info, f.reading.MayGrow = db.Absolute(in.Name), info, true
			return f, r.stage(f, io.NewSectionReader(opened, 0, info.Size()))
		}
		in.Reader = opened
	}
	if r.options.Mode == Replace {
		return nil, problem.BadOption("--replace goes by a file's path, and "+f.name+" has none", "undo the earlier load with `tally unload ID`")
	}
	start := r.streams.Size()
	size, err := io.Copy(&r.streams, in.Reader)
	if err != nil {
		return nil, problem.Fail(err, problem.Problem{File: f.name, Cause: err.Error()})
	}
	f.stream = io.NewSectionReader(&r.streams, start, size)
	return f, r.stage(f, f.stream)
}

func open(name string) (*os.File, fs.FileInfo, error) {
	info, err := os.Stat(name)
	if err == nil && info.IsDir() {
		err = errors.New("is a folder; name the files in it")
	}
	var opened *os.File
	if err == nil {
		opened, err = os.Open(name)
	}
	if err == nil {
		info, err = opened.Stat()
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, nil, problem.Fail(err, problem.Problem{File: db.Absolute(name), Cause: err.Error()})
	}
	return opened, info, nil
}

func (r *reader) stage(f *file, content *io.SectionReader) (err error) {
	var digesting sync.WaitGroup
	var digestErr error
	digest := func() {
		h := xxh3.New()
		_, digestErr = io.Copy(h, io.NewSectionReader(content, 0, content.Size()))
		f.digest = h.Sum64()
	}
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
		return problem.Fail(err, problem.Problem{File: f.name, Cause: err.Error()})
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
