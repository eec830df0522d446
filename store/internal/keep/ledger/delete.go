package ledger

import "github.com/tally/tally/store/internal/db"

// This file removes the record of loads that have been undone.

// Deleted is what the ledger had of a load.
type Deleted struct {
	// Paths are those of the files that the ledger knew only through it, and so would load again.
	Paths []string
	// WasStamped is set if an update had made it, or had found a file's rows in it.
	WasStamped bool
}

// pathOfVersion is where a version came from.
type pathOfVersion struct {
	ID   int64
	Path string
}

// Delete removes some loads, which must be newest first. With each go the later versions that changed nothing because
// of it, and the stamps that rest on it.
func Delete(t *db.Tx, loads []int64) (map[int64]Deleted, error) {
	stamped, err := deleteStampsOn(t, loads)
	if err != nil {
		return nil, err
	}
	deleted := map[int64]Deleted{}
	for _, load := range loads {
		paths, err := deleteLoad(t, load)
		if err != nil {
			return nil, err
		}
		deleted[load] = Deleted{Paths: paths, WasStamped: stamped[load]}
	}
	return deleted, dropLoneFingerprints(t)
}

// deleteStampsOn removes the stamps that rest on some loads, and returns the loads that they named.
func deleteStampsOn(t *db.Tx, loads []int64) (map[int64]bool, error) {
	err := t.Script([]string{
		"CREATE TEMP TABLE tally_undone (id INTEGER PRIMARY KEY)",
		"INSERT INTO temp.tally_undone SELECT value FROM json_each(?)",
	}, db.JSON(loads))
	if err != nil {
		return nil, err
	}
	named, err := db.All[int64](t, `
		DELETE FROM tally_files
		WHERE EXISTS (SELECT 1 FROM temp.tally_undone WHERE id BETWEEN first_load AND last_load)
		RETURNING load_id`)
	if err != nil {
		return nil, err
	}
	stamped := map[int64]bool{}
	for _, load := range named {
		stamped[load] = true
	}
	return stamped, t.Exec("DROP TABLE temp.tally_undone")
}

// deleteLoad removes a load and its versions, and returns its Deleted.Paths.
func deleteLoad(t *db.Tx, load int64) (paths []string, err error) {
	versions, err := db.All[pathOfVersion](t, `
		SELECT id, path FROM tally_versions WHERE load_id = ?1
		UNION ALL
		SELECT later.id, later.path
		FROM tally_versions AS v
		CROSS JOIN tally_versions AS later
		WHERE v.load_id = ?1 AND later.export = v.export AND later.id > v.id AND later.load_id = 0
		ORDER BY 1 DESC`, load)
	if err != nil {
		return nil, err
	}
	for _, v := range versions {
		wasLast, err := db.One[bool](t, "SELECT max(id) = ? FROM tally_versions WHERE path = ?", v.ID, v.Path)
		if err != nil {
			return nil, err
		}
		if wasLast && v.Path != "" {
			paths = append(paths, v.Path)
		}
		if err := deleteVersion(t, v.ID); err != nil {
			return nil, err
		}
	}
	return paths, t.Exec("DELETE FROM loads WHERE id = ?", load)
}

// deleteVersion removes a version. The exports that it joined part again.
func deleteVersion(t *db.Tx, id int64) error {
	return t.Script([]string{
		`UPDATE tally_versions SET export = was.value
		 FROM (SELECT key, value FROM tally_versions, json_each(joined) WHERE tally_versions.id = ?1) AS was
		 WHERE id = CAST(was.key AS INTEGER)`,
		"DELETE FROM tally_versions WHERE id = ?1",
	}, id)
}
