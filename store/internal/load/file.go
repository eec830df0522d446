package load

import (
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// file is an input that has been staged.
type file struct {
	*read.File
	name    string
	table   *tables.Table
	options api.LoadOptions
	reading read.Options
	// version is the file as the ledger will have it.
	version reload.Version
	// inUpdate is set if an update found it.
	inUpdate bool
	// upgraded is set if the file cannot be read, and was loaded before format 9.
	upgraded *reload.Version

	// An ordinary file has info, as it was when opened. Any other has its bytes in stream.
	info   fs.FileInfo
	stream *io.SectionReader
	// digest is that of its bytes as they are on disk.
	digest int64
}

// reopen reads the file again. A command may name more files than
// can be open at once, so none is kept open for this.
func (f *file) reopen(use func(*io.SectionReader) error) error {
	if f.stream != nil {
		return use(f.stream)
	}
	opened, err := os.Open(f.version.Path)
	if err != nil {
		return err
	}
	defer opened.Close()
	if now, err := opened.Stat(); err != nil || !os.SameFile(now, f.info) {
		return problem.Fail(err, problem.Problem{File: f.name, Cause: "was replaced while it was being loaded", Hint: "run the command again"})
	}
	return use(io.NewSectionReader(opened, 0, f.info.Size()))
}

// describe completes the file's version from its rows and flags.
func (f *file) describe() (err error) {
	v := &f.version
	v.Name, v.Scope, v.Reading, v.IsLog = cell.Key(f.options.Source), f.scope(), readingOf(f.options), f.IsAccessLog
	v.FirstID = 1
	// A flag that has no effect on the file's format does not make it another file.
	if f.Format == input.Counted {
		v.Scope, v.Reading = reload.Scope{}, readingOf(api.LoadOptions{})
	} else if f.Outline == nil || f.Outline.Sheet == "" {
		v.Sheet = ""
	}
	if err := v.Describe(f.Rows, 0, f.Open); err != nil {
		return err
	}
	if v.LastLine, err = lastWholeLine(f.File); err != nil {
		return err
	}
	first, err := f.Line(0)
	if err != nil || first == 0 {
		return err
	}
	lines, err := f.lineDigests(first)
	if int64(len(lines)) == first {
		v.Head = lines[first-1]
	}
	return err
}

// lastWholeLine returns the line of a file's last row that has a line end, or 0.
func lastWholeLine(f *read.File) (int64, error) {
	if f.Open {
		return f.Line(f.Count - 2)
	}
	return f.Line(f.Count - 1)
}

// scope spells the flags that choose or name the file's rows.
// Their order and case make no difference. It is stored, so its form cannot change.
func (f *file) scope() (s reload.Scope) {
	var sets, filters []string
	for field, value := range f.reading.Columns.Set {
		// A blank value only does without a column.
		if value != "" {
			sets = append(sets, field+"="+cell.Key(value)+"\n")
		}
	}
	for _, c := range f.reading.Columns.Where {
		operator := map[bool]string{true: "!"}[c.Negated] + map[bool]string{false: "=", true: "~"}[c.Holds]
		filters = append(filters, cell.Key(c.Column)+operator+cell.Key(c.Value)+"\n")
	}
	slices.Sort(sets)
	slices.Sort(filters)
	s.Sets, s.Filters = strings.Join(sets, ""), strings.Join(slices.Compact(filters), "")
	s.Sheet = cell.Key(f.options.Sheet)
	return s
}

// result starts the account of the file from what reading it showed.
func (f *file) result() Result {
	return Result{
		File: f.name, Format: string(f.Format),
		Bad: f.BadCount, Filtered: f.Filtered, Skipped: f.Skipped, Voided: f.Voided,
		Warnings: f.problems(f.Warnings...),
	}
}

// saved returns when the file was last written, or the zero time for a stream.
func (f *file) saved() time.Time {
	if f.info == nil {
		return time.Time{}
	}
	return f.info.ModTime()
}
