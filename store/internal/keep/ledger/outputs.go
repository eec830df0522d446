package ledger

import "github.com/tally/tally/store/internal/db"

// Outputs returns the outputs that have been claimed.
func Outputs(t *db.Tx) ([]string, error) {
	return db.All[string](t, "SELECT file FROM tally_outputs")
}

// ClaimOutputs records that some files are outputs.
func ClaimOutputs(t *db.Tx, files []string) error {
	return t.Exec("INSERT OR IGNORE INTO tally_outputs SELECT value FROM json_each(?)", db.JSON(files))
}
