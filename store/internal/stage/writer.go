package stage

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
)

// word is a parsed text.
type word struct {
	text string
	// value hashes what is stored, and written what else the cell said: a URL's query.
	value, written uint64

	batch int // the last batch that used it, from 1
	index uint16
}

// lexicon parses the cells of one text field, each spelling once.
type lexicon struct {
	field *dataset.Text
	// address turns a URL into a page code. It is nil where codes are opaque.
	address func(string) string
	known   map[string]*word
	size    int
}

func (l *lexicon) parse(b []byte) (*word, error) {
	if w, ok := l.known[string(b)]; ok {
		return w, nil
	}
	text, err := l.field.Parse(b)
	if err != nil {
		return nil, err
	}
	w := &word{text: text}
	switch {
	case l.field.Kind != "":
		text = cell.Key(text)
	case l.field.IsAddress && l.address != nil:
		if w.text = l.address(text); w.text != text {
			w.written, text = xxh3.HashString(text), w.text
		}
	}
	if w.value = xxh3.HashString(text); l.field.IsFree && len(b) > 0 {
		return w, nil
	}
	const overhead, most = 150, 6 << 20
	if l.size += 2*len(b) + overhead; l.known == nil || l.size > most {
		l.known, l.size = map[string]*word{}, 0
	}
	l.known[string(b)] = w
	return w, nil
}

// parsed is a row on its way into a batch.
type parsed struct {
	texts  [2]*word
	amount int32
	cell.Moment
	// others hashes the cells that no field reads, and written the whole record as it stood.
	others, written uint64
	// size is that of the record, in bytes.
	size int
}

// writer adds rows to a spool. Only one may be at work on a spool at a time.
type writer struct {
	rows     *Rows
	lexicons []lexicon

	// Rows gather in queued while those in taken are written on another core.
	queued, taken []parsed
	queuedSize    int
	writing       sync.WaitGroup

	_   [64]byte // keeps the two cores' fields off one cache line
	err error

	batch         Batch
	size          int
	hashes, cells []byte
	encoded       []byte
}

func newWriter(s *Spool, set *dataset.Table, address func(string) string) *writer {
	w := &writer{rows: &Rows{spool: s, first: s.hashes.Size() / 8}}
	for i := range set.Texts {
		w.lexicons = append(w.lexicons, lexicon{field: &set.Texts[i], address: address})
	}
	return w
}

// mix folds x into h. Its results are stored in databases, so it can never change.
func mix(h, x uint64) uint64 {
	high, low := bits.Mul64(h^0x9e3779b97f4a7c15, x^0xd1b54a32d192ed03)
	return high ^ low
}

func (w *writer) add(p *parsed) error {
	if w.queued, w.queuedSize = append(w.queued, *p), w.queuedSize+64+p.size; w.queuedSize < batchBytes {
		return nil
	}
	if w.writing.Wait(); w.err != nil {
		return w.err
	}
	w.queued, w.taken, w.queuedSize = w.taken[:0], w.queued, 0
	w.writing.Go(func() { w.writeAll(w.taken) })
	return nil
}

// finish writes every row that was added. It must be called, even after a failure.
func (w *writer) finish() error {
	w.writing.Wait()
	if w.writeAll(w.queued); w.err != nil {
		return w.err
	}
	return w.flush()
}

func (w *writer) writeAll(rows []parsed) {
	for i := 0; i < len(rows) && w.err == nil; i++ {
		w.err = w.write(&rows[i])
	}
}

func (w *writer) write(p *parsed) error {
	row := Row{Amount: p.amount, Day: p.Day}
	value, rest := uint64(uint32(p.amount))<<32|uint64(p.Day), p.others
	for i, t := range p.texts[:len(w.lexicons)] {
		if current := len(w.rows.batches) + 1; t.batch != current {
			t.batch, t.index = current, uint16(len(w.batch.Words[i]))
			w.batch.Words[i], w.size = append(w.batch.Words[i], t.text), w.size+len(t.text)+50
		}
		row.Texts[i], value, rest = t.index, mix(value, t.value), rest+t.written
	}
	hash := mix(mix(value, rest), uint64(p.Second)) &^ 1

	r := w.rows
	r.Count, r.RecordSum, r.ValueSum = r.Count+1, r.RecordSum+hash, r.ValueSum+value
	r.Span.Add(p.Day)
	w.hashes = binary.LittleEndian.AppendUint64(w.hashes, hash)
	w.cells = binary.LittleEndian.AppendUint64(w.cells, p.written)
	if w.batch.Rows = append(w.batch.Rows, row); len(w.batch.Rows) == batchRows || w.size >= batchBytes {
		return w.flush()
	}
	return nil
}

func (w *writer) flush() error {
	r, s := w.rows, w.rows.spool
	w.encoded = w.batch.encode(w.encoded[:0])
	r.batches = append(r.batches, extent{s.batches.Size(), int64(len(w.encoded)), int64(len(w.batch.Rows))})
	_, err1 := s.batches.Write(w.encoded)
	_, err2 := s.hashes.Write(w.hashes)
	_, err3 := s.cells.Write(w.cells)
	w.batch.reset()
	w.size, w.hashes, w.cells = 0, w.hashes[:0], w.cells[:0]
	return errors.Join(err1, err2, err3)
}
