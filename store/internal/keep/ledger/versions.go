package ledger

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/tables"
)

// In this file, a + before a column keeps SQLite from choosing that column's index over a better one.

const (
	// mostAtPath is how many of a path's latest versions are looked at. It bounds the work for a file that changes
	// hourly.
	mostAtPath = 50
	// mostUndated is how many of the latest undated versions an undated file is compared with, whatever they hold.
	// An earlier one is found by its fingerprints.
	mostUndated = 50
	// mostWithHead is how many of the latest versions with the same first row a file may have grown from.
	mostWithHead = 200
	// mostWithHeaders is how many versions LastWithHeaders returns. It bounds the work for a source of many files.
	mostWithHeaders = 100
)

// versionColumns are those of a reload.Version.
const versionColumns = `id, export, load_id, first_id, last_id, path, source, sets, filters, sheet, site, reading,
	headers, is_track, clock, distance_step, host, size, digest, head, last_line, unended,
	rows, undated, first, last, in_order, is_access_log, has_seconds, identifiers,
	rows_digest, only_who, first_row, fingerprinted, lacks,
	price_column, price_means, price_basis, refunds_basis, refunded, refunded_first, refunded_last, supersedes`

// selectVersions starts a query for whole versions.
const selectVersions = "SELECT " + versionColumns + " FROM tally_versions AS v "

// latestAtPath selects the ids of the latest versions of the table ?1 at the path ?2.
var latestAtPath = fmt.Sprintf(`
	SELECT * FROM (
	  SELECT id FROM tally_versions WHERE path = ?2 AND path <> '' AND +table_name = ?1 ORDER BY id DESC LIMIT %d
	)`, mostAtPath)

// AddVersion records a file as the latest version of some exports, which become one. With none it starts an export.
// It sets the version's ID and Export.
func AddVersion(t *db.Tx, table *tables.Table, v *reload.Version, exports []int64) error {
	id, err := NextVersion(t)
	if err != nil {
		return err
	}
	v.ID, v.Export = id, id
	if len(exports) > 0 {
		v.Export = slices.Min(exports)
	}
	joined := "{}"
	if len(exports) > 1 {
		joined, err = join(t, v.Export, exports)
		if err != nil {
			return err
		}
	}
	return t.Exec(`
		INSERT INTO tally_versions (table_name, joined, `+versionColumns+`)
		VALUES (?, ?, ?`+strings.Repeat(", ?", strings.Count(versionColumns, ","))+")",
		table.Name, joined, v.ID, v.Export, v.Load, v.FirstID, v.LastID,
		v.Path, v.Source, v.Sets, v.Filters, v.Sheet, v.Site, v.Reading,
		v.Headers, v.IsTrack, v.Clock, v.DistanceStep, v.Host, v.Size, v.Digest, v.Head, v.LastLine, v.Unended,
		v.Rows, v.Undated, v.First, v.Last, v.InOrder, v.IsAccessLog, v.HasSeconds, v.Identifiers,
		v.RowsDigest, v.OnlyWho, v.FirstRow, v.Fingerprinted, v.Lacks,
		v.PriceColumn, v.PriceMeans, v.PriceBasis,
		v.Refunds, v.Refunded, v.RefundedFirst, v.RefundedLast, v.Supersedes)
}

// join moves the versions of some exports into one of them. It returns where each was, as JSON, so that deleteVersion
// can move them back.
func join(t *db.Tx, into int64, exports []int64) (joined string, err error) {
	const others = " WHERE export IN (SELECT value FROM json_each(?2) WHERE value <> ?1)"
	all := db.JSON(exports)
	joined, err = db.One[string](t, "SELECT json_group_object(id, export) FROM tally_versions"+others, into, all)
	if err != nil {
		return "", err
	}
	return joined, t.Exec("UPDATE tally_versions SET export = ?1"+others, into, all)
}

// AtPath returns the last few versions that came from a path, in order.
func AtPath(t *db.Tx, table *tables.Table, path string) ([]*reload.Version, error) {
	return db.All[*reload.Version](t, selectVersions+"WHERE id IN ("+latestAtPath+") ORDER BY id", table.Name, path)
}

