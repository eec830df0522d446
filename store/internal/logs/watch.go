package logs

import (
	"fmt"

	"github.com/tally/tally/store/internal/catalogue"
)

// This file keeps the totals right where the user's own triggers may skip, change or delete a row.

// watching returns the statements that record each change to the log in temp.tally_changes.
// Temporary triggers fire first, so one of the user's cannot get in their way.
func (w *Writer) watching() []string {
	record := func(row string, sign int) string {
		return fmt.Sprintf("INSERT INTO tally_changes SELECT %s, %d;", summed(w.log, row+"."), sign)
	}
	on := " ON main." + w.log.Name + " BEGIN "
	return []string{
		"CREATE TEMP TABLE tally_changes (id, first, second, amount, date, loaded, sign)",
		"CREATE TEMP TRIGGER tally_watch_insert AFTER INSERT" + on + record("NEW", 1) + " END",
		"CREATE TEMP TRIGGER tally_watch_update AFTER UPDATE" + on + record("NEW", 1) + record("OLD", -1) + " END",
		"CREATE TEMP TRIGGER tally_watch_delete AFTER DELETE" + on + record("OLD", -1) + " END",
	}
}

// unwatching undoes watching.
var unwatching = []string{
	"DROP TRIGGER temp.tally_watch_insert", "DROP TRIGGER temp.tally_watch_update", "DROP TRIGGER temp.tally_watch_delete", "DROP TABLE temp.tally_changes",
}

// settle carries temp.tally_changes into the totals, and lists what the rows name as a load's.
func (w *Writer) settle(load int64) (listed int64, err error) {
	if !w.watched {
		return 0, nil
	}
	// Adding first keeps a name that stays in use from being forgotten.
	names, err := sumRows(w.tx, w.log, 1, "SELECT * FROM temp.tally_changes WHERE sign = 1 ORDER BY id")
	if err != nil {
		return 0, err
	}
	if _, err := sumRows(w.tx, w.log, -1, "SELECT * FROM temp.tally_changes WHERE sign = -1 ORDER BY id"); err != nil {
		return 0, err
	}
	if err := w.tx.Exec("DELETE FROM temp.tally_changes"); err != nil {
		return 0, err
	}
	return catalogue.ListSold(w.tx, load, names)
}
