package stage

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"sync"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
)

// parsed is a row on its way into a batch.
type parsed struct {
	texts  [2]*word
	amount int32
	cell.Moment
	// others hashes the cells that no field reads, and written the whole record as it stood.
	others, written uint64
	// toFormer is what to add to others for the hash of format 5.
	toFormer uint64
	// former is nil unless format 5 stored another amount or date.
	former *formerValues
	mark   Mark
	// size is that of the record, in bytes.
	size int
}

// batcher hashes parsed rows, packs them into batches and appends those to a
// spool. Only one may be at work on a spool at a time.
type batcher struct {
	rows     *Rows
	lexicons []lexicon

	// Rows gather in queued while those in taken are written on another core.
	queued, taken []parsed
	queuedSize    int
	writing       sync.WaitGroup

	_   [64]byte // keeps the two cores' fields off one cache line
	err error

	batch           Batch
	size            int
	hashes, written []byte
	former          []byte
	span            cell.Span
	encoded         []byte
}

func newBatcher(s *Spool, target *dataset.Table, address func(string) string) *batcher {
	b := &batcher{rows: &Rows{spool: s, table: target, first: s.hashes.Size() / 8, firstFormer: s.former.Size() / 8}}
	for i := range target.Texts {
		b.lexicons = append(b.lexicons, lexicon{field: &target.Texts[i], address: address})
	}
	return b
}

// mix folds x into h. Its results are stored in databases, so it can never change.
func mix(h, x uint64) uint64 {
	high, low := bits.Mul64(h^0x9e3779b97f4a7c15, x^0xd1b54a32d192ed03)
	return high ^ low
}

func (b *batcher) add(p *parsed) error {
	const overhead = 64
	b.queued = append(b.queued, *p)
	b.queuedSize += overhead + p.size
	if b.queuedSize < batchBytes {
		return nil
	}
	b.writing.Wait()
	if b.err != nil {
		return b.err
	}
	b.queued, b.taken = b.taken[:0], b.queued
	b.queuedSize = 0
	b.writing.Go(func() { b.writeAll(b.taken) })
	return nil
}

// finish writes every row that was added. It must be called, even after a failure.
func (b *batcher) finish() error {
	b.writing.Wait()
	b.writeAll(b.queued)
	if b.err != nil {
		return b.err
	}
	return b.flush()
}

func (b *batcher) writeAll(rows []parsed) {
	for i := 0; i < len(rows) && b.err == nil; i++ {
		b.err = b.write(&rows[i])
	}
}

func (b *batcher) write(p *parsed) error {
	row := Row{Amount: p.amount, Day: p.Day}
	value, rest := startValue(int64(p.amount), p.Day), p.others
	for i, t := range p.texts[:len(b.lexicons)] {
		if current := len(b.rows.batches) + 1; t.batch != current {
			t.batch, t.index = current, uint16(len(b.batch.Words[i]))
			b.batch.Words[i] = append(b.batch.Words[i], t.text)
			b.size += len(t.text) + wordOverhead
		}
		row.Texts[i] = t.index
		value = mix(value, t.value)
		rest += t.written
	}
	hash := mix(mix(value, rest), uint64(p.Second)) &^ 1

	r := b.rows
	r.Count++
	r.RecordSum += hash
	r.ValueSum += value
	if p.Day != 0 && (r.Span.First == 0 || p.Day < r.Span.First || p.Day == r.Span.First && p.mark.Second < r.FirstSecond) {
		r.FirstSecond = p.mark.Second
	}
	r.Span.Add(p.Day)
	b.span.Add(p.Day)
	if p.Day == 0 {
		r.Undated++
	}
	former := hash
	if r.hasFormer {
		formerValue, second := value, p.Second
		if p.former != nil {
			formerValue, second = p.former.value(p.texts), p.former.Second
		}
		former = mix(mix(formerValue, rest+p.toFormer), uint64(second)) &^ 1
		b.former = binary.LittleEndian.AppendUint64(b.former, former)
	}
	r.FormerSum += former
	b.batch.mark(p.mark)
	b.hashes = binary.LittleEndian.AppendUint64(b.hashes, hash)
	b.written = binary.LittleEndian.AppendUint64(b.written, p.written)
	b.batch.Rows = append(b.batch.Rows, row)
	if len(b.batch.Rows) == batchRows || b.size >= batchBytes {
		return b.flush()
	}
	return nil
}

func (b *batcher) flush() error {
	r, s := b.rows, b.rows.spool
	b.encoded = b.batch.encode(b.encoded[:0])
	r.batches = append(r.batches, extent{s.batches.Size(), int64(len(b.encoded)), int64(len(b.batch.Rows)), b.span})
	_, err1 := s.batches.Write(b.encoded)
	_, err2 := s.hashes.Write(b.hashes)
	_, err3 := s.written.Write(b.written)
	_, err4 := s.former.Write(b.former)
	b.batch.reset()
	b.size, b.span, b.hashes, b.written, b.former = 0, cell.Span{}, b.hashes[:0], b.written[:0], b.former[:0]
	return errors.Join(err1, err2, err3, err4)
}
