// Package checked holds a file's rows from when they have been checked until they are stored. It takes them one by
// one, through a Writer, and packs them into a temporary file. It gives them back as Rows, a Batch at a time, as often
// as they are needed. Start with Batch. The bytes of the temporary file are described in encoding.go.
package checked

import (
	"io"
	"iter"
	"slices"
	"sort"
	"sync"

	"github.com/tally/tally/store/internal/tables"
)

// Rows are the checked rows of one table in one file. A row's position is its index among them, from 0.
type Rows struct {
	Fields []tables.Field
	Count  int64

	spool   io.ReaderAt
	batches []storedBatch
	// sums has one for each field.
	sums []Sum
}

// storedBatch says where a batch is in the spool, and what can be known of it without reading it.
type storedBatch struct {
	offset, size int64
	// start is the position of its first row, and end the position after its last.
	start, end int64
	lastLine   int64
}

// Batches yields the rows in order, starting with the batch that holds a position. Each batch is valid until the next.
// An error ends the sequence.
func (r *Rows) Batches(from int64) iter.Seq2[*Batch, error] {
	return Converted(r, from, func(b, _ *Batch) *Batch { return b })
}

// batchesAhead is how many batches are decoded at once, on other cores if there are any.
const batchesAhead = 2

// Converted is Batches, with each batch turned into something else. convert runs for the next batches while the caller
// works on this one. It is given an earlier result, or at first a zero value, whose memory it may use again.
func Converted[T any](r *Rows, from int64, convert func(b *Batch, earlier T) T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		wanted := r.batchesFrom(from)
		var decoders [batchesAhead]decoder[T]
		for i := range min(len(decoders), len(wanted)) {
			decoders[i].start(r, wanted[i], convert)
		}
		for i := range wanted {
			d := &decoders[i%len(decoders)]
			d.working.Wait()
			if !yield(d.result, d.err) || d.err != nil {
				return
			}
			if next := i + len(decoders); next < len(wanted) {
				d.start(r, wanted[next], convert)
			}
		}
	}
}

// decoder decodes and converts one batch after another, in the same memory.
type decoder[T any] struct {
	encoded []byte
	batch   Batch
	// result and err are set once working is done.
	working sync.WaitGroup
	result  T
	err     error
}

// start reads a batch, since a spool is not safe for two goroutines, and leaves the rest to another.
func (d *decoder[T]) start(r *Rows, stored storedBatch, convert func(*Batch, T) T) {
	d.encoded = slices.Grow(d.encoded[:0], int(stored.size))[:stored.size]
	if _, d.err = r.spool.ReadAt(d.encoded, stored.offset); d.err != nil {
		return
	}
	if d.batch.Columns == nil {
		d.batch.Columns = make([]Column, len(r.Fields))
	}
	d.batch.Start = stored.start
	d.working.Go(func() {
		decodeBatch(&d.batch, d.encoded)
		d.result = convert(&d.batch, d.result)
	})
}

// batchesFrom returns the batch that holds a position, and those after it.
func (r *Rows) batchesFrom(position int64) []storedBatch {
	first := sort.Search(len(r.batches), func(i int) bool { return r.batches[i].end > position })
	return r.batches[first:]
}

// batchAt returns the batch that holds a position, or nil if there is no such row.
func (r *Rows) batchAt(position int64) (*Batch, error) {
	if position < 0 {
		return nil, nil
	}
	for batch, err := range r.Batches(position) {
		return batch, err
	}
	return nil, nil
}

// Show returns the line of the row at a position, and each of its fields as text. The line is 0 for no such row.
func (r *Rows) Show(position int64) (line int64, texts []string, err error) {
	batch, err := r.batchAt(position)
	if err != nil || batch == nil {
		return 0, nil, err
	}
	row := int(position - batch.Start)
	for i, f := range r.Fields {
		texts = append(texts, batch.Columns[i].Text(f.Type, row))
	}
	return batch.Lines[row], texts, nil
}

// Line returns the line of the row at a position, or 0 for no such row.
func (r *Rows) Line(position int64) (int64, error) {
	line, _, err := r.Show(position)
	return line, err
}

// After returns the position of the first row that starts after a line of the file, or Count if none does.
func (r *Rows) After(line int64) (int64, error) {
	i := slices.IndexFunc(r.batches, func(stored storedBatch) bool { return stored.lastLine > line })
	if i < 0 {
		return r.Count, nil
	}
	batch, err := r.batchAt(r.batches[i].start)
	if err != nil {
		return 0, err
	}
	row, _ := slices.BinarySearch(batch.Lines, line+1)
	return batch.Start + int64(row), nil
}
