package load

import (
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/tables"
)

// file is a source that has been read into checked rows.
type file struct {
	*read.File
	content
	digests digests
	table   *tables.Table
	// options are the flags for this file, and parsed is what package read makes of them.
	options api.LoadOptions
	parsed  read.Options
	// version is the file as the ledger will have it.
	version reload.Version
	// sheets is set if --sheet is a pattern. Each sheet is then loaded as a file of its own, which has its name in
	// sheet.
	sheets []*file
	sheet  string
	// allSheets is set for such a sheet. It holds the keys of all those that the pattern chose.
	allSheets map[string]bool
	// inUpdate is set if an update found it.
	inUpdate bool
	// upgraded is the version from before format 9 that has its bytes. It is set only if the file cannot be read.
	upgraded *reload.Version
	// isForgotten is set if it has only a forgotten runner's rows.
	isForgotten bool
	// narrowed is where keepOnly writes the rows that it keeps.
	narrowed *spool.Buffer
	// zone names the time zone that its times in UTC were moved to. It is empty if a flag gave that.
	zone string
	// fault is why it cannot be stored, if that showed only when it was read again.
	fault error
}

// describe makes the file's version from its bytes, rows and flags.
func (f *file) describe() (err error) {
	v := &f.version
	*v = reload.Version{
		Path: f.path, Source: cell.Key(f.options.Source), Scope: f.scope(), Reading: readingOf(f.options),
		Size: f.digests.unpackedSize, Digest: f.digests.unpacked, IsAccessLog: f.IsAccessLog,
		Layout: f.layout(),
		Meanings: reload.Meanings{
			PriceColumn: f.Price.Column, PriceMeans: f.Price.Means, PriceBasis: f.Price.Basis, Refunds: f.Refunds,
		},
		// This range is empty until rows are added.
		FirstID: 1, LastID: 0,
	}
	// A flag that has no effect on the file's format does not make it another file.
	if f.Format == input.Counted {
		v.Scope = reload.Scope{}
		v.Reading = readingOf(api.LoadOptions{})
	}
	if f.Outline == nil || f.Outline.Sheet == "" {
		v.Sheet = ""
	}
	if err := v.Describe(f.Rows, 0, f.Unended); err != nil {
		return err
	}
	v.LastLine, err = lastWholeLine(f.File)
	if err != nil {
		return err
	}
	v.Head, err = f.head()
	return err
}

func (f *file) layout() reload.Layout {
	layout := reload.Layout{Headers: f.Headers, IsTrack: f.IsTrack, Clock: reload.Local, DistanceStep: f.DistanceStep}
	layout.Host = f.Hosts.First
	switch {
	case f.MixesClocks:
		layout.Clock = reload.Mixed
	case f.TimesWereMoved:
		layout.Clock = reload.UTC
	}
	return layout
}

// head digests the line of the file's first row. It is 0 if there is none.
func (f *file) head() (int64, error) {
	line, err := f.Line(0)
	if err != nil || line == 0 {
		return 0, err
	}
	lines, err := lineDigests(f.content, line, line)
	if lines == nil {
		return 0, err
	}
	return lines[0], err
}

// lastWholeLine returns the line of a file's last row that has a line end, or 0.
func lastWholeLine(f *read.File) (int64, error) {
	if f.Unended {
		return f.Line(f.Count - 2)
	}
	return f.Line(f.Count - 1)
}

// scope spells the flags that choose or name the file's rows. Their order and case make no difference.
func (f *file) scope() reload.Scope {
	var sets, filters []string
	for field, value := range f.parsed.Columns.Set {
		// A blank value only does without a column.
		if value != "" {
			sets = append(sets, field+"="+cell.Key(value)+"\n")
		}
	}
	// A file that could not be read has no File.
	if f.File != nil && f.TookOwner {
		sets = append(sets, "owner="+cell.Key(f.parsed.Owner)+"\n")
	}
	for _, c := range f.parsed.Columns.Where {
		operator := "="
		if c.Holds {
			operator = "~"
		}
		if c.Negated {
			operator = "!" + operator
		}
		filters = append(filters, cell.Key(c.Column)+operator+cell.Key(c.Value)+"\n")
	}
	slices.Sort(sets)
	slices.Sort(filters)
	return reload.Scope{
		Sets:    strings.Join(sets, ""),
		Filters: strings.Join(slices.Compact(filters), ""),
		Sheet:   cell.Key(f.options.Sheet),
		Site:    f.parsed.Web.Site,
	}
}

// spellings returns the texts of the field that has a role, each once and in no order.
func (f *file) spellings(role tables.Role) ([]string, error) {
	place := tables.IndexOf(f.Fields, role)
	all := map[string]bool{}
	for batch, err := range f.Batches(0) {
		if err != nil {
			return nil, err
		}
		for _, text := range batch.Columns[place].Dictionary {
			all[text] = true
		}
	}
	return slices.Collect(maps.Keys(all)), nil
}

// holdsNothing reports whether the file has no rows, and no refunded sales that a later proof could make rows.
func (f *file) holdsNothing() bool { return f.Count == 0 && f.Refunded == nil }

// result returns as much of the file's result as reading it has shown.
func (f *file) result() api.Loaded {
	return api.Loaded{
		File: f.name, Sheet: f.sheet, Format: string(f.Format), Preset: f.Preset, IsForgotten: f.isForgotten,
		Bad: f.BadCount, Filtered: f.Filtered, Skipped: f.Skipped, Voided: f.Voided, NoSales: f.NoSales,
		Sums: f.sums(), Warnings: f.named(f.Warnings...),
	}
}
