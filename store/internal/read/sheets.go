package read

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/track"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/subtotals"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// This file reads each sheet of a workbook, or each file of an archive, that a pattern chooses. Each is read just as if
// --sheet had named it alone.

var summarySheets = language.About("summary sheets")

// sheetsReader gathers the tables of one workbook or archive.
type sheetsReader struct {
	spool   *Spool
	target  *tables.Table
	options Options

	sheets []*File
	// tableless has the names that hold no such table, and summaries those that say they repeat the others.
	tableless, summaries []string
	// nearest is the refusal of the sheet that lacked the fewest fields, and fewestMissing is how many it lacked.
	nearest       error
	fewestMissing int
}

// readSheets reads the sheets or files that fit a pattern. They are the Sheets of the File that it returns.
func readSheets(s *Spool, in *input.File, target *tables.Table, options Options, p *sheetPattern) (*File, error) {
	r := &sheetsReader{spool: s, target: target, options: options}
	read := r.readWorkbook
	if in.Format == input.Zip {
		read = r.readArchive
	}
	names, err := read(in, p)
	switch {
	case err != nil:
		return nil, err
	case r.sheets == nil && r.nearest != nil:
		return nil, r.nearest
	case r.sheets == nil:
		cause := fmt.Sprintf("no sheet with a table fits the pattern %q", options.Columns.Sheet)
		return nil, &problem.Problem{Cause: cause, Hint: "the file holds " + someOf(names)}
	}
	r.sheets[0].Warnings = append(r.sheets[0].Warnings, r.warnings()...)
	return &File{Rows: &checked.Rows{Fields: target.Fields}, Sheets: r.sheets}, nil
}

// readWorkbook reads the visible sheets that fit a pattern, and returns the names of them all.
func (r *sheetsReader) readWorkbook(in *input.File, p *sheetPattern) (names []string, err error) {
	views, err := in.Views()
	if err != nil {
		return nil, err
	}
	for _, view := range views {
		if view.Hidden {
			continue
		}
		names = append(names, view.Sheet)
		named, fits := p.matchSheet(view.Sheet)
		if !fits || r.isSummary(view.Sheet) {
			continue
		}
		f, err := readFile(r.spool, in, r.target, r.options.ForSheet(view.Sheet, named))
		if err == nil {
			nameMember(f, view.Sheet)
		}
		if err := r.take(view.Sheet, named, f, inMember(view.Sheet, err)); err != nil {
			return nil, err
		}
	}
	return names, nil
}

// readArchive is readWorkbook for the files of an archive.
func (r *sheetsReader) readArchive(archive *input.File, p *sheetPattern) (names []string, err error) {
	for name, open := range archive.Members() {
		names = append(names, name)
		named, fits := p.matchMember(name)
		if !fits || r.isSummary(name) {
			continue
		}
		f, err := r.readMember(open, r.options.ForSheet(name, named))
		if err := r.take(name, named, f, err); err != nil {
			return nil, err
		}
	}
	return names, nil
}

func (r *sheetsReader) readMember(open func() (*input.File, error), options Options) (*File, error) {
	in, err := open()
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return readMember(r.spool, in, r.target, options)
}

// isSummary reports whether a sheet is called Total or the like, and notes it if so.
func (r *sheetsReader) isSummary(name string) bool {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	isSummary := subtotals.IsBareLabel(stem) || summarySheets.Has(stem)
	if isSummary {
		r.summaries = append(r.summaries, name)
	}
	return isSummary
}

// take keeps what was read of one sheet. It returns the error, unless that only says that there is no such table.
func (r *sheetsReader) take(name string, named []string, f *File, err error) error {
	unfound, isUnfound := errors.AsType[*columns.Unfound](err)
	switch {
	case isUnfound:
		if r.nearest == nil || len(unfound.Missing) < r.fewestMissing {
			r.nearest = err
			r.fewestMissing = len(unfound.Missing)
		}
		r.tableless = append(r.tableless, name)
	case content.IsUnsupported(err) || track.IsNoWorkout(err):
		r.tableless = append(r.tableless, name)
	case err != nil:
		return err
	case f.Outline != nil || f.Count > 0:
		f.Sheet = name
		f.Named = named
		r.sheets = append(r.sheets, f)
	}
	return nil
}

func (r *sheetsReader) warnings() (warnings []problem.Problem) {
	const hint = "to load one, or to see why it is refused, name it with --sheet"
	if r.tableless != nil {
		cause := "passed over what holds no table of " + r.target.Name + ": " + someOf(r.tableless)
		warnings = append(warnings, problem.Problem{Cause: cause, Hint: hint})
	}
	if r.summaries != nil {
		cause := "passed over what is named as a sum of the other sheets: " + someOf(r.summaries)
		warnings = append(warnings, problem.Problem{Cause: cause, Hint: hint})
	}
	return warnings
}

// someOf lists the first of some names.
func someOf(names []string) string {
	var quoted []string
	for _, name := range names {
		quoted = append(quoted, strconv.Quote(name))
	}
	return cmp.Or(cell.ListFirst(quoted, mostListed), "nothing")
}

// ForSheet returns the options for one of the sheets that a pattern chose. named is as in File.
func (o Options) ForSheet(name string, named []string) Options {
	o.Columns.Sheet = name
	for _, pair := range named {
		field, value, _ := strings.Cut(pair, "=")
		o.Columns.Set = withDefault(o.Columns.Set, field, value)
	}
	return o
}
