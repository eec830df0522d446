package ledger

import "github.com/tally/tally/store/internal/db"

// Outputs returns the outputs that have been claimed.
func Outputs(t *db.Tx) ([]string, error) {
	return db.All[string](t, "SELECT file FROM tally_outputs")
}

// ClaimOutputs records that some files are outputs.
func ClaimOutputs(t *db.Tx, files []string) error {
	return t.Exec("INSERT INTO tally_outputs SELECT value FROM json_each(?) WHERE true ON CONFLICT DO NOTHING", db.JSON(files))
}
