// Package logs adds rows to sales, diary and visits, changes them and takes them away. It takes checked rows and a
// write's transaction, and keeps the totals, the names and the flavors in step with each change.
//
// Start with Writer, whose two ways of working are explained there. append.go is the path of a load's rows, and
// effects.go is what a change means for the names, flavors and bigrams.
package logs

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/tables"
)

// Writer changes one log, inside a transaction. It must be closed before that commits.
//
// Usually it drops the log's triggers meanwhile, and sums the rows itself, which is several times quicker. But a
// trigger or a foreign key of the user's may skip, change or delete any row. The triggers that note edits then stay,
// and the totals follow what those have noted.
type Writer struct {
	// OnlySums has Append store the totals of all time, the names and the flavors, but no row. It is for an empty log
	// that will be asked nothing else, and never changed again.
	OnlySums bool

	tx *db.Tx
	// log is nil for a catalogue, with which only Begin and Close work.
	log *totals.Log
	// begun is nil until Begin.
	begun *logSchema
}

// NewWriter returns a Writer that touches nothing until its first change.
func NewWriter(t *db.Tx, table *tables.Table) *Writer {
	return &Writer{tx: t, log: totals.Find(table.Name)}
}

// Begin drops the log's triggers, which no other connection ever sees missing. The first change calls it. A caller
// whose change may be rolled back to a savepoint calls it before that.
func (w *Writer) Begin() error {
	if w.begun != nil || w.log == nil {
		return nil
	}
	schema, err := readLogSchema(w.tx, w.log.Name)
	if err != nil {
		return err
	}
	w.begun = schema
	var drops []string
	for _, trigger := range schema.suspended {
		drops = append(drops, trigger.Drop())
	}
	return w.tx.Script(drops)
}

// Close puts the log's triggers back.
func (w *Writer) Close() error {
	if w.begun == nil {
		return nil
	}
	var creates []string
	for _, trigger := range w.begun.suspended {
		creates = append(creates, trigger.SQL)
	}
	w.begun = nil
	return w.tx.Script(creates)
}

// Append adds the rows of some batches, as a load's. It spells each name as it was first loaded.
func (w *Writer) Append(load int64, fields []tables.Field, batches Batches) (Appended, error) {
	if err := w.Begin(); err != nil {
		return Appended{}, err
	}
	a, err := newAppender(w.tx, w.log, w.begun, load, fields)
	if err != nil {
		return Appended{}, err
	}
	a.summer.isForAllTime = w.OnlySums
	for batch, err := range batches {
		if err != nil {
			return Appended{}, err
		}
		if err := a.add(batch); err != nil {
			return Appended{}, err
		}
	}
	return a.finish()
}

// Edit runs edit, which may update, delete or insert the rows whose ids a query selects, and no others. The query must
// give the same ids before and after. Flavors that the rows then name are listed as a load's.
func (w *Writer) Edit(load int64, idsQuery string, edit func() error) error {
	return w.editWhere(load, "id IN ("+idsQuery+")", edit)
}

// Remove deletes the rows that each of some loads has in its range of ids, with any edits that they have had. It counts
// them by their loads.
func (w *Writer) Remove(ranges map[int64]IDs) (map[int64]int64, error) {
	loads := slices.Sorted(maps.Keys(ranges))
	all := NoIDs
	for _, ids := range ranges {
		all = all.Joined(ids)
	}
	removed := map[int64]int64{}
	err := w.editWhere(loads[0], all.ofLoads(loads), func() (err error) {
		for _, load := range loads {
			removed[load], err = w.tx.Change("DELETE FROM "+w.log.Name+" WHERE id BETWEEN ? AND ? AND load_id = ?",
				ranges[load].First, ranges[load].Last, load)
			if err != nil {
				return err
			}
		}
		return nil
	})
	return removed, err
}

// editWhere is Edit for the rows that meet a condition.
func (w *Writer) editWhere(load int64, condition string, edit func() error) error {
	if err := w.Begin(); err != nil {
		return err
	}
	e := &effects{tx: w.tx, log: w.log, load: load}
	if w.begun.hasUsersRules {
		if err := edit(); err != nil {
			return err
		}
		return e.takeInEdits()
	}
	if err := totals.SumAround(w.tx, w.log, condition, edit, e.listen); err != nil {
		return err
	}
	return e.finish()
}

// Respell spells each name in a batch as it was first loaded.
func (w *Writer) Respell(fields []tables.Field, b *checked.Batch) error {
	return spellers{}.respell(w.tx, fields, b)
}

// Count counts the log's rows.
func (w *Writer) Count() (int64, error) { return w.log.Count(w.tx) }

// Dated returns a FROM clause and a condition that give, under the name log and in the order of their ids, the rows
// that have a day of a span and an id of a range.
func (w *Writer) Dated(days cell.Span, ids IDs) (from, condition string) {
	period := calendar.Period{Since: days.First.String(), Until: days.Last.String()}
	return w.log.Dated(period, ids.First, ids.Last)
}

// PairSports makes an alias of each type that a load has brought as a second spelling of its sport.
func (w *Writer) PairSports(load int64) error {
	if w.log != totals.Diary {
		return nil
	}
	return names.PairSports(w.tx, fmt.Sprint("load_id IS ", load))
}
