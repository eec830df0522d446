package ledger

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/tables"
)

// OfSource returns the loads of a source in tally.toml: those under its name, those that its files
// were found in, and the other versions of those exports or of names that it had before.
// current lists the name of every source in tally.toml.
func OfSource(t *db.Tx, table *tables.Table, name string, current []string) ([]int64, error) {
	return db.All[int64](t, `
		WITH found AS MATERIALIZED (
		  SELECT export, source
		  FROM tally_versions
		  WHERE table_name = ?1
		    AND (source = ?2 OR load_id IN (SELECT load_id FROM tally_files WHERE source = ?2 AND load_id > 0))
		), former AS (
		  SELECT source FROM found WHERE source <> '' AND source NOT IN (SELECT value FROM json_each(?3))
		)
		SELECT load_id
		FROM tally_versions
		WHERE table_name = ?1 AND load_id > 0 AND (export IN (SELECT export FROM found) OR source IN former)`,
		table.Name, name, db.JSON(current))
}

// RowIDs returns the ids that bound the rows of some loads.
func RowIDs(t *db.Tx, loads []int64) (first, last int64, err error) {
	ids, err := db.One[struct{ First, Last int64 }](t, `
		SELECT coalesce(min(first_id), 1) AS first, coalesce(max(last_id), 0) AS last
		FROM tally_versions
		WHERE load_id IN (SELECT value FROM json_each(?)) AND first_id <= last_id`, db.JSON(loads))
	return ids.First, ids.Last, err
}
