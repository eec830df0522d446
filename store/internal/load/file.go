package load

import (
	"io"
	"io/fs"
	"os"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/stage"
)

// file is an input that has been staged.
type file struct {
	*stage.File
	name    string
	table   *dataset.Table
	reading stage.Options
	mode    Mode
	// source is the name that the user gave its source.
	source string
	// alone is set if a load names no other file, and inUpdate if an update found this one.
	alone, inUpdate bool
	progress        func(step string, done, total int64)

	// path is absolute, and empty for a stream.
	path string
	// An ordinary file has info, as it was when opened. Any other has its bytes in stream.
	info   fs.FileInfo
	stream *io.SectionReader
	// digest is that of its bytes.
	digest uint64
	// excused is the load of this file by the first release, if that overlooked a fault that now stops it.
	excused *ledger.FormerLoad
}

// reopen reads the file again. A command may name more files than
// can be open at once, so none is kept open for this.
func (f *file) reopen(use func(*io.SectionReader) error) error {
	if f.stream != nil {
		return use(f.stream)
	}
	opened, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer opened.Close()
	if now, err := opened.Stat(); err != nil || !os.SameFile(now, f.info) {
		return problem.Fail(err, problem.Problem{File: f.name, Cause: "was replaced while it was being loaded", Hint: "run the command again"})
	}
	return use(io.NewSectionReader(opened, 0, f.info.Size()))
}

// TextAt returns one record as it was written.
func (f *file) TextAt(at stage.Place) (text []byte, err error) {
	err = f.reopen(func(content *io.SectionReader) (err error) {
		text, err = f.File.TextAt(content, f.reading, at)
		return err
	})
	return text, err
}

func (f *file) flags() string { return ledger.Flags(f.reading.Columns) }

// origin returns the part of the file's print that says where it came from.
func (f *file) origin() overlap.Print {
	return overlap.Print{Path: f.path, Name: cell.Key(f.source), Scope: ledger.ScopeOf(f.flags(), string(f.Format)), Bytes: f.digest}
}

// result starts the account of the file from what reading it showed.
func (f *file) result() Result {
	r := Result{
		File: f.name, Format: string(f.Format),
		Bad: f.BadCount, Filtered: f.Filtered, Skipped: f.Skipped, Voided: f.Voided,
		Advice: f.Advice, Warnings: f.problems(f.Warnings...),
	}
	if f.excused != nil {
		r.Known, r.Earlier = f.excused.Records, f.excused.ID
	}
	return r
}
