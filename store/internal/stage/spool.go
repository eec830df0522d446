package stage

import (
	"errors"
	"io"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/spool"
)

// Spool holds the rows of the files of one command. Its zero value is ready.
type Spool struct {
	batches, hashes, written, former, rejects spool.Buffer
}

// Close frees the spool, and with it every File that was read into it.
func (s *Spool) Close() {
	for _, b := range []*spool.Buffer{&s.batches, &s.hashes, &s.written, &s.former, &s.rejects} {
		b.Close()
	}
}

// Rows are the parsed rows of one table in one file.
type Rows struct {
	// Count is how many there are.
	Count int64
	// Undated counts those without a date.
	Undated int64
	// Span is the range of their dates.
	Span cell.Span
	// FirstSecond is the earliest time of day on the first of those dates, or 0.
	FirstSecond int32
	// RecordSum digests the records in any order, and ValueSum their stored columns alone.
	RecordSum, ValueSum uint64
	// FormerSum is RecordSum for the hashes of Former.
	FormerSum uint64

	spool *Spool
	table *dataset.Table
	// hasFormer is set if the rows are in spool.former too, from firstFormer on.
	hasFormer   bool
	firstFormer int64
	batches     []extent
	first       int64 // the place of the first row in spool.hashes and spool.written
}

// extent is where a batch lies in the spool, and which days it has.
type extent struct {
	offset, size, rows int64
	span               cell.Span
}

// Enough is what a function given to Each returns to stop it early. Each then returns nil.
var Enough = errors.New("enough rows") //nolint:staticcheck // named like fs.SkipAll, since it is no failure

// Each calls use for the rows from a position on, a batch at a time. The
// batch is valid during the call, and start is the position of its first row.
func (r *Rows) Each(from int64, use func(start int64, b *Batch) error) error {
	return r.each(from, cell.Span{}, use)
}

// each passes over the batches that have no day of a span, unless that is zero.
func (r *Rows) each(from int64, span cell.Span, use func(start int64, b *Batch) error) error {
	var b Batch
	var raw []byte
	start := int64(0)
	for _, e := range r.batches {
		if skip := max(from-start, 0); skip < e.rows && (span == cell.Span{} || span.Meets(e.span)) {
			raw = append(raw[:0], make([]byte, e.size)...)
			if _, err := r.spool.batches.ReadAt(raw, e.offset); err != nil {
				return err
			}
			b.decode(raw)
			err := use(start+skip, &Batch{b.Words, b.Rows[skip:], b.Marks[min(int(skip), len(b.Marks)):]})
			if errors.Is(err, Enough) {
				return nil
			}
			if err != nil {
				return err
			}
		}
		start += e.rows
	}
	return nil
}

// Hashes returns the hash of each record, as 8 little-endian bytes whose
// lowest bit is clear.
func (r *Rows) Hashes() *io.SectionReader {
	return io.NewSectionReader(&r.spool.hashes, 8*r.first, 8*r.Count)
}

// Former is like Hashes, but as database format 5 hashed the records.
func (r *Rows) Former() *io.SectionReader {
	if !r.hasFormer {
		return r.Hashes()
	}
	return io.NewSectionReader(&r.spool.former, 8*r.firstFormer, 8*r.Count)
}

// Written is like Hashes, but of each record as written, whatever the flags make of it.
func (r *Rows) Written() *io.SectionReader {
	return io.NewSectionReader(&r.spool.written, 8*r.first, 8*r.Count)
}
