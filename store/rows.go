package store

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/stage"
)

// addRows inserts the records that a plan does not leave out, and records the file.
func (w *writer) addRows(f *staged, file *overlap.File, p *plan, r *Loaded) error {
	file.Load, file.Series = r.ID, cmp.Or(p.series, r.ID)
	if err := w.addNeeds(r.ID, p.needs); err != nil {
		return err
	}
	if r.Added == 0 {
		return w.addPrint(f, &overlap.Print{Load: r.ID, Series: r.ID, Scope: file.Scope}, false, 1, 0)
	}
	last, err := one[int64](w.tx, "SELECT coalesce(max(id), 0) FROM "+w.set.Name)
	if err == nil && last > math.MaxInt64-r.Added {
		err = fmt.Errorf("%s has no ids left above %d", w.set.Name, last)
	}
	if err == nil {
		err = w.suspendTriggers()
	}
	if err != nil {
		return err
	}
	a := &adder{writer: w, load: r.ID, id: last}
	a.reset()
	err = f.Each(p.from, func(position int64, b *stage.Batch) error {
		w.Progress("storing "+f.name, position-p.from, f.Count-p.from)
		if err := w.addHashes(file, p, position, b.Rows); err != nil {
			return err
		}
		kept := b.Rows[:0]
		for i, row := range b.Rows {
			if !p.leavesOut(position + int64(i)) {
				kept = append(kept, row)
			}
		}
		b.Rows = kept
		return a.add(b)
	})
	if err == nil {
		err = a.flush()
	}
	if err == nil && a.newFlavors > 0 {
		err = w.warnUnlisted(r, a.newFlavors)
	}
	if err != nil {
		return err
	}
	return w.addPrint(f, &file.Print, p.merged, last+1, a.id)
}

// adder adds one load's rows to their table and its totals.
type adder struct {
	*writer
	load, id   int64
	newFlavors int64

	sums *sums
	// byKey holds, for each text field, the term for each key of a name.
	byKey [2]map[string]*term
	days  map[cell.Day]*term
}

func (a *adder) reset() {
	a.sums, a.byKey, a.days = newSums(a.set), [2]map[string]*term{{}, {}}, map[cell.Day]*term{}
}

func (a *adder) add(b *stage.Batch) error {
	var terms [2][]*term
	for part := range terms {
		var err error
		if terms[part], err = a.resolve(dataset.Part(part), b.Words[part]); err != nil {
			return err
		}
	}
	// The sums take the other core while SQLite takes the rows.
	var summing sync.WaitGroup
	summing.Go(func() { a.sum(b.Rows, terms) })
	err := insert(a.tx, a.set, a.load, b)
	if summing.Wait(); err != nil || !a.sums.full() {
		return err
	}
	return a.flush()
}

func (a *adder) sum(rows []stage.Row, terms [2][]*term) {
	var parts [3]*term
	day := cell.Day(0)
	for _, row := range rows {
		if row.Day != day {
			if day, parts[dataset.Date] = row.Day, a.days[row.Day]; day != 0 && parts[dataset.Date] == nil {
				parts[dataset.Date] = a.sums.term(dataset.Date, day.String())
				a.days[day] = parts[dataset.Date]
			}
		}
		parts[0], parts[1] = terms[0][row.Texts[0]], terms[1][row.Texts[1]]
		a.id++
		a.sums.add(a.id, &parts, int64(row.Amount), row.Amount != stage.Unknown)
	}
}

// resolve returns the term for each word, and respells a name as it was first loaded.
func (a *adder) resolve(part dataset.Part, words []string) ([]*term, error) {
	field, terms := &a.set.Texts[part], make([]*term, len(words))
	if field.IsFree {
		return terms, nil
	}
	var unknown []int
	var keys []string
	for i, word := range words {
		if field.Kind == "" {
			terms[i] = a.sums.term(part, word)
			continue
		}
		key := cell.Key(word)
		if terms[i] = a.byKey[part][key]; terms[i] == nil {
			unknown, keys = append(unknown, i), append(keys, key)
		}
	}
	if keys != nil {
		stored, err := spellings(a.tx, field.Kind, keys)
		if err != nil {
			return nil, err
		}
		for n, i := range unknown {
			if a.byKey[part][keys[n]] == nil {
				a.byKey[part][keys[n]] = a.sums.term(part, cmp.Or(stored[n], words[i]))
			}
			terms[i] = a.byKey[part][keys[n]]
		}
	}
	for i, t := range terms {
		words[i] = t.text
	}
	return terms, nil
}

func (a *adder) flush() error {
	defer a.reset()
	if err := a.sums.flush(a.tx, 1); err != nil || a.set != dataset.Sales {
		return err
	}
	sold := slices.DeleteFunc(a.sums.order, func(t *term) bool { return t.part != dataset.SecondText || t.rows == 0 })
	query := fmt.Sprintf("INSERT INTO flavors (name, load_id) SELECT column1, %d FROM (%%s) WHERE NOT %s", a.load, isListed("column2"))
	n, err := changeEach(a.tx, query, sold, func(row []Value, t *term) []Value { return append(row, text(t.text), text(cell.Key(t.text))) })
	a.newFlavors += n
	return err
}
