package ledger

import (
	"fmt"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/tables"
)

// This file writes the claims that exports have on the rows which they share. Package reload says what those are for.

// applyClaims ends and adds the claims in temp.tally_fates. It must run before the rows themselves change.
func (l Log) applyClaims(load int64) error {
	if l.Table == tables.Sales {
		return nil
	}
	columns := columnsOf(l.Table.Fields)
	// The export that brought a row needs a claim from when it is first shared, since the row's values may then change.
	err := l.Tx.Exec(fmt.Sprintf(`
		INSERT INTO tally_claims (from_load, row_id, load_id, added_by, date, columns)
		SELECT from_load, row_id, from_load, ?1, columns ->> 'date', columns
		FROM (
		  SELECT DISTINCT f.from_load, f.row_id, coalesce(kept.columns, %s) AS columns
		  FROM temp.tally_fates AS f
		  LEFT JOIN %s AS log ON log.id = f.row_id AND log.load_id = f.from_load
		  LEFT JOIN tally_originals AS kept ON kept.load_id = f.from_load AND kept.row_id = f.row_id
		  WHERE f.fate = ?2 AND NOT EXISTS (
		    SELECT 1 FROM tally_claims AS c WHERE (c.from_load, c.row_id) = (f.from_load, f.row_id) AND ended_by IS NULL
		  )
		)`, asJSON(columns), l.Table.Name), load, reload.Claim)
	if err != nil {
		return err
	}
	err = l.Tx.Exec(`
		UPDATE tally_claims AS c SET ended_by = ?1
		FROM temp.tally_fates AS f
		WHERE (c.from_load, c.row_id) = (f.from_load, f.row_id) AND +c.ended_by IS NULL
		  AND (f.fate = ?2 OR (f.fate = ?3 AND +c.load_id = f.stated_by))`, load, reload.TakeBack, reload.Release)
	if err != nil {
		return err
	}
	return l.Tx.Exec(`
		INSERT INTO tally_claims (from_load, row_id, load_id, added_by, date, columns)
		SELECT f.from_load, f.row_id, ?1, ?1, log.date, `+asJSON(columns)+`
		FROM temp.tally_fates AS f
		JOIN temp.tally_values AS log ON log.tally_position = f.position
		WHERE f.fate = ?2`, load, reload.Claim)
}

// undoClaims removes the claims that a load added, and lets those stand again that it ended.
func undoClaims(t *db.Tx, load int64) error {
	return t.Script([]string{
		"DELETE FROM tally_claims WHERE added_by = ?",
		"UPDATE tally_claims SET ended_by = NULL WHERE ended_by = ?",
	}, load)
}
