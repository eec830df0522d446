package stage

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
)

// Record is a row of a log, reduced to what it is recognised by.
type Record struct {
	// Hash covers every cell, and is 0 if it is not known. Former is the hash that format 5 gave a file's record.
	Hash, Former uint64
	// Value covers what is stored, the day included.
	Value uint64
	// At is its position in a file or, with Load, its id in the table.
	At, Load int64
	// Who covers its kiosk or runner, and Names both of its texts.
	Who, Names uint32
	Day        cell.Day
	Mark
}

// TextHash returns the hash of a stored text. All spellings of a name have the same.
func TextHash(field *dataset.Text, text string) uint64 {
	if field.Kind != "" {
		text = cell.Key(text)
	}
	return xxh3.HashString(text)
}

func startValue(amount int64, day cell.Day) uint64 { return uint64(uint32(amount))<<32 | uint64(day) }

// NewRecord returns the record for stored values, given the TextHash of each text.
func NewRecord(first, second uint64, amount int64, day cell.Day) Record {
	return Record{Value: mix(mix(startValue(amount, day), first), second), Who: uint32(first), Names: uint32(mix(first, second)), Day: day}
}

// Records passes on a log's records from a position on: those dated in a span or, if that is zero, all.
func (r *Rows) Records(from int64, span cell.Span, use func(Record)) error {
	var hashes, former []byte
	return r.each(from, span, func(start int64, b *Batch) error {
		hashes, former = append(hashes[:0], make([]byte, 8*len(b.Rows))...), append(former[:0], make([]byte, 8*len(b.Rows))...)
		if _, err := r.Hashes().ReadAt(hashes, 8*start); err != nil {
			return err
		}
		if _, err := r.Former().ReadAt(former, 8*start); err != nil {
			return err
		}
		firsts, seconds := r.textHashes(b, 0), r.textHashes(b, 1)
		for i, row := range b.Rows {
			if span != (cell.Span{}) && !span.Holds(row.Day) {
				continue
			}
			record := NewRecord(firsts[row.Texts[0]], seconds[row.Texts[1]], int64(row.Amount), row.Day)
			record.At, record.Hash, record.Former = start+int64(i), binary.LittleEndian.Uint64(hashes[8*i:]), binary.LittleEndian.Uint64(former[8*i:])
			if len(b.Marks) > 0 {
				record.Mark = b.Marks[i]
			}
			use(record)
		}
		return nil
	})
}

func (r *Rows) textHashes(b *Batch, part int) []uint64 {
	hashes := make([]uint64, len(b.Words[part]))
	for i, word := range b.Words[part] {
		hashes[i] = TextHash(&r.table.Texts[part], word)
	}
	return hashes
}

// Who returns the set of every Record.Who. It is nil if the records have no kiosk or runner, or if it would be larger than most.
func (r *Rows) Who(most int) (map[uint32]bool, error) {
	if r.Count == 0 || r.table.Texts[0].Kind == "" {
		return nil, nil
	}
	who := map[uint32]bool{}
	err := r.Each(0, func(_ int64, b *Batch) error {
		for _, hash := range r.textHashes(b, 0) {
			who[uint32(hash)] = true
		}
		if len(who) > most {
			who = nil
			return Enough
		}
		return nil
	})
	return who, err
}

// FirstRecords returns up to n records from the start.
func (r *Rows) FirstRecords(n int) (records []Record, err error) {
	first := *r
	first.batches = r.batches[:min(len(r.batches), 1)]
	err = first.Records(0, cell.Span{}, func(record Record) {
		if len(records) < n {
			records = append(records, record)
		}
	})
	return records, err
}