// LastWithHeaders returns the last few versions that have a file's --set and --where, and one of some digests of
// headers. Those at the file's path come first, and otherwise the latest.
func LastWithHeaders(t *db.Tx, table *tables.Table, file *reload.Version, headers ...int64) ([]*reload.Version, error) {
	return db.All[*reload.Version](t, selectVersions+`
		WHERE (table_name, sets, filters) = (?, ?, ?) AND headers IN (SELECT value FROM json_each(?))
		ORDER BY path = ? DESC, id DESC
		LIMIT ?`, table.Name, file.Sets, file.Filters, db.JSON(headers), file.Path, mostWithHeaders)
}

// WithBytes returns the versions whose bytes have one of some digests, in order.
func WithBytes(t *db.Tx, table *tables.Table, digests ...int64) ([]*reload.Version, error) {
	return db.All[*reload.Version](t, selectVersions+`
		WHERE digest IN (SELECT value FROM json_each(?)) AND +table_name = ?
		ORDER BY id`, db.JSON(digests), table.Name)
}

// Beginnings returns the versions that a file may have grown from, in order: the last few that have its path, or one
// of some lines as their first row. Each is its export's latest, or the latest at the file's path. An upgraded one
// need only be the latest at its own.
func Beginnings(t *db.Tx, table *tables.Table, path string, heads []int64) ([]*reload.Version, error) {
	return db.All[*reload.Version](t, selectVersions+`
		WHERE id IN (`+latestAtPath+`
		    UNION ALL
		    SELECT * FROM (
		      SELECT id FROM tally_versions WHERE head IN (SELECT value FROM json_each(?3)) ORDER BY id DESC LIMIT ?4
		    )
		  )
		  AND +table_name = ?1
		  AND digest <> 0
		  AND (
		    id = (SELECT max(id) FROM tally_versions WHERE path = ?2 AND path <> '' AND +table_name = ?1)
		    OR NOT EXISTS (
		      SELECT 1 FROM tally_versions AS later
		      WHERE later.export = v.export AND later.id > v.id
		        AND (v.reading <> 0 OR (later.path = v.path AND later.digest <> 0))
		    )
		  )
		ORDER BY id`, table.Name, path, db.JSON(heads), mostWithHead)
}

// SetBytes records where the bytes of an upgraded version end, once that is known.
func SetBytes(t *db.Tx, v *reload.Version) error {
	return t.Exec("UPDATE tally_versions SET size = ?, last_line = ?, unended = ? WHERE id = ?",
		v.Size, v.LastLine, v.Unended, v.ID)
}

// HasUpgraded reports whether a table has versions that were read before format 9. Those come before all others.
func HasUpgraded(t *db.Tx, table *tables.Table) (bool, error) {
	return db.One[bool](t, `
		SELECT reading = 0 FROM tally_versions WHERE +table_name = ? ORDER BY id LIMIT 1`, table.Name)
}

// LoadsFrom returns the loads of a table that came from a path, in a scope.
func LoadsFrom(t *db.Tx, table *tables.Table, path string, s reload.Scope) ([]int64, error) {
	return db.All[int64](t, `
		SELECT load_id
		FROM tally_versions
		WHERE path = ? AND +table_name = ? AND (sets, filters, sheet, site) = (?, ?, ?, ?) AND load_id > 0`,
		path, table.Name, s.Sets, s.Filters, s.Sheet, s.Site)
}

// LastLoadOf returns the last load of some exports.
func LastLoadOf(t *db.Tx, exports []int64) (Load, error) {
	return db.One[Load](t, selectLoad+`WHERE id = (
		SELECT max((SELECT load_id FROM tally_versions WHERE export = value AND +load_id > 0 ORDER BY id DESC LIMIT 1))
		FROM json_each(?)
	)`, db.JSON(exports))
}

// Move gives the loads of one path another, after their file has moved.
func Move(t *db.Tx, table *tables.Table, from, to string) error {
	return t.Script([]string{
		`UPDATE loads SET file = ?1
		 WHERE id IN (SELECT load_id FROM tally_versions WHERE path = ?2) AND table_name = ?3`,
		"UPDATE tally_versions SET path = ?1 WHERE path = ?2 AND +table_name = ?3",
	}, to, from, table.Name)
}
