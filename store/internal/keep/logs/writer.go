// Package logs adds rows to sales, diary and visits, changes them and takes them away. It keeps the
// totals, the names and the flavors in step with that, and with what users have edited meanwhile.
package logs

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/tables"
)

// Writer changes one log, inside a transaction. It must be closed before that commits.
type Writer struct {
	tx *db.Tx
	// log is nil for a catalogue, with which only Begin and Close work.
	log   *totals.Log
	begun bool
	// suspended are tally's triggers on the log. They are dropped meanwhile, and no other connection ever sees them missing.
	suspended []db.Object
	// watched is set if a trigger or foreign key of the user's may skip, change or delete any row.
	// The triggers that note edits then stay, and the totals follow those and not the rows as given.
	watched bool
	// table is the log as the file defines it.
	table db.Object
}

// NewWriter returns a Writer that touches nothing until its first change.
func NewWriter(t *db.Tx, table *tables.Table) *Writer {
	return &Writer{tx: t, log: totals.Find(table.Name)}
}

// listers are the triggers that list a sale's flavor as added by hand.
var listers = []string{"tally_flavor_sold", "tally_flavor_changed"}

// Begin suspends the log's triggers. The first change does that, unless it may be rolled back to a savepoint.
func (w *Writer) Begin() error {
	if w.begun || w.log == nil {
		return nil
	}
	schema, err := w.tx.Schema()
	if err != nil {
		return err
	}
	w.begun = true
	w.watched, err = db.One[bool](w.tx, `
		SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE type = 'trigger' AND name NOT IN (SELECT value FROM json_each(?)))
		    OR EXISTS (SELECT 1 FROM pragma_foreign_key_list(?) WHERE on_delete <> 'NO ACTION' OR on_update <> 'NO ACTION')`, db.JSON(triggers), w.log.Name)
	if err != nil {
		return err
	}
	var statements []string
	for _, o := range schema {
		switch {
		case o.Name == w.log.Name:
			w.table = o
		case o.Type == "trigger" && o.Table == w.log.Name && (!w.watched || slices.Contains(listers, o.Name)):
			w.suspended, statements = append(w.suspended, o), append(statements, o.Drop())
		}
	}
	return w.tx.Script(statements)
}

// triggers names all of tally's own.
var triggers = func() []string {
	names := slices.Clone(listers)
	for _, table := range []string{"sales", "diary", "visits", "pages"} {
		for _, event := range []string{"inserting", "updating", "deleting", "edited", "removed"} {
			names = append(names, "tally_"+table+"_"+event)
		}
	}
	return names
}()

// Close puts the log's triggers back.
func (w *Writer) Close() error {
	var statements []string
	for _, trigger := range w.suspended {
		statements = append(statements, trigger.SQL)
	}
	*w = Writer{tx: w.tx, log: w.log}
	return w.tx.Script(statements)
}

// Count counts the log's rows.
func (w *Writer) Count() (int64, error) { return w.log.Count(w.tx) }

// Dated returns a FROM clause and a condition that give, under the name log and in the order
// of their ids, the rows that have a day of a span and an id of a range.
func (w *Writer) Dated(days cell.Span, ids IDs) (from, condition string) {
	return w.log.Dated(calendar.Period{Since: days.First.String(), Until: days.Last.String()}, ids.First, ids.Last)
}

// PairSports makes an alias of each type that a load has brought as a second spelling of its sport.
func (w *Writer) PairSports(load int64) error {
	if w.log != totals.Diary {
		return nil
	}
	return catalogue.PairSports(w.tx, fmt.Sprint("load_id IS ", load))
}
