package ledger

import "github.com/tally/tally/store/internal/db"

// ZoneHint tells the user how to change the database's time zone.
const ZoneHint = "give it another in sqlite3, as with: UPDATE tally_time_zone SET name = 'Europe/Berlin'"

// Zone returns the name of the database's time zone, or "" if it has none.
func Zone(t *db.Tx) (string, error) { return db.One[string](t, "SELECT name FROM tally_time_zone") }

// RecordZone gives the database a time zone, unless it has one.
func RecordZone(t *db.Tx, name string) error {
	return t.Exec("INSERT OR IGNORE INTO tally_time_zone (id, name) VALUES (1, ?)", name)
}
