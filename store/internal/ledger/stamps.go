package ledger

import (
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
)

// sourcesFormat is the format that brought sources and stamps.
const sourcesFormat = 6

// Stamp is a source's file as it was when last read. The table load_files explains its fields.
type Stamp struct {
	Size, Modified            int64
	Bytes, Settings           uint64
	Records                   int64
	Load, FirstLoad, LastLoad int64
	Who, Failure              string
}

// Stamps returns a source's stamps, by file.
func Stamps(t *db.Tx, source string) (map[string]Stamp, error) {
	stamps := map[string]Stamp{}
	if t.Format < sourcesFormat {
		return stamps, nil
	}
	return stamps, t.Scan("SELECT * FROM load_files WHERE source = ?", []db.Value{db.Str(source)}, func(r db.Row) bool {
		stamps[r.Text(1)] = Stamp{r.Int(2), r.Int(3), uint64(r.Int(4)), uint64(r.Int(5)), r.Int(6), r.Int(7), r.Int(8), r.Int(9), r.Text(10), r.Text(11)}
		return true
	})
}

// SetStamp records a file's stamp.
func SetStamp(t *db.Tx, source, file string, s Stamp) error {
	return t.Exec("REPLACE INTO load_files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		source, file, s.Size, s.Modified, int64(s.Bytes), int64(s.Settings), s.Records, s.Load, s.FirstLoad, s.LastLoad, s.Who, s.Failure)
}

// DeleteStamp forgets a file. Its rows stay.
func DeleteStamp(t *db.Tx, source, file string) error {
	return t.Exec("DELETE FROM load_files WHERE source = ? AND file = ?", source, file)
}

// Outputs returns the outputs that have been claimed.
func Outputs(t *db.Tx) ([]string, error) {
	if t.Format < sourcesFormat {
		return nil, nil
	}
	return db.All[string](t, "SELECT file FROM load_outputs")
}

// ClaimOutputs records that some files are outputs.
func ClaimOutputs(t *db.Tx, files []string) error {
	return t.Exec("INSERT INTO load_outputs SELECT value FROM json_each(?) WHERE true ON CONFLICT DO NOTHING", db.JSON(files))
}

// OfSource returns the loads of a source: those under its name, those that its files were
// found in, and the other loads of their families or of their former names. current lists every source's name.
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
