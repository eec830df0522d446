package ledger

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/reload"
)

// This file keeps the files that tally writes apart from those that it loads.

// Outputs returns the outputs that have been claimed.
func Outputs(t *db.Tx) ([]string, error) {
	return db.All[string](t, "SELECT file FROM tally_outputs")
}

// ClaimOutputs records that some files are outputs.
func ClaimOutputs(t *db.Tx, files []string) error {
	return t.Exec("INSERT OR IGNORE INTO tally_outputs SELECT value FROM json_each(?)", db.JSON(files))
}

// LastAtEachPath returns the latest version of each path, unless an output has taken its file's place (see SetVacated).
// Of each it gives only the Path, Size, Digest and Headers.
func LastAtEachPath(t *db.Tx) ([]*reload.Version, error) {
	return db.All[*reload.Version](t, `
		SELECT path, size, digest, headers
		FROM tally_versions
		WHERE id IN (SELECT max(id) FROM tally_versions WHERE path <> '' GROUP BY path) AND NOT is_vacated`)
}

// FilesOfEarlierFormat returns the paths of the loads in a database that has not been upgraded.
func FilesOfEarlierFormat(t *db.Tx) ([]string, error) {
	return db.All[string](t, "SELECT DISTINCT file FROM loads WHERE file <> '-'")
}

// SetVacated records whether an output has taken the place of the file that was last loaded from a path.
func SetVacated(t *db.Tx, path string, isVacated bool) error {
	return t.Exec(`
		UPDATE tally_versions SET is_vacated = ?2
		WHERE id = (SELECT max(id) FROM tally_versions WHERE path = ?1) AND is_vacated <> ?2`, path, isVacated)
}
