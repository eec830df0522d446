package ledger

import (
	"encoding/json"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/keep/reload"
)

// This file erases the record of a runner's files, once erase_rows.go has erased the rows. It leaves the ledger much as
// it would be if the runner had been forgotten from the start.

const (
	// mayBeOfDiary is false for a row of tally_files whose load is of another table. Its column who then holds a kiosk.
	mayBeOfDiary = `NOT EXISTS (SELECT 1 FROM loads WHERE loads.id = tally_files.load_id AND table_name <> 'diary')`
	// runnerOfSets is the key that a version's --set gives as the runner, or NULL. It is what stands between the first
	// "runner=" at the start of a line, and that line's end.
	runnerOfSets = `(
		SELECT substr(rest, 1, instr(rest, char(10)) - 1)
		FROM (
		  SELECT substr(sets, nullif(instr(char(10) || sets, char(10) || 'runner='), 0) + length('runner=')) AS rest
		)
	)`
)

// eraseFiles takes the runner's keys, as a JSON array, and their digests.
func eraseFiles(t *db.Tx, keys string, runners Lacks) error {
	if err := listOwnVersions(t, keys, runners); err != nil {
		return err
	}
	if err := markSharedVersions(t, runners); err != nil {
		return err
	}
	if err := eraseStamps(t, keys); err != nil {
		return err
	}
	err := t.Exec(`
		UPDATE loads SET file = ?, rows = 0, left_out = 0, bad_rows = 0, first_date = NULL, last_date = NULL
		WHERE id IN (SELECT load_id FROM temp.tally_own)`, forgotten.Erased)
	if err != nil {
		return err
	}
	own, err := db.All[int64](t, "SELECT id FROM temp.tally_own ORDER BY id DESC")
	if err != nil {
		return err
	}
	for _, id := range own {
		if err := deleteVersion(t, id); err != nil {
			return err
		}
	}
	if err := t.Exec("DROP TABLE temp.tally_own"); err != nil {
		return err
	}
	return dropLoneFingerprints(t)
}

// listOwnVersions lists in temp.tally_own the versions that had nobody else's rows, and whose loads have left nothing
// to undo. A file that has the runner under several names has no only_who. It is known by its load, which added all its
// rows and has none left.
func listOwnVersions(t *db.Tx, keys string, runners Lacks) error {
	return t.Exec(`
		CREATE TEMP TABLE tally_own AS
		WITH with_traces (id) AS (
		  SELECT load_id FROM diary WHERE load_id NOT NULL
		  UNION SELECT load_id FROM tally_originals
		  UNION SELECT load_id FROM tally_undo
		  UNION SELECT from_load FROM tally_undo
		  UNION SELECT from_load FROM tally_claims
		  UNION SELECT added_by FROM tally_claims
		  UNION SELECT ended_by FROM tally_claims WHERE ended_by NOT NULL
		), all_erased (id) AS (
		  SELECT id FROM loads WHERE left_out = 0 AND id IN (SELECT from_load FROM temp.tally_erased)
		)
		SELECT id, load_id, source
		FROM tally_versions
		WHERE table_name = 'diary' AND load_id NOT IN with_traces
		  AND (only_who IN (SELECT value FROM json_each(?2)) OR `+runnerOfSets+amongKeys+` OR load_id IN all_erased)`,
		keys, runners.String())
}

// markSharedVersions notes in each version that may have had some of the runner's rows that it lacks them. How many
// those were is not known, so it loses the digest of its rows.
func markSharedVersions(t *db.Tx, runners Lacks) error {
	shared, err := db.All[*reload.Version](t, selectVersions+`
		WHERE export IN (
		    SELECT export
		    FROM tally_versions
		    WHERE load_id IN (SELECT load_id FROM temp.tally_erased UNION SELECT from_load FROM temp.tally_erased)
		  )
		  AND (only_who = 0 OR only_who IN (SELECT value FROM json_each(?)))`, runners.String())
	if err != nil {
		return err
	}
	for _, v := range shared {
		var unended match.Row
		if json.Unmarshal([]byte(v.Unended), &unended) == nil && runners[unended.Who] {
			v.Unended = ""
		}
		err := t.Exec("UPDATE tally_versions SET lacks = ?, unended = ?, rows_digest = 0 WHERE id = ?",
			ParseLacks(v.Lacks).With(runners).String(), v.Unended, v.ID)
		if err != nil {
			return err
		}
	}
	return nil
}

// eraseStamps removes the stamps of the runner's files. Each source that had such a file gets one stamp to say so,
// which stands until the next update has passed over the files themselves.
func eraseStamps(t *db.Tx, keys string) error {
	sources, err := db.All[string](t, `
		DELETE FROM tally_files
		WHERE (tally_key(who)`+amongKeys+` AND `+mayBeOfDiary+`)
		   OR load_id IN (SELECT load_id FROM temp.tally_own WHERE load_id > 0)
		RETURNING source`, keys)
	if err != nil {
		return err
	}
	more, err := db.All[string](t, "SELECT DISTINCT source FROM temp.tally_own WHERE source <> ''")
	if err != nil {
		return err
	}
	for _, source := range append(sources, more...) {
		if err := SetStamp(t, Stamp{Source: source, File: forgotten.Erased, Who: forgotten.Erased}); err != nil {
			return err
		}
	}
	return nil
}

// IsOfForgotten reports whether the stamp is that of a file which has only a forgotten runner's rows.
func (s Stamp) IsOfForgotten() bool { return s.Who == forgotten.Erased }
