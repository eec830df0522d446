package logs

import (
	"github.com/tally/tally/store/internal/tables"
)

// SumOnly is Append for a database that will be asked only for the totals of all time. It stores those, the names and
// the flavors, but no row. The log must be empty, and cannot be changed afterwards.
func (w *Writer) SumOnly(load int64, fields []tables.Field, batches Batches) (Appended, error) {
	if err := w.Begin(); err != nil {
		return Appended{}, err
	}
	a, err := newAppender(w.tx, w.log, w.begun, load, fields)
	if err != nil {
		return Appended{}, err
	}
	a.summer.isForAllTime = true
	var rows int64
	for batch, err := range batches {
		if err != nil {
			return Appended{}, err
		}
		if err := a.spellers.respell(a.tx, fields, batch); err != nil {
			return Appended{}, err
		}
		a.summer.add(batch)
		if err := a.summer.flushIfFull(); err != nil {
			return Appended{}, err
		}
		rows += int64(batch.Len())
	}
	err = a.storeSums()
	return Appended{IDs: NoIDs, Rows: rows, Listed: a.effects.listed}, err
}
