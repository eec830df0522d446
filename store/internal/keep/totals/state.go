package totals

import (
	"fmt"

	"github.com/tally/tally/store/internal/db"
)

// Pages is the one table besides the logs whose edits are noted.
const Pages = "pages"

// State says how the cache of a table stands.
type State struct {
	// Intact is set if the table has had its triggers ever since tally's last write.
	Intact bool
	// Edited is set if a row has been touched since then.
	Edited bool
	// Hidden is set if the user has a UNIQUE index, by which such an edit may have deleted rows unnoticed.
	Hidden bool
	// Last is the highest id that is summed.
	Last int64
}

// IsTrusted reports whether the cache and the noted edits together account for every row.
func (s State) IsTrusted() bool { return s.Intact && !s.Hidden }

// StateOf returns the state of a log, or of Pages.
func StateOf(t *db.Tx, table string) (State, error) {
	stamp, err := t.Stamp()
	if err != nil {
		return State{}, err
	}
	// One ALTER or VACUUM can hide no edit. To drop a trigger and make it again takes more.
	s, err := db.One[State](t, fmt.Sprintf(`
		SELECT last_id AS last,
		       ?2 - stamp IN (0, 1) AND 3 = (
		         SELECT count(*) FROM main.sqlite_schema WHERE tbl_name = ?1 AND name IN ('tally_%[1]s_inserting', 'tally_%[1]s_updating', 'tally_%[1]s_deleting')
		       ) AS intact,
		       EXISTS (SELECT 1 FROM main.tally_edits WHERE table_name = ?1) OR EXISTS (SELECT 1 FROM main.%[1]s WHERE id > tally_cache.last_id) AS edited
		FROM main.tally_cache
		WHERE table_name = ?1`, table), table, stamp)
	if err == nil && s.Edited {
		ours := one(table == Pages)
		s.Hidden, err = db.One[bool](t, `SELECT count(*) > ? FROM pragma_index_list(?) WHERE "unique"`, ours, table)
	}
	return s, err
}

// MarkSummed records that the cache holds a table just as it is.
func MarkSummed(t *db.Tx, table string) error {
	return t.Script([]string{
		"DELETE FROM tally_edits WHERE table_name = ?",
		"INSERT INTO tally_cache SELECT ?, coalesce(max(id), 0), 0 FROM main." + table + " WHERE true ON CONFLICT DO UPDATE SET last_id = excluded.last_id",
	}, table)
}

// Seal records the schema as it is. It ends every write, by when each table has its triggers.
func Seal(t *db.Tx) error {
	stamp, err := t.Stamp()
	if err != nil {
		return err
	}
	return t.Exec("UPDATE tally_cache SET stamp = ?1 WHERE stamp <> ?1", stamp)
}

// EditedPages is a query for the codes of the pages that have been touched.
const EditedPages = "SELECT id FROM main.tally_edits WHERE table_name = 'pages'"

// Tables lists the tables of this package, all of which can be made again from the logs.
func Tables() []string {
	return []string{"tally_cache", "tally_edits", "tally_blocks", "tally_sales_totals", "tally_diary_totals", "tally_visits_totals"}
}

// unsummed returns the rows that the totals lack: those added or edited since they were summed.
func (l *Log) unsummed(s State) string {
	return fmt.Sprintf("(SELECT * FROM %[1]s WHERE id IN (%[2]s) AND +id <= %[3]d UNION ALL SELECT * FROM %[1]s WHERE id > %[3]d)", l.rows(), l.touched(), s.Last)
}

// untouched returns the rows that are as they were summed.
func (l *Log) untouched(s State) string {
	return fmt.Sprintf("(SELECT * FROM %s WHERE +id <= %d AND +id NOT IN (%s))", l.rows(), s.Last, l.touched())
}
