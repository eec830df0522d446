package ledger

import "github.com/tally/tally/store/internal/db"

// OtherHost returns a host, besides the given one, that the pages of one of some loads were on. It may return "".
func OtherHost(t *db.Tx, loads []int64, host string) (string, error) {
	return db.One[string](t, `
		SELECT coalesce(min(host), '')
		FROM tally_versions
		WHERE load_id IN (SELECT value FROM json_each(?)) AND host NOT IN ('', ?)`, db.JSON(loads), host)
}

// OtherPath returns a path, besides the given one, that one of some loads read in a format. It may return "".
func OtherPath(t *db.Tx, loads []int64, format, path string) (string, error) {
	return db.One[string](t, `
		SELECT coalesce(min(file), '')
		FROM loads
		WHERE id IN (SELECT value FROM json_each(?)) AND format = ? AND file <> ?`, db.JSON(loads), format, path)
}
