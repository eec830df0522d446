package load

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"sync"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/site"
	"github.com/tally/tally/store/internal/read/web"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// This file reads one source of a call: a file, a stream or a site's folder.

// readSteady reads a source, and reads it again if it was rewritten meanwhile.
// What was read may then be part old and part new.
func (r *reading) readSteady(source api.Source) (*file, error) {
	const attempts = 3
	for range attempts {
		f, err := r.read(source)
		if f == nil || !f.wasRewritten(f.digests.onDisk) {
			return f, err
		}
	}
	return nil, problem.Fail(problem.ErrBadInput, problem.Problem{
		File: source.Name, Cause: "kept changing while it was being read", Hint: "load it again later",
	})
}

// read reads one source. The file is nil if that could not be opened, or if its flags are wrong.
func (r *reading) read(source api.Source) (*file, error) {
	options := optionsFor(source, r.options)
	parsed, err := read.ParseOptions(options, r.table, r.own)
	if err != nil {
		return nil, err
	}
	f := &file{content: content{name: source.Name}, table: r.table, options: options, parsed: parsed}
	f.narrowed = &r.narrowed
	f.parsed.Owner = source.Owner
	f.parsed.LocalZone = r.localZone
	if r.forgotten.Has(whoOf(options)) {
		f.passOverUnread(source)
		return f, nil
	}
	if r.forgotten.HasAny() {
		f.parsed.IsForgotten = r.forgotten.Has
	}
	if source.Reader != nil {
		return f, r.readStream(f, source.Reader)
	}
	if r.table == tables.Pages && isFolder(source.Name) {
		return f, r.readSite(f)
	}
	opened, info, err := open(source.Name)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	if !isOrdinary(source.Name, info) {
		return f, r.readStream(f, opened)
	}
	f.path, f.info = db.Absolute(source.Name), info
	f.parsed.MayGrow = true
	// The file is taken as long as it is now, however it grows meanwhile.
	return f, r.check(f, io.NewSectionReader(opened, 0, info.Size()))
}

// readStream keeps a stream's bytes, so that they can be read again, and reads them.
func (r *reading) readStream(f *file, stream io.Reader) error {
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
	return r.check(f, f.stream)
}

// readSite lists a folder's pages as JSON Lines, and reads that list as any other.
func (r *reading) readSite(f *file) error {
	start := r.streams.Size()
	if err := site.List(r.ctx, f.name, f.parsed.Input.Encoding, &r.streams); err != nil {
		return err
	}
	f.path = db.Absolute(f.name)
	f.stream = io.NewSectionReader(&r.streams, start, r.streams.Size()-start)
	f.parsed.Input = input.Options{Format: input.JSON}
	// A folder has a host only if it is named after one, as a mirror is.
	if folder := filepath.Base(f.path); f.parsed.Web.Site == api.AutoSite && notation.IsDomain(folder) {
		f.parsed.Web.Site = web.SiteNamed(folder)
	}
	if err := r.check(f, f.stream); err != nil {
		return err
	}
	f.Format = input.Site
	return nil
}

// check reads a file's bytes into checked rows, and digests them.
func (r *reading) check(f *file, data *io.SectionReader) (err error) {
	wanted, giveUp := context.WithCancel(r.ctx)
	defer giveUp()
	var digesting sync.WaitGroup
	var digestErr error
	digest := func() { f.digests, digestErr = digestsWhileWanted(wanted, data) }
	// A file, unlike a spooled stream, can be read on two cores at once.
	if f.stream == nil {
		digesting.Go(digest)
	}
	f.File, err = r.readRows(f, data)
	if err != nil {
		giveUp()
	}
	if f.stream != nil {
		digest()
	}
	digesting.Wait()

	fault, isFault := errors.AsType[*problem.Problem](err)
	hasBadRows := err == nil && f.Refused
	if (isFault || hasBadRows) && r.takeAsUpgraded(f) {
		return nil
	}
	if isFault {
		return f.refusal(*fault)
	}
	if err := cmp.Or(err, digestErr, r.ctx.Err()); err != nil {
		return failure(f.name, err)
	}
	f.splitIntoSheets()
	for _, sheet := range f.eachSheet() {
		if err := r.complete(sheet); err != nil {
			return err
		}
	}
	return nil
}

// complete gives a file that has been read its version, and leaves out the rows of forgotten runners.
func (r *reading) complete(f *file) error {
	if err := f.describe(); err != nil {
		return failure(f.name, err)
	}
	if _, err := f.leaveOutForgotten(r.forgotten); err != nil {
		return failure(f.name, err)
	}
	return r.noteZone(f)
}

func (r *reading) readRows(f *file, data *io.SectionReader) (*read.File, error) {
	progress := func(offset int64) { r.options.Progress("reading "+f.name, offset, data.Size()) }
	watched := io.NewSectionReader(watchedFile{ctx: r.ctx, file: data, reached: progress}, 0, data.Size())
	return read.Read(&r.rows, watched, r.table, f.parsed)
}

// readAgain reads a file's bytes once more, after its f.parsed or the zone has changed. A failure becomes its fault.
func (r *reading) readAgain(f *file) {
	var again *read.File
	err := f.reopen(func(data *io.SectionReader) (err error) {
		again, err = r.readRows(f, data)
		return err
	})
	fault, isFault := errors.AsType[*problem.Problem](err)
	switch {
	case f.wasRewritten(f.digests.onDisk):
		f.fault = f.refusal(problem.Problem{Cause: "changed while it was being loaded", Hint: "run the command again"})
	case isFault:
		f.fault = f.refusal(*fault)
	case err != nil:
		f.fault = failure(f.name, err)
	default:
		f.fault = r.takeNewReading(f, again)
	}
}

// takeNewReading gives a file the rows of another reading, and returns what stands in the way of those.
func (r *reading) takeNewReading(f *file, again *read.File) error {
	hasSavedRejects := f.BadCount > 0
	f.File = again
	if err := f.describe(); err != nil {
		return failure(f.name, err)
	}
	if err := r.noteZone(f); err != nil {
		return err
	}
	if !hasSavedRejects {
		if err := r.saveRejects(f); err != nil {
			return err
		}
	}
	if objections := f.objections(); objections != nil {
		return f.refusal(objections...)
	}
	return nil
}

// watchedFile reports progress through a file, and stops when the call is cancelled.
type watchedFile struct {
	ctx     context.Context
	file    io.ReaderAt
	reached func(offset int64)
}

func (w watchedFile) ReadAt(p []byte, offset int64) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	w.reached(offset)
	return w.file.ReadAt(p, offset)
}
