package logs

import (
	"cmp"
	"fmt"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/tables"
)

// Edit runs edit, which may update, delete or insert the rows whose ids a query selects, and no others.
// The query must give the same ids before and after. Flavors that the rows then name are listed as a load's.
func (w *Writer) Edit(load int64, ids string, edit func() error) error {
	return w.edit(load, "id IN ("+ids+")", edit)
}

// Remove deletes a load's rows in a range of ids, as they are now, and counts them.
func (w *Writer) Remove(load int64, ids IDs) (removed int64, err error) {
	rows := fmt.Sprintf("id BETWEEN %d AND %d AND load_id = %d", ids.First, ids.Last, load)
	err = w.edit(load, rows, func() (err error) {
		removed, err = w.tx.Change("DELETE FROM " + w.log.Name + " WHERE " + rows)
		return err
	})
	return removed, err
}

// edit is Edit for the rows that meet a condition.
func (w *Writer) edit(load int64, rows string, edit func() error) error {
	if err := w.Begin(); err != nil {
		return err
	}
	f := &follower{tx: w.tx, log: w.log, load: load}
	if !w.watched {
		if err := w.log.Around(w.tx, rows, edit, f.see); err != nil {
			return err
		}
		return f.finish(true)
	}
	if err := edit(); err != nil {
		return err
	}
	return f.catchUp(false)
}

// Respell spells each name in a batch as it was first loaded.
func (w *Writer) Respell(fields []tables.Field, b *checked.Batch) error {
	return w.respell(map[string]*catalogue.Speller{}, fields, b)
}

// respell uses a speller for each kind of name, which it adds if need be.
func (w *Writer) respell(spellers map[string]*catalogue.Speller, fields []tables.Field, b *checked.Batch) error {
	for i, f := range fields {
		if f.Type != tables.Name {
			continue
		}
		spellers[f.Kind] = cmp.Or(spellers[f.Kind], &catalogue.Speller{Kind: f.Kind})
		// A batch may have words that none of its rows has, and those are not to be stored.
		column := &b.Columns[i]
		column.Words = compact(column.Words, column.Values)
		first, err := spellers[f.Kind].Respell(w.tx, column.Words)
		if err != nil {
			return err
		}
		if err := catalogue.Register(w.tx, f.Kind, first, false); err != nil {
			return err
		}
	}
	return nil
}

// compact returns the words that some indexes refer to, and points the indexes at those.
func compact(words []string, indexes []int64) (used []string) {
	places := make([]int64, len(words))
	for i, index := range indexes {
		if places[index] == 0 {
			used = append(used, words[index])
			places[index] = int64(len(used))
		}
		indexes[i] = places[index] - 1
	}
	return used
}
