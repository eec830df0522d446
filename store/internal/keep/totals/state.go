package totals

import (
	"fmt"

	"github.com/tally/tally/store/internal/db"
)

// Pages is the one table besides the logs whose edits are noted. What is cached of it is its bigrams.
const Pages = "pages"

// EditedPages is a query for the codes of the pages that have been edited since tally's last write.
const EditedPages = "SELECT id FROM main.tally_edits WHERE table_name = 'pages'"

// State says what has happened to a table since tally's last write, which left its cache up to date.
type State struct {
	// Intact is set if the table has had its triggers all that time, so that they have noted every edit.
	Intact bool
	// Edited is set if a row has been added, changed or deleted.
	Edited bool
	// Hidden is set if an edit may have deleted rows without a trace. A REPLACE does that, given a UNIQUE index of
	// the user's.
	Hidden bool

	// lastID is the highest id that is summed.
	lastID int64
}

// IsTrusted reports whether the cache and the noted edits together account for every row.
func (s State) IsTrusted() bool { return s.Intact && !s.Hidden }

// lastWrite is what tally_cache says of a table.
type lastWrite struct {
	// Exists is false for a table that has never been summed.
	Exists bool
	LastID int64 `db:"last_id"`
	Stamp  int64
}

// StateOf returns the state of a log, or of Pages.
func StateOf(t *db.Tx, table string) (State, error) {
	last, err := db.One[lastWrite](t, `
		SELECT true AS "exists", last_id, stamp FROM main.tally_cache WHERE table_name = ?`, table)
	if err != nil || !last.Exists {
		return State{}, err
	}
	intact, err := hasKeptTriggers(t, table, last.Stamp)
	if err != nil {
		return State{}, err
	}
	edited, err := isEdited(t, table, last.LastID)
	if err != nil {
		return State{}, err
	}
	s := State{Intact: intact, Edited: edited, lastID: last.LastID}
	if !edited {
		return s, nil
	}
	s.Hidden, err = hasUsersUniqueIndex(t, table)
	return s, err
}

// harmlessStampSteps is how far the schema's stamp may have moved on. One step is an ALTER or a VACUUM, which can hide
// no edit. To drop a trigger and make it again takes more.
const harmlessStampSteps = 1

// hasKeptTriggers reports whether the triggers that note a table's edits have been there since the schema had a stamp.
func hasKeptTriggers(t *db.Tx, table string, sealed int64) (bool, error) {
	stamp, err := t.Stamp()
	if err != nil {
		return false, err
	}
	if steps := stamp - sealed; steps < 0 || steps > harmlessStampSteps {
		return false, nil
	}
	prefix := "tally_" + table
	triggers := []string{prefix + "_inserting", prefix + "_updating", prefix + "_deleting"}
	found, err := db.One[int](t, `
		SELECT count(*)
		FROM main.sqlite_schema
		WHERE tbl_name = ? AND name IN (?, ?, ?)`, table, triggers[0], triggers[1], triggers[2])
	return found == len(triggers), err
}

// isEdited reports whether an edit has been noted for a table, or it has a row after the last that is summed.
func isEdited(t *db.Tx, table string, lastID int64) (bool, error) {
	return db.One[bool](t, fmt.Sprintf(`
		SELECT EXISTS (SELECT 1 FROM main.tally_edits WHERE table_name = ?)
		    OR EXISTS (SELECT 1 FROM main.%s WHERE id > ?)`, table), table, lastID)
}

// hasUsersUniqueIndex reports whether a table has more UNIQUE indexes than tally gave it.
func hasUsersUniqueIndex(t *db.Tx, table string) (bool, error) {
	ours := 0
	if table == Pages {
		// That is the index on page_code.
		ours = 1
	}
	found, err := db.One[int](t, `SELECT count(*) FROM pragma_index_list(?) WHERE "unique"`, table)
	return found > ours, err
}

// MarkSummed ends a change to a table's cache, and records that it holds the table just as it is.
func MarkSummed(t *db.Tx, table string) error {
	if log := Find(table); log != nil && log.groups != nil {
		if err := recountStaleGroups(t, log); err != nil {
			return err
		}
	}
	if err := t.Exec("DELETE FROM tally_edits WHERE table_name = ?", table); err != nil {
		return err
	}
	// Seal sets the stamp.
	return t.Exec(fmt.Sprintf(`
		INSERT INTO tally_cache (table_name, last_id, stamp)
		VALUES (?, (SELECT coalesce(max(id), 0) FROM main.%s), 0)
		ON CONFLICT DO UPDATE SET last_id = excluded.last_id`, table), table)
}

// Seal records the stamp of the schema as it is. It ends every write, by when each table has its triggers.
func Seal(t *db.Tx) error {
	stamp, err := t.Stamp()
	if err != nil {
		return err
	}
	return t.Exec("UPDATE tally_cache SET stamp = ?1 WHERE stamp <> ?1", stamp)
}
