package ledger

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/stage"
)

// AddChunk records the hashes and marks of some records, whose dates have a span unless one is undated.
func AddChunk(t *db.Tx, series int64, c overlap.Chunk, marks []stage.Mark, span cell.Span) error {
	err := t.Exec("INSERT INTO load_records VALUES (?, ?, ?, nullif(?, ''), nullif(?, ''), ?)",
		series, c.Position, c.Load, span.First.String(), span.Last.String(), []byte(c.Hashes))
	if err != nil || len(marks) == 0 {
		return err
	}
	return t.Exec("INSERT INTO load_marks VALUES (?, ?, ?)", c.Load, c.Position, stage.AppendMarks(nil, marks))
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

// RowIDs returns the ids that bound the rows of some loads.
func RowIDs(t *db.Tx, loads []int64) (first, last int64, err error) {
	ids, err := db.One[struct{ First, Last int64 }](t, `
		SELECT coalesce(min(first_row), 1) AS first, coalesce(max(last_row), 0) AS last
		FROM load_prints
		WHERE load_id IN (SELECT value FROM json_each(?)) AND first_row <= last_row`, db.JSON(loads))
	return ids.First, ids.Last, err
}

// Origins finds the record that each stored row came from. A load gave its rows
// consecutive ids, in the order of its hashes. It is quickest with rows in order.
type Origins struct {
	tx   *db.Tx
	load int64
	// places is empty if the load's ids are not so, as after a trigger of the user's has skipped a row.
	places []place
	// hashes and marks are those of the rows in current, from its first on.
	current place
	hashes  []uint64
	marks   []stage.Mark
	known   map[int64][]place
}

// place is a row of load_records, and the ids of the rows that it stands for.
type place struct{ series, position, firstRow, rows int64 }

// NewOrigins returns Origins that hold until the ledger changes.
func NewOrigins(t *db.Tx) *Origins { return &Origins{tx: t, known: map[int64][]place{}} }

// Fill gives a stored row's record its hash and mark, if they can be found.
func (o *Origins) Fill(r *stage.Record) error {
	if r.Load != o.load {
		if err := o.open(r.Load); err != nil {
			return err
		}
	}
	if r.At < o.current.firstRow || r.At >= o.current.firstRow+o.current.rows {
		i, _ := slices.BinarySearchFunc(o.places, r.At, func(p place, id int64) int { return cmp.Compare(p.firstRow+p.rows-1, id) })
		if i == len(o.places) || r.At < o.places[i].firstRow {
			return nil
		}
		if err := o.read(o.places[i]); err != nil {
			return err
		}
	}
	r.Hash, r.Mark = o.hashes[r.At-o.current.firstRow], o.marks[r.At-o.current.firstRow]
	return nil
}

func (o *Origins) open(id int64) error {
	o.load, o.current = id, place{}
	places, known := o.known[id]
	if known {
		o.places = places
		return nil
	}
	load, err := Find(o.tx, id)
	if err != nil {
		return err
	}
	// The lengths are enough unless some records were left out, and they take no reading.
	for _, hashes := range []string{"NULL", "hashes"} {
		o.places = nil
		next := load.FirstRow
		err := o.tx.Scan("SELECT series, position, length(hashes) / 8, "+hashes+" FROM load_records WHERE load_id = ? ORDER BY +position", []db.Value{db.Int(id)}, func(r db.Row) bool {
			p, stored := place{r.Int(0), r.Int(1), next, r.Int(2)}, overlap.Hashes(r.Bytes(3))
			for i := range stored.Len() {
				if stored.IsLeftOut(i) {
					p.rows--
				}
			}
			o.places, next = append(o.places, p), next+p.rows
			return true
		})
		if err != nil || next == load.LastRow+1 {
			o.known[id] = o.places
			return err
		}
	}
	o.places, o.known[id] = nil, nil
	return nil
}

func (o *Origins) read(p place) error {
	o.current, o.hashes, o.marks = p, o.hashes[:0], o.marks[:0]
	return o.tx.Scan(`
		SELECT hashes, marks
		FROM load_records
		LEFT JOIN load_marks USING (load_id, position)
		WHERE series = ? AND position = ?`, []db.Value{db.Int(p.series), db.Int(p.position)}, func(r db.Row) bool {
		hashes, marks := overlap.Hashes(r.Bytes(0)), r.Bytes(1)
		for i := range hashes.Len() {
			if !hashes.IsLeftOut(i) {
				o.hashes, o.marks = append(o.hashes, hashes.At(i)), append(o.marks, stage.MarkAt(marks, i))
			}
		}
		return false
	})
}
