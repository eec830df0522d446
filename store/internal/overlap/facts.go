package overlap

import (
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
