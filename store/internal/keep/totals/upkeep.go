package totals

import (
	"math"

	"github.com/tally/tally/store/internal/db"
)

// TakeInEdits brings a log's totals up to date with the edits since the last write.
func TakeInEdits(t *db.Tx, log *Log, s State, listen Listener) error {
	if err := subtractRows(t, log, log.rowsBeforeEdits(), listen); err != nil {
		return err
	}
	if err := countRows(t, log, log.rowsAfterEdits(s), Plus, listen); err != nil {
		return err
	}
	return MarkSummed(t, log.Name)
}

// SumAgain makes a log's totals again from its rows.
func SumAgain(t *db.Tx, log *Log, listen Listener) error {
	if err := t.Exec("DELETE FROM " + log.totalsTable()); err != nil {
		return err
	}
	if err := t.Exec("DELETE FROM tally_blocks WHERE table_name = ?", log.Name); err != nil {
		return err
	}
	if log.groups != nil {
		if err := t.Exec("DELETE FROM " + log.groups.name); err != nil {
			return err
		}
	}
	if err := countRows(t, log, log.allRows(), Plus, listen); err != nil {
		return err
	}
	return MarkSummed(t, log.Name)
}

// SumAround runs an edit that no trigger notes. It takes the rows that meet a condition on id and load_id out of the
// totals before, and puts those that meet it in afterwards. The edit must touch no other row.
func SumAround(t *db.Tx, log *Log, condition string, edit func() error, listen Listener) error {
	rows := "(SELECT * FROM " + log.allRows() + " WHERE " + condition + ")"
	if err := subtractRows(t, log, rows, listen); err != nil {
		return err
	}
	if err := edit(); err != nil {
		return err
	}
	if err := countRows(t, log, rows, Plus, listen); err != nil {
		return err
	}
	return MarkSummed(t, log.Name)
}

// subtractRows takes one of a log's relations of rows from the totals, and deletes what is left empty.
func subtractRows(t *db.Tx, log *Log, rows string, listen Listener) error {
	if err := countRows(t, log, rows, Minus, listen); err != nil {
		return err
	}
	return t.Script([]string{
		"DELETE FROM " + log.totalsTable() + " WHERE rows = 0",
		"DELETE FROM tally_blocks WHERE rows = 0",
	})
}

// lowestID is the lowest id that a row can have. A user may give a row a negative one.
const lowestID = math.MinInt64

// countRows adds one of a log's relations of rows to the totals, with a sign.
func countRows(t *db.Tx, log *Log, rows string, sign int64, listen Listener) error {
	adder, err := NewAdder(t, log, sign, lowestID, listen)
	if err != nil {
		return err
	}
	return scanInto(adder, t, log, rows)
}
