package overlap

import (
	"cmp"
	"io"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// Facts are all that a decision rests on.
type Facts struct {
	File *File
	// Earlier holds the prints of the table that could bear on the file, in order.
	Earlier []*Print
	Ledger  Ledger
	// FirstOfCommand is the lowest id that a load by the same command can have.
	FirstOfCommand int64
}

// Ledger gives the facts that are too large to hold. It only reads.
type Ledger interface {
	// Chunks passes on a series' hashes in order, until use returns false. It may
	// pass over those that hold no day of a span that is not zero.
	Chunks(series int64, span cell.Span, use func(Chunk) bool) error
	// Records passes on the rows that some loads have in the table, in order:
	// those dated in a span or, if that is zero, all. It stops when use returns false.
	Records(loads []int64, span cell.Span, use func(stage.Record) bool) error
	// StillThere reports whether a load's file is still at its path, unchanged.
	StillThere(p *Print) bool
}

// Chunk is some of a series' stored hashes.
type Chunk struct {
	Load, Position int64
	Hashes         Hashes
}

// File is a file that is being loaded.
type File struct {
	Print
	Staged  *stage.File
	Source  Source
	Reading Reading
	// SharesName is set if its Name was given to all the files of a pattern, and not to it in particular.
	SharesName bool

	// former is its print in the hashes of format 5.
	former Print
}

// Source reads a file again.
type Source interface {
	// TextAt returns one of its records as written.
	TextAt(stage.Place) ([]byte, error)
	// StartWith reads the lines at its start whose bytes have a digest. It returns nil if none do.
	StartWith(digest uint64) (*Start, error)
}

// Start is the first lines of a file: how many records they hold, and the digest of those in format 5.
type Start struct {
	Records   int64
	FormerSum uint64
}

// Reading says what a file's flags could have done to its records.
type Reading int

// The readings.
const (
	Plain      Reading = iota
	ValueFlags         // it has flags that change values, such as --unit
	NewFlags           // it has flags that the tally of format 5 lacked
)

// NewFile describes a staged file, given the Path, Name, Scope and Bytes of its print.
func NewFile(staged *stage.File, origin Print, source Source) (*File, error) {
	f := &File{Print: origin, Staged: staged, Source: source}
	f.Records, f.BadRows, f.Span, f.FirstSecond = staged.Count, staged.BadCount, staged.Span, staged.FirstSecond
	f.RecordSum, f.ValueSum, f.OpenLine, f.OpenText = staged.RecordSum, staged.ValueSum, staged.Open.Line, staged.Open.Text
	who, err := staged.Who(MostWho)
	if err != nil {
		return nil, err
	}
	f.Who = slices.Sorted(maps.Keys(who))
	f.HeadText, err = read(staged.Written(), 0, Ends)
	f.former = f.Print
	f.former.Former, f.former.RecordSum = true, staged.FormerSum
	return f, cmp.Or(err, f.readEnds(&f.Print), f.readEnds(&f.former))
}

func (f *File) readEnds(p *Print) (err error) {
	p.Head, err = read(f.Hashes(p.Former), 0, Ends)
	if err == nil {
		p.Tail, err = read(f.Hashes(p.Former), max(f.Records-Ends, 0), Ends)
	}
	return err
}

// As returns the file's print, in the hashes of format 5 if former is set.
func (f *File) As(former bool) *Print {
	if former {
		return &f.former
	}
	return &f.Print
}

// Hashes returns the hash of each record, likewise.
func (f *File) Hashes(former bool) *io.SectionReader {
	if former {
		return f.Staged.Former()
	}
	return f.Staged.Hashes()
}
