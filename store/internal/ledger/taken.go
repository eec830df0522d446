package ledger

import (
	"fmt"

	"github.com/tally/tally/store/internal/db"
)

// AddTaken keeps rows that a load is about to take back. rows selects the load_id, id and other columns of each.
func AddTaken(t *db.Tx, load int64, rows string) error {
	return t.Exec(fmt.Sprintf("INSERT INTO load_taken SELECT %d, * FROM (%s)", load, rows))
}

// TakenFrom returns the loads that one took rows back from.
func TakenFrom(t *db.Tx, load int64) ([]int64, error) {
	return db.All[int64](t, "SELECT DISTINCT from_load FROM load_taken WHERE load_id = ?", load)
}

// Taken returns a query for the row_id and columns of the rows that one load took back from another.
func Taken(load, from int64) string {
	return fmt.Sprintf("SELECT row_id, columns FROM load_taken WHERE load_id = %d AND from_load = %d", load, from)
}

// CloseLines stops the last lines of some loads from being taken for fragments, since their rows may have gone.
func CloseLines(t *db.Tx, loads []int64) error {
	return t.Exec("UPDATE load_prints SET open_line = 0 WHERE load_id IN (SELECT value FROM json_each(?))", db.JSON(loads))
}

// Widen records that a load has a row with an id above its others.
func Widen(t *db.Tx, load, id int64) error {
	return t.Exec("UPDATE load_prints SET last_row = max(last_row, ?) WHERE load_id = ?", id, load)
}
