package ledger

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/stage"
)

// Origins finds the record that each stored row came from. A load gave its rows
// consecutive ids, in the order of its hashes. It is quickest with rows in order.
type Origins struct {
	tx *db.Tx
	// places is by load. It is empty for one whose ids are not consecutive, as after a trigger of the user's has skipped a row.
	places map[int64][]place

	// current is the place last read, and hashes and marks are those of its rows.
	current place
	hashes  []uint64
	marks   []stage.Mark
}

// place is a row of load_records, and the ids of the rows that it stands for.
type place struct{ load, series, position, firstRow, rows int64 }

func (p place) holds(r *stage.Record) bool {
	return r.Load == p.load && p.firstRow <= r.At && r.At < p.firstRow+p.rows
}

// NewOrigins returns Origins that hold until the ledger changes.
func NewOrigins(t *db.Tx) *Origins { return &Origins{tx: t, places: map[int64][]place{}} }

// Fill gives a stored row's record its hash and mark, if they can be found.
func (o *Origins) Fill(r *stage.Record) error {
	if !o.current.holds(r) {
		places, err := o.placesOf(r.Load)
		if err != nil {
			return err
		}
		i, _ := slices.BinarySearchFunc(places, r.At, func(p place, id int64) int { return cmp.Compare(p.firstRow+p.rows-1, id) })
		if i == len(places) || !places[i].holds(r) {
			return nil
		}
		if err := o.read(places[i]); err != nil {
			return err
		}
	}
	i := r.At - o.current.firstRow
	r.Hash, r.Mark = o.hashes[i], o.marks[i]
	return nil
}

func (o *Origins) placesOf(id int64) ([]place, error) {
	if places, known := o.places[id]; known {
		return places, nil
	}
	load, err := Find(o.tx, id)
	if err != nil {
		return nil, err
	}
	// The lengths are enough unless some records were left out, and they take no reading.
	places, err := o.layOut(load, "NULL")
	if places == nil && err == nil {
		places, err = o.layOut(load, "hashes")
	}
	o.places[id] = places
	return places, err
}

// layOut returns a load's places, or nil if their rows do not add up to its range of ids.
// hashes is the SQL for the hashes in which to look for records that were left out.
func (o *Origins) layOut(load Load, hashes string) (places []place, err error) {
	query := "SELECT series, position, length(hashes) / 8, " + hashes + " FROM load_records WHERE load_id = ? ORDER BY +position"
	next := load.FirstRow
	err = o.tx.Scan(query, []db.Value{db.Int(load.ID)}, func(r db.Row) bool {
		p := place{load: load.ID, series: r.Int(0), position: r.Int(1), firstRow: next, rows: r.Int(2)}
		stored := overlap.Hashes(r.Bytes(3))
		for i := range stored.Len() {
			if stored.IsLeftOut(i) {
				p.rows--
			}
		}
		places = append(places, p)
		next += p.rows
		return true
	})
	if err != nil || next != load.LastRow+1 {
		return nil, err
	}
	return places, nil
}

// read makes a place the current one.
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
				o.hashes = append(o.hashes, hashes.At(i))
				o.marks = append(o.marks, stage.MarkAt(marks, i))
			}
		}
		return false
	})
}
