package ledger

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/problem"
)

// This file erases a runner's workouts, and the copies of them. Meanwhile temp.tally_erased has each loaded row that
// was ever the runner's, once for each load that had it so. erase_files.go then erases the runner's files.

// Runners returns the runners in the copies of rows, and those that --set or an update has given to a file.
func Runners(t *db.Tx) ([]string, error) {
	return db.All[string](t, `
		SELECT DISTINCT name
		FROM (
		  SELECT columns ->> 'runner' AS name FROM tally_originals
		  UNION ALL SELECT columns ->> 'runner' FROM tally_undo
		  UNION ALL SELECT original ->> 'runner' FROM tally_undo
		  UNION ALL SELECT columns ->> 'runner' FROM tally_claims
		  UNION ALL SELECT who FROM tally_files WHERE `+mayBeOfDiary+`
		  UNION ALL SELECT `+runnerOfSets+` FROM tally_versions WHERE table_name = 'diary'
		)
		WHERE name <> ''`)
}

// These test whether a row, or a copy of one, has a runner whose key is in the JSON array ?1.
const (
	amongKeys        = " IN (SELECT value FROM json_each(?1))"
	rowIsTheirs      = "tally_key(runner)" + amongKeys
	copyIsTheirs     = "tally_key(columns ->> 'runner')" + amongKeys
	originalIsTheirs = "tally_key(original ->> 'runner')" + amongKeys
)

// Erase removes all that the diary and the ledger have of a runner with some names, and counts the diary's rows. The
// names may still stand in other people's paths and flags, until MaskTexts.
func (l Log) Erase(names []string) (erased int64, err error) {
	var keyList []string
	for _, name := range names {
		keyList = append(keyList, cell.Key(name))
	}
	keys := db.JSON(keyList)
	if err := l.listErased(keys); err != nil {
		return 0, err
	}
	erased, err = l.eraseRows(keys)
	if err != nil {
		return 0, err
	}
	if err := eraseCopies(l.Tx, keys); err != nil {
		return 0, err
	}
	if err := eraseFiles(l.Tx, keys, LacksOf(names)); err != nil {
		return 0, err
	}
	return erased, l.Tx.Script([]string{
		"DROP TABLE temp.tally_erased", "DROP TABLE temp.tally_edited", "DROP TABLE temp.tally_given_away",
	})
}

// listErased fills three temporary tables. tally_erased is described above. tally_given_away has the rows that a file
// gave to the runner, and that were edited by hand to be someone else's. tally_edited has the ids of all the diary's
// rows that are about to change.
func (l Log) listErased(keys string) error {
	return l.Tx.Script([]string{
		`CREATE TEMP TABLE tally_erased AS
		 SELECT load_id AS from_load, id AS row_id, load_id FROM diary WHERE load_id NOT NULL AND ` + rowIsTheirs + `
		 UNION SELECT load_id, row_id, load_id FROM tally_originals WHERE ` + copyIsTheirs + `
		 UNION SELECT from_load, row_id, load_id FROM tally_undo WHERE ` + copyIsTheirs + ` OR ` + originalIsTheirs + `
		 UNION SELECT from_load, row_id, load_id FROM tally_claims WHERE ` + copyIsTheirs,
		`CREATE TEMP TABLE tally_given_away AS
		 SELECT load_id AS from_load, id AS row_id
		 FROM diary
		 WHERE (load_id, id) IN (SELECT load_id, row_id FROM tally_originals WHERE ` + copyIsTheirs + `)
		   AND NOT ` + rowIsTheirs,
		`CREATE TEMP TABLE tally_edited AS
		 SELECT id FROM diary WHERE ` + rowIsTheirs + `
		 UNION ALL SELECT row_id FROM temp.tally_given_away`,
	}, keys)
}

func (l Log) eraseRows(keys string) (erased int64, err error) {
	err = l.Writer.Edit(logs.ByHand, "SELECT id FROM temp.tally_edited", func() (err error) {
		erased, err = l.Tx.Change("DELETE FROM diary WHERE "+rowIsTheirs, keys)
		if err != nil {
			return err
		}
		// The file would seem to lack a row that was given away, and take it back. With no load it counts as added by
		// hand, and stays.
		return l.Tx.Exec("UPDATE diary SET load_id = NULL WHERE id IN (SELECT row_id FROM temp.tally_given_away)")
	})
	if err != nil {
		return 0, err
	}
	anyAreLeft, err := db.One[bool](l.Tx, "SELECT EXISTS (SELECT 1 FROM diary WHERE "+rowIsTheirs+")", keys)
	if anyAreLeft {
		return 0, problem.Fail(nil, problem.Problem{
			Cause: "a trigger that was added to the database keeps the runner's rows, so nothing was erased",
			Hint:  "drop the trigger in sqlite3, and run the command again",
		})
	}
	return erased, err
}

// eraseCopies erases the ledger's copies of the runner's rows. It keeps what a row was while it was someone else's, so
// that their files go on loading as they did.
func eraseCopies(t *db.Tx, keys string) error {
	const (
		wasGivenAway = "(from_load, row_id) IN (SELECT from_load, row_id FROM temp.tally_given_away)"
		wasErased    = "(from_load, row_id) IN (SELECT from_load, row_id FROM temp.tally_erased)"
	)
	return t.Script([]string{
		"DELETE FROM tally_originals WHERE " + copyIsTheirs,
		"DELETE FROM tally_claims WHERE " + copyIsTheirs + " OR " + wasGivenAway,
		"UPDATE tally_undo SET columns = NULL WHERE " + copyIsTheirs,
		"UPDATE tally_undo SET original = NULL WHERE " + originalIsTheirs,
		"DELETE FROM tally_undo WHERE " + wasGivenAway,
		"DELETE FROM tally_undo WHERE " + wasErased + " AND columns IS NULL AND original IS NULL",
		// A load may have changed someone else's row into the runner's. With that row erased, it counts as taken back.
		`UPDATE tally_undo SET taken_back = 1
		 WHERE (from_load, row_id, load_id) IN (
		     SELECT from_load, row_id, max(load_id) FROM tally_undo WHERE ` + wasErased + ` GROUP BY from_load, row_id
		   )
		   AND NOT EXISTS (SELECT 1 FROM diary WHERE (diary.load_id, diary.id) = (from_load, row_id))
		   AND NOT EXISTS (
		     SELECT 1 FROM tally_originals AS o WHERE (o.load_id, o.row_id) = (from_load, tally_undo.row_id)
		   )`,
	}, keys)
}
