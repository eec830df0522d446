// Package stage reads a whole file into checked rows before the database is
// touched. So bad input never holds the write lock, and every cell of a column
// helps to decide how it is read before any of it is stored.
//
// Read hands a file to readCounted or readTable. The latter makes a pass over the
// records: parser turns each into a row, and batcher hashes the rows and packs them
// into the Spool. A pass has four helpers, whose files share a prefix:
//
//   - till_ finds totals, voids and refunds;
//   - web_ tells visits from other requests;
//   - distance_ gives each distance its unit;
//   - bad_ keeps the rows that do not parse, and says what would mend them.
package stage

import (
	"io"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/staged"
)

// Options are the flags that say how to read a file.
type Options struct {
	Input   input.Options
	Columns columns.Options

	Decimal, DateOrder cell.Reading
	// Units holds the unit of distance by the key of a type, and under "" for the rest.
	Units map[string]cell.Unit
	// Missing lists further values that stand for an unknown distance.
	Missing []string
	Web     Web
	// Zone is nil unless a time that has an offset is to take its day in another zone.
	Zone    *time.Location
	SkipBad bool
	// MayGrow is set for a file that may still be being written.
	MayGrow bool
}

// File is a file as it was understood.
type File struct {
	*staged.Rows
	Format   input.Format
	Gzipped  bool
	Encoding string
	// Outline is nil for a counted file and for a blank one.
	Outline *columns.Outline
	// IsAccessLog is set if the records are a server's requests.
	IsAccessLog bool

	// Catalogue and Query are what a counted file brings along. Query is nil if it has none.
	Catalogue *staged.Rows
	Query     []string

	// Bad holds the first bad rows, and BadCount counts them all.
	Bad      []input.Error
	BadCount int64
	// BadHint says what to do about them.
	BadHint string
	// Rejects holds the bad rows in a form that loads once they are mended, and RejectsHeader what goes above them.
	Rejects       *io.SectionReader
	RejectsHeader []byte
	// Skipped counts the requests that are no visits, and Filtered what --where left out.
	Skipped, Filtered int64
	// Voided counts the rows that the file marks as void.
	Voided int64
	// Advice suggests flags that would change much, a phrase each.
	Advice []string

	// Warnings are shown on every load. Notes are warnings that are shown only if
	// the file changes the database.
	Warnings, Notes []input.Error

	// CutStart and CutEnd are the lines of half a record at either end, which was passed over, or 0.
	CutStart, CutEnd int
	// Open is set if the last row had no line end, and so may be cut off.
	Open bool
}

// Read reads a source as a table. A fault in the file is an *input.Error, but
// bad rows are not: the caller decides by File.BadCount.
func Read(s *Spool, source *io.SectionReader, target *dataset.Table, options Options) (*File, error) {
	in, err := input.Open(source, options.Input)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	var f *File
	if in.Format == input.Counted {
		f, err = readCounted(s, in, target, options)
	} else {
		f, err = readTable(s, in, target, options)
	}
	if err != nil {
		return nil, err
	}
	f.Format, f.Gzipped, f.Encoding = in.Format, in.Gzipped, in.Encoding()
	return f, nil
}
