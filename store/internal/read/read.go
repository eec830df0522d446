// Package read turns a file into checked rows. It takes the file's bytes, a table and a load's flags, and gives a File:
// the rows, with what was bad, passed over or doubtful. It reads a file to its end before the database is touched. So
// bad input never holds the write lock, and every cell of a column helps to decide how it is read.
//
// Start with Read, and then readTable. That has package columns find the table, and makes a pass over its records:
// packages subtotals, till and web say which to pass over, and package parse turns the others into rows. If the end of
// a pass shows that it took something wrongly, another is made. The void sales are read last, in voids.go.
// ParseOptions checks the flags beforehand.
package read

import (
	"cmp"
	"errors"
	"io"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/counted"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/web"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// File is a file as it was understood.
type File struct {
	*checked.Rows
	Format   input.Format
	Gzipped  bool
	Encoding string
	// Preset is the name of the known export that it was read as, or "".
	Preset string
	// Sheets has a File for each table that was read, if --sheet is a pattern. This File then holds nothing else.
	Sheets []*File
	// Sheet is the name of a File that is among the Sheets. Named has the fields which that name gave, as FIELD=VALUE.
	Sheet string
	Named []string
	// TookOwner is set if Options.Owner is the kiosk or runner of its rows.
	TookOwner bool
	// Outline is nil for a counted file and for a blank one.
	Outline *columns.Outline
	// hasDatesAcross is set if it has a column for each day.
	hasDatesAcross bool
	// IsAccessLog is set if the records are a server's requests.
	IsAccessLog bool
	// Hosts describes the sites of a list of pages. It is zero for another table, and if --site is given.
	Hosts web.Hosts

	// Headers digests the set of its headers, whatever their order and case. It is never 0.
	Headers int64
	// Revisions say how its rows differ from those that a database in format 9 holds for the same file.
	Revisions columns.Revisions
	// UnrevisedHeaders is what Headers would be if its columns were chosen as in format 9. The ledger stores Headers,
	// and so shows which way the export's next version is to be read.
	UnrevisedHeaders int64
	// IsTrack is set if the rows are a watch's tracks, or an archive's.
	IsTrack bool
	// TimesWereMoved is set if the times were instants, as in UTC, and are given in a zone that the file does not name.
	TimesWereMoved bool
	// MixesClocks is set for an archive of tracks of which only some have the local time.
	MixesClocks bool
	// DistanceStep is the most metres that the last digit of a distance stood for: 100 for 9.3 km. It may be 0.
	DistanceStep float64
	// Voids are the rows that the file marks as void, as far as they can be read. It may be nil.
	Voids *checked.Rows
	// Categories are those that a till gives its flavors.
	Categories []checked.FlavorCategory

	// Price says how the money of sales was read. PriceHeader is how a flag names its column, unless a flag chose that.
	Price       evidence.Price
	PriceHeader string
	// PriceMatters is false if every sale is of one item, so that both meanings of a price give the same rows.
	PriceMatters bool
	// Refunds is why the sales that are marked as refunded were kept, or passed over.
	Refunds evidence.Basis
	// Refunded has the sales that were passed over, if that was a guess. They are among the Voids too. It may be nil.
	Refunded *checked.Rows
	// RefundConditions are the values of --refunds that say what the file has proved of its refunds.
	RefundConditions []string

	// Catalogue and Query are what a counted file brings along. Query is nil if it has none.
	Catalogue *checked.Rows
	Query     []string

	// Bad holds the first bad rows, and BadCount counts them all.
	Bad      []problem.Problem
	BadCount int64
	// Refused is set if they stand in the way of loading the file, and BadRemedies says what to do then.
	Refused     bool
	BadRemedies []problem.Remedy
	// Rejects holds the bad rows in a form that loads once they are mended, and RejectsHeader what goes above them.
	Rejects       *io.SectionReader
	RejectsHeader []byte
	// Skipped counts the requests that are no visits, and Filtered what --where left out.
	Skipped, Filtered int64
	// Voided counts the rows that the file marks as void.
	Voided int64
	// NoSales counts a till's records that are no sales, such as tips. They are among the Voids, so that any which an
	// earlier load stored is taken back.
	NoSales int64

	// Warnings are shown on every load. Notes are warnings that are shown only if the file changes the database.
	Warnings, Notes []problem.Problem
	// guessed holds the flags that seem to give the optional fields which were left out.
	guessed []problem.Flag

	// CutStart and CutEnd are the lines of half a record at either end, which was passed over, or 0.
	CutStart, CutEnd int
	// Unended is set if the last row had no line end, and so may be cut off.
	Unended bool
}

// Spool holds the rows of the files of one command. Its zero value is ready.
type Spool struct{ rows, rejects spool.Buffer }

// Close frees the spool, and with it every File that was read into it.
func (s *Spool) Close() {
	s.rows.Close()
	s.rejects.Close()
}

// Read reads a file's content as rows of the target, and keeps them in a spool. A fault in the file is a
// *problem.Problem, but bad rows are not: the caller decides by File.Refused.
func Read(s *Spool, content *io.SectionReader, target *tables.Table, options Options) (*File, error) {
	f, err := readContent(s, content, target, options)
	if fault, ok := errors.AsType[*problem.Problem](err); ok {
		if proposals := proposalsFor(err, target, options); proposals != nil {
			return nil, explain(content, target, options, fault, proposals)
		}
	}
	return f, err
}

// readContent is Read, except that its refusals propose no flags.
func readContent(s *Spool, content *io.SectionReader, target *tables.Table, options Options) (*File, error) {
	in, err := input.Open(content, options.Input)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	hasSheets := in.Format == input.Zip || in.Format == input.XLSX
	if pattern := parseSheetPattern(options.Columns.Sheet); pattern != nil && hasSheets {
		return readSheets(s, in, target, options, pattern)
	}
	if in.Format == input.Zip {
		return readArchive(s, in, target, options)
	}
	return readFile(s, in, target, options)
}

// readFile reads a file that is no archive.
func readFile(s *Spool, in *input.File, target *tables.Table, options Options) (f *File, err error) {
	options, presetName, err := withPreset(in, target, options)
	if err != nil {
		return nil, err
	}
	if in.Format == input.Counted {
		f, err = readCounted(s, in, target, options)
	} else {
		f, err = readTable(s, in, target, options)
	}
	if err != nil {
		return nil, err
	}
	f.Format = in.Format
	f.Preset = presetName
	f.IsTrack = in.IsTrack()
	f.Headers = cmp.Or(f.Headers, digestHeaders(nil))
	f.Gzipped = in.Gzipped
	f.Encoding = in.Encoding()
	return f, nil
}

func readCounted(s *Spool, in *input.File, target *tables.Table, options Options) (*File, error) {
	c, err := counted.Read(&s.rows, in, target)
	if err != nil {
		return nil, err
	}
	return &File{Rows: c.Rows, Catalogue: c.Catalogue, Query: c.Query, Warnings: unusedByCounted(options)}, nil
}
