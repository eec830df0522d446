package store

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/stage"
)

// Source is something to load: the file at Name or, if Reader is set, a stream called Name.
type Source struct {
	Name   string
	Reader io.Reader
}

// loader holds what the files of one call share.
type loader struct {
	LoadOptions
	ctx     context.Context
	set     *dataset.Table
	reading stage.Options

	rows    stage.Spool
	streams spool.Buffer
}

func newLoader(ctx context.Context, table string, options LoadOptions) (*loader, error) {
	set, err := findSet(table)
	if err != nil {
		return nil, err
	}
	if options.Progress == nil {
		options.Progress = func(string, int64, int64) {}
	}
	reading, err := options.parse(set)
	return &loader{LoadOptions: options, ctx: ctx, set: set, reading: reading}, err
}

func (l *loader) close() {
	l.rows.Close()
	l.streams.Close()
}

// staged is a source that has been read.
type staged struct {
	*stage.File
	name string
	// path is absolute. It is empty for a stream, whose bytes are in stream.
	path   string
	info   fs.FileInfo
	stream *io.SectionReader
	digest uint64
	// replacesMerge is set if the load that it replaces was a merge, which makes it one.
	replacesMerge bool
}

func (l *loader) stage(source Source) (*staged, error) {
	f := &staged{name: source.Name}
	if source.Reader == nil {
		file, err := os.Open(source.Name)
		if err == nil {
			defer file.Close()
			f.info, err = file.Stat()
		}
		if err == nil && f.info.IsDir() {
			err = errors.New("is a folder; name the files in it")
		}
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		if err != nil {
			return nil, failure(err, Problem{File: absolute(source.Name), Cause: err.Error()})
		}
		if f.info.Mode().IsRegular() && source.Name != "/dev/stdin" {
			f.path = absolute(source.Name)
			return f, l.read(f, io.NewSectionReader(file, 0, f.info.Size()))
		}
		source.Reader = file
	}
	if l.Mode == Replace {
		return nil, badOption("--replace goes by a file's path, and "+f.name+" has none", "undo the earlier load with `tally unload ID`")
	}
	start := l.streams.Size()
	size, err := io.Copy(&l.streams, source.Reader)
	if err != nil {
		return nil, failure(err, Problem{File: f.name, Cause: err.Error()})
	}
	f.stream = io.NewSectionReader(&l.streams, start, size)
	return f, l.read(f, f.stream)
}

// read takes the file as long as it was when opened, however it grows meanwhile.
func (l *loader) read(f *staged, content *io.SectionReader) (err error) {
	watched := io.NewSectionReader(watcher{l, content, "reading " + f.name}, 0, content.Size())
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
	f.File, err = stage.Read(&l.rows, watched, l.set, l.reading)
	digesting.Wait()
	err = cmp.Or(err, digestErr)
	if fault, ok := errors.AsType[*input.Error](err); ok {
		return &Error{ErrBadInput, problems(f.name, *fault)}
	} else if err != nil {
		return failure(err, Problem{File: f.name, Cause: err.Error()})
	}
	return nil
}

// watcher reports progress through a file, and stops when the call is cancelled.
type watcher struct {
	*loader
	content *io.SectionReader
	step    string
}

func (w watcher) ReadAt(p []byte, offset int64) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	w.Progress(w.step, offset, w.content.Size())
	return w.content.ReadAt(p, offset)
}

// textAt reads a file again for the record on one line. A command may name
// more files than can be open at once, so none is kept open for this.
func (l *loader) textAt(f *staged, line int) ([]byte, error) {
	if f.stream != nil {
		return f.TextAt(f.stream, l.reading, line)
	}
	file, err := os.Open(f.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if now, err := file.Stat(); err != nil || !os.SameFile(now, f.info) {
		return nil, failure(err, Problem{File: f.name, Cause: "was replaced while it was being loaded", Hint: "run the command again"})
	}
	return f.TextAt(io.NewSectionReader(file, 0, f.info.Size()), l.reading, line)
}
