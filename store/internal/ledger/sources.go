package ledger

import (
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
)

// sourcesFormat is the format that brought sources and stamps.
const sourcesFormat = 6

// OfSource returns the loads of a source: those under its name, those that its files were
// found in, and the other loads of their families or of names that it had before. current lists
// every source's name.
func OfSource(t *db.Tx, table *dataset.Table, name string, current []string, stamps map[string]Stamp) ([]int64, error) {
	if t.Format < sourcesFormat {
		return nil, nil
	}
	var stamped []int64
	for _, stamp := range stamps {
		stamped = append(stamped, stamp.Load)
	}
	return db.All[int64](t, `
		WITH known AS MATERIALIZED (
		  SELECT id, coalesce(family, series) AS family, coalesce(name, '') AS name
		  FROM loads
		  JOIN load_prints ON load_prints.load_id = id
		  LEFT JOIN load_sources ON load_sources.load_id = id
		  WHERE table_name = ?1
		), found AS MATERIALIZED (
		  SELECT * FROM known
		  WHERE name = ?2 OR id IN (SELECT value FROM json_each(?4)) OR id IN (SELECT load_id FROM load_sightings WHERE name = ?2)
		)
		SELECT id
		FROM known
		WHERE id IN (SELECT id FROM found)
		   OR name NOT IN (SELECT value FROM json_each(?3))
		      AND (family IN (SELECT family FROM found) OR name <> '' AND name IN (SELECT name FROM found))`,
		table.Name, name, db.JSON(current), db.JSON(stamped))
}

// LastLoadedOf returns the date of the last of some loads, in UTC, or "".
func LastLoadedOf(t *db.Tx, loads []int64) (string, error) {
	return db.One[string](t, "SELECT coalesce(substr(max(loaded_at), 1, 10), '') FROM loads WHERE id IN (SELECT value FROM json_each(?))", db.JSON(loads))
}
