package ledger

import (
	"encoding/binary"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/stage"
)

// chunkSize is the most hashes that a row of load_records holds.
const chunkSize = 8192

// ChunkWriter records the hashes and marks of a load's records, in order. It must be flushed at the end.
type ChunkWriter struct {
	tx     *db.Tx
	series int64

	chunk overlap.Chunk
	// marks ends at the last record that was given one.
	marks   []stage.Mark
	span    cell.Span
	undated bool
}

// NewChunkWriter returns a writer for a load whose first record has a position in its series.
func NewChunkWriter(t *db.Tx, p *overlap.Print, position int64) *ChunkWriter {
	return &ChunkWriter{tx: t, series: p.Series, chunk: overlap.Chunk{Load: p.Load, Position: position}}
}

// Add takes the next record. mark may be nil.
func (w *ChunkWriter) Add(hash uint64, mark *stage.Mark, day cell.Day, leftOut bool) error {
	if mark != nil {
		unmarked := w.chunk.Hashes.Len() - len(w.marks)
		w.marks = append(w.marks, make([]stage.Mark, unmarked)...)
		w.marks = append(w.marks, *mark)
	}
	if leftOut {
		hash |= overlap.LeftOut
	}
	w.chunk.Hashes = binary.LittleEndian.AppendUint64(w.chunk.Hashes, hash)
	w.undated = w.undated || day == 0
	w.span.Add(day)
	if w.chunk.Hashes.Len() < chunkSize {
		return nil
	}
	return w.Flush()
}

// Flush stores the records that have been added since it was last called.
func (w *ChunkWriter) Flush() error {
	c := w.chunk
	if c.Hashes.Len() == 0 {
		return nil
	}
	if w.undated {
		w.span = cell.Span{}
	}
	err := w.tx.Exec(`
		INSERT INTO load_records (series, position, load_id, first_date, last_date, hashes)
		VALUES (?, ?, ?, nullif(?, ''), nullif(?, ''), ?)`,
		w.series, c.Position, c.Load, w.span.First.String(), w.span.Last.String(), []byte(c.Hashes))
	if err == nil && len(w.marks) > 0 {
		err = w.tx.Exec("INSERT INTO load_marks (load_id, position, marks) VALUES (?, ?, ?)", c.Load, c.Position, stage.AppendMarks(nil, w.marks))
	}
	next := overlap.Chunk{Load: c.Load, Position: c.Position + int64(c.Hashes.Len()), Hashes: c.Hashes[:0]}
	*w = ChunkWriter{tx: w.tx, series: w.series, chunk: next, marks: w.marks[:0]}
	return err
}

// Chunks is overlap.Ledger's method. A chunk's hashes last until use returns.
func Chunks(t *db.Tx, series int64, span cell.Span, use func(overlap.Chunk) bool) error {
	return t.Scan(`
		SELECT load_id, position, hashes
		FROM load_records
		WHERE series = ?1 AND (?2 = '' OR first_date IS NULL OR first_date <= ?3 AND last_date >= ?2)
		ORDER BY position`, []db.Value{db.Int(series), db.Str(span.First.String()), db.Str(span.Last.String())},
		func(r db.Row) bool { return use(overlap.Chunk{Load: r.Int(0), Position: r.Int(1), Hashes: r.Bytes(2)}) })
}
