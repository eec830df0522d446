package ledger

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/overlap"
)

// Fragment is a last line that had no line end, and so may have been only the start of itself.
type Fragment struct {
	// Line is 0 if there is none.
	Line int
	Text []byte
	// Entry is its first text, as stored.
	Entry string
}

// FragmentOf returns the fragment that a load's file ended in.
func FragmentOf(t *db.Tx, load int64) (Fragment, error) {
	return db.One[Fragment](t, "SELECT open_line AS line, open_text AS text, open_entry AS entry FROM load_prints WHERE load_id = ?", load)
}

// ForgetEntry records that a catalogue's fragment has been taken back.
func ForgetEntry(t *db.Tx, load int64) error {
	return t.Exec("UPDATE load_prints SET open_line = 0, catalogue = NULL WHERE load_id = ?", load)
}

// ForgetRecord takes the last record out of a load's print and hashes. It
// returns the id of the row that was stored from it, or 0.
func ForgetRecord(t *db.Tx, p *overlap.Print) (row int64, err error) {
	last, err := db.One[struct {
		Hash []byte
		Row  int64
	}](t, `
		SELECT substr(hashes, -8) AS hash, last_row AS row
		FROM load_records
		JOIN load_prints USING (load_id)
		WHERE load_id = ?
		ORDER BY position DESC
		LIMIT 1`, p.Load)
	if err != nil {
		return 0, err
	}
	stored := len(last.Hash) > 0 && !overlap.Hashes(last.Hash).IsLeftOut(0)
	if stored {
		row = last.Row
	}
	recordSum := p.RecordSum - p.Tail.At(p.Tail.Len()-1)
	return row, t.Script([]string{
		`UPDATE load_records SET hashes = substr(hashes, 1, length(hashes) - 8)
		 WHERE load_id = ?1 AND position = (SELECT max(position) FROM load_records WHERE load_id = ?1)`,
		`DELETE FROM load_records WHERE load_id = ?1 AND length(hashes) = 0`,
		`DELETE FROM load_sightings WHERE load_id = ?1`,
		`UPDATE loads SET rows = rows - ?2, left_out = left_out - (1 - ?2) WHERE id = ?1`,
		// The digests that cannot be taken back are cleared, and then match nothing.
		`UPDATE load_prints
		 SET records = records - 1, last_row = last_row - ?2, record_sum = ?3,
		     head = max(coalesce(substr(head, 1, 8 * (records - 1)), x''), x'00'),
		     tail = max(coalesce(substr(tail, 1, length(tail) - 8), x''), x'00'),
		     value_sum = 0, bytes = 0, open_line = 0
		 WHERE load_id = ?1`,
	}, p.Load, stored, int64(recordSum))
}
