package logs

import (
	"cmp"
	"fmt"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/staged"
	"github.com/tally/tally/store/internal/totals"
)

// Edit runs edit, which may update, delete or insert the rows whose ids a query selects, and no others.
// The query must give the same ids before and after. Flavors that the rows then name are listed as a load's.
func (w *Writer) Edit(load int64, ids string, edit func() error) error {
	if err := w.Begin(); err != nil {
		return err
	}
	if w.watched {
		if err := edit(); err != nil {
			return err
		}
		_, err := w.settle(load)
		return err
	}
	rows := fmt.Sprintf("SELECT %s FROM %s WHERE id IN (%s)", summed(w.log, ""), w.log.Name, ids)
	if _, err := sumRows(w.tx, w.log, -1, rows); err != nil {
		return err
	}
	if err := edit(); err != nil {
		return err
	}
	names, err := sumRows(w.tx, w.log, 1, rows)
	if err == nil {
		_, err = catalogue.ListSold(w.tx, load, names)
	}
	return err
}

// Respell spells each name in a batch as it was first loaded, if it was.
func (w *Writer) Respell(fields []dataset.Field, b *staged.Batch) error {
	for i, f := range fields {
		if f.Type != dataset.Name {
			continue
		}
		words := b.Columns[i].Words
		keys := make([]string, len(words))
		for n, word := range words {
			keys[n] = cell.Key(word)
		}
		stored, err := (&catalogue.Speller{Kind: f.Kind}).Spellings(w.tx, keys)
		if err != nil {
			return err
		}
		for n := range words {
			words[n] = cmp.Or(stored[n], words[n])
		}
	}
	return nil
}

// Dated returns a FROM clause and a condition that give, under the name log and in the order
// of their ids, the rows that have a day of a span and an id of a range.
func (w *Writer) Dated(days cell.Span, ids IDs) (from, condition string) {
	from, condition = totals.Rows(w.log, calendar.Period{Since: days.First.String(), Until: days.Last.String()})
	return from, fmt.Sprintf("%s AND %s AND +log.id BETWEEN %d AND %d", condition, totals.Within(ids.First, ids.Last), ids.First, ids.Last)
}

// Count counts the log's rows.
func (w *Writer) Count() (int64, error) {
	count, err := totals.CountRows(w.tx, w.log)
	return count.Rows, err
}
