package store

import (
	"database/sql"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/stage"
)

// This file reads and writes the load_ tables, by which a file is recognised.

func (w *writer) readHistory() error {
	if w.history != nil {
		return nil
	}
	w.history = overlap.NewHistory(w.chunks)
	rows, err := w.tx.conn.QueryContext(w.ctx, `
		SELECT id, series, iif(file = '-', '', file), scope, records, bad_rows, first_date, last_date,
		       head, tail, head_text, record_sum, value_sum, bytes, open_line, open_text
		FROM loads
		JOIN load_prints ON load_id = id
		WHERE table_name = ?
		ORDER BY id`, w.set.Name)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var p overlap.Print
		var first, last sql.RawBytes
		var digests [3]int64
		err := rows.Scan(&p.Load, &p.Series, &p.Path, &p.Scope, &p.Records, &p.BadRows, &first, &last,
			(*[]byte)(&p.Head), (*[]byte)(&p.Tail), (*[]byte)(&p.HeadText), &digests[0], &digests[1], &digests[2], &p.OpenLine, &p.OpenText)
		if err != nil {
			return err
		}
		p.Span = cell.Span{First: cell.ISODay(first), Last: cell.ISODay(last)}
		p.RecordSum, p.ValueSum, p.Bytes = uint64(digests[0]), uint64(digests[1]), uint64(digests[2])
		w.history.Add(&p)
	}
	return rows.Err()
}

// chunks is the overlap.Ledger.
func (w *writer) chunks(series int64, span cell.Span, use func(overlap.Chunk) bool) error {
	type chunk struct {
		Load, Position int64
		Hashes         []byte
	}
	return each(w.tx, func(c *chunk) bool { return use(overlap.Chunk{Load: c.Load, Position: c.Position, Hashes: c.Hashes}) }, `
		SELECT load_id AS load, position, hashes
		FROM load_records
		WHERE series = ?1 AND (?2 = '' OR first_date IS NULL OR first_date <= ?3 AND last_date >= ?2)
		ORDER BY position`, series, span.First.String(), span.Last.String())
}

// addPrint records the file that a load saw, whose rows took the ids from first to last.
func (w *writer) addPrint(f *staged, p *overlap.Print, merged bool, first, last int64) error {
	catalogue := f.Catalogue
	if w.set.IsCatalogue() {
		catalogue = f.Rows
	}
	var digest sql.NullInt64
	if catalogue != nil {
		digest = sql.NullInt64{Int64: int64(catalogue.RecordSum), Valid: true}
	}
	if w.history != nil {
		w.history.Add(p)
	}
	return w.tx.exec(`
		INSERT INTO load_prints
		VALUES (?, ?, ?, ?, ?, ?, ?, coalesce(?, x''), coalesce(?, x''), coalesce(?, x''), ?, ?, ?, ?, ?, coalesce(?, x''), ?)`,
		p.Load, p.Series, p.Scope, merged, first, last, p.Records, []byte(p.Head), []byte(p.Tail), []byte(p.HeadText),
		int64(p.RecordSum), int64(p.ValueSum), int64(p.Bytes), digest, p.OpenLine, p.OpenText, f.Open.Entry)
}

// addHashes records a batch that starts at a position of the file.
func (w *writer) addHashes(file *overlap.File, p *plan, position int64, batch []stage.Row) error {
	for rows := range slices.Chunk(batch, 8192) {
		hashes := make([]byte, 8*len(rows))
		if _, err := file.Hashes.ReadAt(hashes, 8*position); err != nil {
			return err
		}
		var span cell.Span
		undated := false
		for i, row := range rows {
			span.Add(row.Day)
			if undated = undated || row.Day == 0; p.leavesOut(position + int64(i)) {
				hashes[8*i] |= overlap.LeftOut
			}
		}
		if undated {
			span = cell.Span{}
		}
		err := w.tx.exec("INSERT INTO load_records VALUES (?, ?, ?, nullif(?, ''), nullif(?, ''), ?)",
			file.Series, position, file.Load, span.First.String(), span.Last.String(), hashes)
		if position += int64(len(rows)); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) addNeeds(load int64, needs []int64) error {
	_, err := changeEach(w.tx, "INSERT INTO load_needs %s ON CONFLICT DO NOTHING", needs, func(row []Value, id int64) []Value {
		return append(row, integer(load), integer(id))
	})
	return err
}
