package logs

import (
	"fmt"
	"iter"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/totals"
)

// removalStep is the most rows that one statement deletes, whose sums must fit in memory.
const removalStep = 1 << 15

// Remove deletes a load's rows in a range of ids, as they are now, and counts them.
func (w *Writer) Remove(load int64, ids IDs) (int64, error) {
	return w.remove(func(yield func(string) bool) {
		for from := ids.First; from <= ids.Last; from += removalStep {
			if !yield(fmt.Sprintf("id BETWEEN %d AND %d AND load_id = %d", from, min(from+removalStep-1, ids.Last), load)) {
				return
			}
		}
	})
}

// remove deletes the rows that meet each of some conditions in turn.
func (w *Writer) remove(conditions iter.Seq[string]) (removed int64, err error) {
	if err := w.Begin(); err != nil {
		return 0, err
	}
	sums := totals.NewSums(w.log, w.log.Totals)
	for condition := range conditions {
		if sums.Full() {
			if _, err := w.store(sums, -1); err != nil {
				return 0, err
			}
			sums = totals.NewSums(w.log, w.log.Totals)
		}
		rows := " FROM " + w.log.Name + " WHERE " + condition
		if !w.watched {
			if err := w.tx.Scan("SELECT "+summed(w.log, "")+rows, nil, func(r db.Row) bool { addRow(sums, r); return true }); err != nil {
				return 0, err
			}
		}
		n, err := w.tx.Change("DELETE" + rows)
		if err != nil {
			return 0, err
		}
		removed += n
	}
	if _, err := w.store(sums, -1); err != nil {
		return 0, err
	}
	_, err = w.settle(0)
	return removed, err
}
