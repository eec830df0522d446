package ledger

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/logs"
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

// Stretch is the ids that a load gave to its rows.
type Stretch struct {
	Load int64
	logs.IDs
}

// Stretches returns those of a log in which each row is still the load's own, unless EditedRows has its id.
func Stretches(t *db.Tx, table *tables.Table) ([]Stretch, error) {
	// A new row takes an id above the highest, so none can have come among a load's while its last row stands.
	// A range is longer than its load if an unload has put a row back under a new id.
	return db.All[Stretch](t, `
		SELECT v.load_id AS load, v.first_id AS first, v.last_id AS last
		FROM tally_versions AS v
		JOIN loads ON loads.id = v.load_id
		WHERE v.table_name = ? AND loads.rows > 0 AND loads.rows = v.last_id - v.first_id + 1
		  AND v.load_id = (SELECT log.load_id FROM `+table.Name+` AS log WHERE log.id = v.last_id)`, table.Name)
}

// EditedRows returns the ids of a log's loaded rows that were edited or deleted by hand.
func EditedRows(t *db.Tx, table *tables.Table) ([]int64, error) {
	return db.All[int64](t, `
		SELECT row_id FROM tally_originals WHERE load_id IN (SELECT id FROM loads WHERE table_name = ?)`, table.Name)
}

// InFilesOf returns the loads of the exports that some sources in tally.toml had a file of at their last update.
func InFilesOf(t *db.Tx, table *tables.Table, sources ...string) ([]int64, error) {
	return db.All[int64](t, `
		SELECT load_id
		FROM tally_versions
		WHERE table_name = ?1 AND load_id > 0 AND export IN (
		  SELECT export
		  FROM tally_versions
		  WHERE table_name = ?1 AND load_id > 0
		    AND load_id IN (SELECT load_id FROM tally_files WHERE source IN (SELECT value FROM json_each(?2)))
		)`, table.Name, db.JSON(sources))
}

// SharedRows returns the ids of the rows that some loads have a claim on, and that other loads brought.
func SharedRows(t *db.Tx, table *tables.Table, loads []int64) ([]int64, error) {
	return db.All[int64](t, `
		SELECT DISTINCT c.row_id
		FROM tally_claims AS c
		JOIN `+table.Name+` AS log ON log.id = c.row_id AND +log.load_id = c.from_load
		WHERE c.load_id IN (SELECT value FROM json_each(?1)) AND +c.ended_by IS NULL
		  AND +c.from_load NOT IN (SELECT value FROM json_each(?1))`, db.JSON(loads))
}
