package ledger

import (
	"cmp"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/keep/reload"
)

// This file keeps the fingerprints by which package reload finds a file's relatives in a crowd.

// AddFingerprints records some for a version that was just added, but for those that its export has already.
func AddFingerprints(t *db.Tx, v *reload.Version, fingerprints []int64) error {
	if fingerprints == nil {
		return nil
	}
	return t.Exec(`
		INSERT OR IGNORE INTO tally_fingerprints (fingerprint, version)
		SELECT value, ?1
		FROM json_each(?3)
		WHERE ?1 = ?2 OR NOT EXISTS (
		  SELECT 1 FROM tally_fingerprints CROSS JOIN tally_versions ON tally_versions.id = version
		  WHERE fingerprint = value AND +export = ?2
		)`, v.ID, v.Export, db.JSON(fingerprints))
}

// dropLoneFingerprints removes those whose versions are gone. It reads them all.
func dropLoneFingerprints(t *db.Tx) error {
	return t.Exec("DELETE FROM tally_fingerprints WHERE version NOT IN (SELECT id FROM tally_versions)")
}

// AnyFingerprinted implements reload.History.
func (l Log) AnyFingerprinted(span match.Span, kind int) (bool, error) {
	days := span.WholeDays()
	return db.One[bool](l.Tx, `
		SELECT EXISTS (
		  SELECT 1 FROM tally_versions WHERE (table_name, fingerprinted) = (?, ?) AND last >= ? AND first <= ?
		)`, l.Table.Name, kind, days.First, days.Last)
}

// WithFingerprints implements reload.History.
func (l Log) WithFingerprints(fingerprints []int64, limit int) ([]*reload.Version, error) {
	if fingerprints == nil {
		return nil, nil
	}
	const noLimit = -1
	return db.All[*reload.Version](l.Tx, selectVersions+`
		WHERE +table_name = ? AND id IN (
		  SELECT version
		  FROM json_each(?) CROSS JOIN tally_fingerprints ON fingerprint = value
		  GROUP BY version
		  ORDER BY count(*) DESC, version
		  LIMIT ?
		)
		ORDER BY id`, l.Table.Name, db.JSON(fingerprints), cmp.Or(limit, noLimit))
}
