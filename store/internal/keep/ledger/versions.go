package ledger

import (
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/tables"
)

// versionColumns are those of a reload.Version.
const versionColumns = `id, source, load_id, first_id, last_id, path, name, sets, filters, sheet, reading,
	size, digest, head, last_line, unended, rows, undated, first, last, in_order, is_log, rows_digest, only_who, first_row`

// versions returns a table's versions whose ids a query selects, in the order of their loading. The table is ?1.
func versions(t *db.Tx, table *tables.Table, ids string, args ...any) ([]*reload.Version, error) {
	query := "SELECT " + versionColumns + " FROM tally_versions WHERE id IN (" + ids + ") AND +table_name = ?1 ORDER BY id"
	return db.All[*reload.Version](t, query, append([]any{table.Name}, args...)...)
}

// AddVersion records a file as the latest version of some sources, which become one. With none it starts a source.
func AddVersion(t *db.Tx, table *tables.Table, v *reload.Version, sources []int64) error {
	err := t.Exec(`
		WITH next AS (SELECT coalesce(max(id), 0) + 1 AS id FROM tally_versions),
		     sources AS (SELECT value FROM json_each(?1)),
		     one AS (SELECT coalesce(min(value), (SELECT id FROM next)) AS source FROM sources)
		INSERT INTO tally_versions (table_name, joined, `+versionColumns+`)
		SELECT ?2, (SELECT json_group_object(id, source) FROM tally_versions WHERE source IN (SELECT value FROM sources WHERE value <> one.source)),
		       next.id, one.source, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?
		FROM next, one`,
		db.JSON(sources), table.Name, v.Load, v.FirstID, v.LastID, v.Path, v.Name, v.Sets, v.Filters, v.Sheet, v.Reading,
		v.Size, v.Digest, v.Head, v.LastLine, v.Unended, v.Rows, v.Undated, v.First, v.Last, v.InOrder, v.IsLog, v.RowsDigest, v.OnlyWho, v.FirstRow)
	if err != nil || len(sources) < 2 {
		return err
	}
	return t.Exec("UPDATE tally_versions SET source = ?1 WHERE source IN (SELECT value FROM json_each(?2) WHERE value <> ?1)", slices.Min(sources), db.JSON(sources))
}

// SetBytes records where the bytes of an upgraded version end, once that is known.
func SetBytes(t *db.Tx, v *reload.Version) error {
	return t.Exec("UPDATE tally_versions SET size = ?, last_line = ?, unended = ? WHERE id = ?", v.Size, v.LastLine, v.Unended, v.ID)
}

// AtPath returns the last few versions that came from a path.
func AtPath(t *db.Tx, table *tables.Table, path string) ([]*reload.Version, error) {
	return versions(t, table, lastAtPath, path)
}

const lastAtPath = "SELECT * FROM (SELECT id FROM tally_versions WHERE path = ?2 AND path <> '' AND +table_name = ?1 ORDER BY id DESC LIMIT 50)"

// WithBytes returns the versions whose bytes have one of some digests.
func WithBytes(t *db.Tx, table *tables.Table, digests ...int64) ([]*reload.Version, error) {
	return versions(t, table, "SELECT id FROM tally_versions WHERE digest IN (SELECT value FROM json_each(?2))", db.JSON(digests))
}

// Beginnings returns the versions that a file may have grown from: the last few that have its path,
// or one of some lines as their first row. Each is its source's latest or, if it is upgraded, the latest at its path.
func Beginnings(t *db.Tx, table *tables.Table, path string, heads []int64) ([]*reload.Version, error) {
	return versions(t, table, `
		SELECT id
		FROM tally_versions AS v
		WHERE id IN (`+lastAtPath+`
		  UNION ALL
		  SELECT * FROM (SELECT id FROM tally_versions WHERE head IN (SELECT value FROM json_each(?3)) ORDER BY id DESC LIMIT 200)
		) AND digest <> 0 AND NOT EXISTS (
		  SELECT 1 FROM tally_versions AS later
		  WHERE later.source = v.source AND later.id > v.id AND (v.reading <> 0 OR later.path = v.path AND later.digest <> 0)
		)`, path, db.JSON(heads))
}

// HasUpgraded reports whether a table has versions that were read before format 9.
func HasUpgraded(t *db.Tx, table *tables.Table) (bool, error) {
	return db.One[bool](t, "SELECT reading = 0 FROM tally_versions WHERE +table_name = ? ORDER BY id LIMIT 1", table.Name)
}

// LoadsFrom returns the loads of a table that came from a path, in a scope.
func LoadsFrom(t *db.Tx, table *tables.Table, path string, s reload.Scope) ([]int64, error) {
	return db.All[int64](t, `
		SELECT load_id FROM tally_versions
		WHERE path = ? AND +table_name = ? AND (sets, filters, sheet) = (?, ?, ?) AND load_id > 0`, path, table.Name, s.Sets, s.Filters, s.Sheet)
}

// LastLoadOf returns the last load of some sources.
func LastLoadOf(t *db.Tx, sources []int64) (Load, error) {
	return db.One[Load](t, selectLoad+`WHERE id = (
		SELECT max((SELECT load_id FROM tally_versions WHERE source = value AND +load_id > 0 ORDER BY id DESC LIMIT 1)) FROM json_each(?)
	)`, db.JSON(sources))
}

// Move gives the loads of one path another, after their file has moved.
func Move(t *db.Tx, table *tables.Table, from, to string) error {
	return t.Script([]string{
		"UPDATE loads SET file = ?1 WHERE id IN (SELECT load_id FROM tally_versions WHERE path = ?2) AND table_name = ?3",
		"UPDATE tally_versions SET path = ?1 WHERE path = ?2 AND +table_name = ?3",
	}, to, from, table.Name)
}
