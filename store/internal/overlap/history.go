// Package overlap recognises a file by the hashes of its records: as one that
// was loaded, as grown, or as sharing rows with another.
package overlap

import (
	"cmp"
	"encoding/binary"
	"io"

	"github.com/tally/tally/store/internal/cell"
)

// Ends is how many hashes a Print keeps from each end of its file.
const Ends = 16

// LeftOut is the bit of a stored hash that marks a record another load holds.
const LeftOut = 1

// Hashes is a run of record hashes, each 8 little-endian bytes.
type Hashes []byte

// Len returns the number of hashes.
func (h Hashes) Len() int { return len(h) / 8 }

// At returns a hash without its LeftOut bit.
func (h Hashes) At(i int) uint64 { return binary.LittleEndian.Uint64(h[8*i:]) &^ LeftOut }

// Print describes a whole file as one load saw it.
type Print struct {
	Load, Series int64
	// Path is empty for a stream.
	Path, Scope string
	Records     int64
	BadRows     int64
	Span        cell.Span
	// HeadText hashes the records of Head as they were written.
	Head, Tail, HeadText Hashes

	// RecordSum digests the records in any order, ValueSum their stored columns, and Bytes the file.
	RecordSum, ValueSum, Bytes uint64

	// OpenText is a last record that had no line end. OpenLine is 0 once a later load has completed it.
	OpenLine int
	OpenText []byte
}

// File is a file that is being loaded.
type File struct {
	Print
	HasIDs bool
	// Hashes holds the hash of each record, and Written of each as written.
	Hashes, Written *io.SectionReader
}

// Measure fills in what the Print takes from Hashes and Written.
func (f *File) Measure() (err error) {
	if f.Head, err = read(f.Hashes, 0, Ends); err != nil {
		return err
	}
	if f.Tail, err = read(f.Hashes, max(f.Records-Ends, 0), Ends); err != nil {
		return err
	}
	f.HeadText, err = read(f.Written, 0, Ends)
	return err
}

func (f *File) samePath(p *Print) bool { return f.Path != "" && f.Path == p.Path }

func (f *File) dated() bool { return f.Span.First != 0 }

// read returns up to n hashes from a position on.
func read(r *io.SectionReader, position, n int64) (Hashes, error) {
	h := make(Hashes, max(min(8*n, r.Size()-8*position), 0))
	if len(h) == 0 {
		return h, nil
	}
	_, err := r.ReadAt(h, 8*position)
	return h, err
}

// each passes the hashes from a position on to use, until it returns false.
func each(r *io.SectionReader, position int64, use func(position int64, h Hashes) bool) error {
	const step = 8192
	for ; 8*position < r.Size(); position += step {
		if h, err := read(r, position, step); err != nil || !use(position, h) {
			return err
		}
	}
	return nil
}

// Chunk is some of a series' stored hashes.
type Chunk struct {
	Load, Position int64
	Hashes         Hashes
}

// Ledger passes a series' chunks to use, in order, until it returns false. It
// may pass over those that hold no day of a span that is not zero.
type Ledger func(series int64, span cell.Span, use func(Chunk) bool) error

// History holds the prints of a table's loads.
type History struct {
	ledger Ledger
	prints []*Print
	// tips holds the latest print of each series.
	tips   map[int64]*Print
	byHead map[uint64][]*Print
	byPath map[[2]string]*Print
}

// NewHistory returns a History that holds no print yet.
func NewHistory(ledger Ledger) *History {
	return &History{ledger: ledger, tips: map[int64]*Print{}, byHead: map[uint64][]*Print{}, byPath: map[[2]string]*Print{}}
}

// Add records a load. Loads must be added in order.
func (h *History) Add(p *Print) {
	if p.Records == 0 {
		return
	}
	h.prints = append(h.prints, p)
	h.tips[p.Series], h.byPath[[2]string{p.Path, p.Scope}] = p, p
	h.byHead[p.Head.At(0)] = append(h.byHead[p.Head.At(0)], p)
}

func (h *History) isTip(p *Print) bool { return h.tips[p.Series] == p }

// latest returns the last load of the file's path, if any.
func (h *History) latest(f *File) *Print {
	if f.Path == "" {
		return nil
	}
	return h.byPath[[2]string{f.Path, f.Scope}]
}

// beginningAlike returns the prints whose first record is the file's.
func (h *History) beginningAlike(f *File) (prints []*Print) {
	if f.Records > 0 {
		for _, p := range h.byHead[f.Head.At(0)] {
			if p.Scope == f.Scope {
				prints = append(prints, p)
			}
		}
	}
	return prints
}

// shared counts the records that the file and a series begin with alike.
func (h *History) shared(f *File, tip *Print) (n int64, err error) {
	for n < int64(min(f.Head.Len(), tip.Head.Len())) && f.Head.At(int(n)) == tip.Head.At(int(n)) {
		n++
	}
	if n < Ends {
		return n, nil
	}
	var readErr error
	err = h.ledger(tip.Series, cell.Span{}, func(c Chunk) bool {
		var ours Hashes
		ours, readErr = read(f.Hashes, c.Position, int64(c.Hashes.Len()))
		i := 0
		for i < ours.Len() && ours.At(i) == c.Hashes.At(i) {
			i++
		}
		n = c.Position + int64(i)
		return readErr == nil && i == c.Hashes.Len()
	})
	return n, cmp.Or(err, readErr)
}
