package load

import (
	"database/sql"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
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
	// source is the name that the user gave its source, and alone says that the command names no other file.
	source string
	alone  bool
	// unattended is set in an update, where a file that is new is no surprise.
	unattended bool
	mode       Mode
	progress   func(step string, done, total int64)
	// path is absolute. It is empty for a stream, whose bytes are in stream.
	path   string
	info   fs.FileInfo
	stream *io.SectionReader
	digest uint64
	// excused is set if the file cannot be read, but was loaded by a tally that overlooked why.
	excused *ledger.Former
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

func (f *file) problems(faults ...input.Error) (list []problem.Problem) {
	for _, fault := range faults {
		list = append(list, problem.Problem{File: f.name, Line: fault.Line, Cause: fault.Cause, Hint: fault.Hint})
	}
	return list
}

// badRows lists the first bad rows, and then sums them up.
func (f *file) badRows(outcome, hint string) []problem.Problem {
	summary := problem.Plural(f.BadCount, "bad row")
	if more := f.BadCount - int64(len(f.Bad)); more > 0 {
		summary += fmt.Sprintf(", %d more than are listed", more)
	}
	return append(f.problems(f.Bad...), problem.Problem{File: f.name, Cause: summary + "; " + outcome, Hint: hint})
}

// result starts the account of the file from what reading it showed.
func (f *file) result() Result {
	r := Result{File: f.name, Format: string(f.Format), Bad: f.BadCount, Filtered: f.Filtered, Skipped: f.Skipped, Voided: f.Voided, Advice: f.Advice, Warnings: f.problems(f.Warnings...)}
	if f.excused != nil {
		r.Known, r.Earlier = f.excused.Records, f.excused.ID
	}
	return r
}

// skipped warns of the file's bad rows, but not of the first few, which an earlier load has named.
func (f *file) skipped(named int64) []problem.Problem {
	if f.BadCount <= named {
		return nil
	}
	return f.badRows("skipped", "")[min(named, int64(len(f.Bad))):]
}

// digestOf returns what a catalogue's entries are recognised by, or NULL for none.
func digestOf(entries *stage.Rows) sql.NullInt64 {
	if entries == nil {
		return sql.NullInt64{}
	}
	return sql.NullInt64{Int64: int64(entries.RecordSum), Valid: true}
}
