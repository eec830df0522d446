package store

import (
	"database/sql"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/overlap"
)

// A file that is read while it is being written may end in a piece of a line.
// This file takes that piece back when a later load brings the whole.

// withdrawFragment takes back the entry that the last load of this path read from a cut-off line.
func (w *writer) withdrawFragment(f *staged, r *Loaded) error {
	cut, err := one[struct {
		ID    int64
		Line  int
		Text  []byte
		Entry string
	}](w.tx, `
		SELECT id, open_line AS line, open_text AS text, open_entry AS entry
		FROM loads
		JOIN load_prints ON load_id = id
		WHERE file = ? AND table_name = ?
		ORDER BY id DESC
		LIMIT 1`, f.path, w.set.Name)
	if err != nil || cut.Line == 0 {
		return err
	}
	if line, err := w.textAt(f, cut.Line); err != nil || !overlap.Extends(line, cut.Text) {
		return err
	}
	if w.set == dataset.Flavors {
		cut.Entry = cell.Key(cut.Entry)
	}
	r.Completed = true
	err = w.tx.script([]string{
		"UPDATE load_prints SET open_line = 0, catalogue = NULL WHERE load_id = ?1",
		"DELETE FROM load_flavors WHERE load_id = ?1 AND key = ?2",
	}, cut.ID, cut.Entry)
	if err != nil {
		return err
	}
	if w.set == dataset.Flavors {
		return pruneFlavors(w.tx, cut.ID)
	}
	return withdrawTitles(w.tx, cut.ID, sql.NullString{String: cut.Entry, Valid: true})
}

// removeFragment takes back the last record of a load, which was only the start of its line.
func (w *writer) removeFragment(p *overlap.Print) error {
	last, err := one[struct {
		Hash []byte
		Row  int64
	}](w.tx, `
		SELECT substr(hashes, -8) AS hash, last_row AS row
		FROM load_records
		JOIN load_prints USING (load_id)
		WHERE load_id = ?
		ORDER BY position DESC
		LIMIT 1`, p.Load)
	if err != nil {
		return err
	}
	stored := len(last.Hash) > 0 && last.Hash[0]&overlap.LeftOut == 0
	if stored {
		if _, err := w.removeRows(p.Load, last.Row, last.Row); err != nil {
			return err
		}
	}
	err = w.tx.script([]string{
		`UPDATE load_records SET hashes = substr(hashes, 1, length(hashes) - 8)
		 WHERE load_id = ?1 AND position = (SELECT max(position) FROM load_records WHERE load_id = ?1)`,
		`DELETE FROM load_records WHERE load_id = ?1 AND length(hashes) = 0`,
		`UPDATE loads SET rows = rows - ?2, left_out = left_out - (1 - ?2) WHERE id = ?1`,
		// The digests that cannot be taken back are cleared, and then match nothing.
		`UPDATE load_prints
		 SET records = records - 1, last_row = last_row - ?2, record_sum = ?3,
		     head = coalesce(substr(head, 1, 8 * (records - 1)), x''), tail = coalesce(substr(tail, 1, length(tail) - 8), x''),
		     value_sum = 0, bytes = 0, open_line = 0
		 WHERE load_id = ?1`,
	}, p.Load, stored, int64(p.RecordSum-p.Tail.At(p.Tail.Len()-1)))
	if err != nil {
		return err
	}
	return pruneFlavors(w.tx, p.Load)
}
