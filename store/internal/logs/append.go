package logs

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"sync"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/staged"
	"github.com/tally/tally/store/internal/totals"
)

// IDs is a range of row ids. It is empty if Last is below First.
type IDs struct{ First, Last int64 }

// Appended says what Append did.
type Appended struct {
	IDs
	// Rows is less than was given if a trigger of the user's skipped some.
	Rows int64
	// Listed counts the flavors that the rows were the first to name.
	Listed int64
}

// Append adds the rows of some batches, as a load's. It spells each name as it was first loaded.
func (w *Writer) Append(load int64, fields []dataset.Field, batches iter.Seq2[*staged.Batch, error]) (Appended, error) {
	if err := w.Begin(); err != nil {
		return Appended{}, err
	}
	last, err := w.lastID()
	if err != nil {
		return Appended{}, err
	}
	if last > math.MaxInt64-1<<40 {
		return Appended{}, fmt.Errorf("%s has no ids left above %d", w.log.Name, last)
	}
	a := &appender{w: w, load: load, done: Appended{IDs: IDs{last + 1, last}}}
	for part := range a.spellers {
		a.spellers[part].Kind = w.log.Texts[part].Kind
	}
	a.reset()
	for b, err := range batches {
		if err == nil {
			err = a.add(fields, b)
		}
		if err != nil {
			return Appended{}, err
		}
	}
	if err := a.flush(); err != nil {
		return Appended{}, err
	}
	a.done.Last, err = w.lastID()
	return a.done, err
}

func (w *Writer) lastID() (int64, error) {
	return db.One[int64](w.tx, "SELECT coalesce(max(id), 0) FROM "+w.log.Name)
}

// appender is one Append under way.
type appender struct {
	w    *Writer
	load int64
	done Appended
	// spellers has one for each text field.
	spellers [2]catalogue.Speller

	sums *totals.Sums
	// byKey holds, for each text field, the term for each key of a name.
	byKey [2]map[string]*totals.Term
	days  map[cell.Day]*totals.Term
}

func (a *appender) reset() {
	a.sums, a.byKey, a.days = totals.NewSums(a.w.log, a.w.log.Totals), [2]map[string]*totals.Term{{}, {}}, map[cell.Day]*totals.Term{}
}

func (a *appender) add(fields []dataset.Field, b *staged.Batch) error {
	var terms [2][]*totals.Term
	for part := range terms {
		var err error
		terms[part], err = a.resolve(dataset.Part(part), b.Columns[part].Words)
		if err != nil {
			return err
		}
	}
	// The sums take the other core while SQLite takes the rows.
	var summing sync.WaitGroup
	if !a.w.watched {
		summing.Go(func() { a.sum(b, terms) })
	}
	inserted, err := a.w.insert(a.load, fields, b)
	summing.Wait()
	a.done.Rows += inserted
	if err != nil || !a.sums.Full() {
		return err
	}
	byKey := a.byKey
	if err := a.flush(); err != nil {
		return err
	}
	for part, names := range byKey {
		// A trigger of the user's may add any name.
		if len(names) < manyNames || a.w.watched {
			continue
		}
		if err := a.spellers[part].ExpectMany(a.w.tx); err != nil {
			return err
		}
	}
	return nil
}

const manyNames = 20_000

// sum counts a batch's rows. terms has the term for each name, and room for the other words'.
func (a *appender) sum(b *staged.Batch, terms [2][]*totals.Term) {
	for part, field := range a.w.log.Texts {
		if field.Kind != "" || field.IsFree {
			continue
		}
		for i, word := range b.Columns[part].Words {
			terms[part][i] = a.sums.Term(dataset.Part(part), word)
		}
	}
	var parts totals.Parts
	day := int64(0)
	for row := range b.Len() {
		if next := max(b.Columns[3].At(row), 0); next != day {
			day, parts[dataset.Date] = next, a.dayTerm(cell.Day(next))
		}
		parts[0] = terms[0][b.Columns[0].Values[row]]
		if !a.w.log.Texts[1].IsFree {
			parts[1] = terms[1][b.Columns[1].Values[row]]
		}
		a.done.Last++
		amount := b.Columns[2].At(row)
		a.sums.Add(a.done.Last, &parts, amount, amount != staged.Null)
	}
}

func (a *appender) dayTerm(day cell.Day) *totals.Term {
	if day != 0 && a.days[day] == nil {
		a.days[day] = a.sums.Term(dataset.Date, day.String())
	}
	return a.days[day]
}

// resolve returns the term for each word that is a name, and respells it as it was first loaded.
func (a *appender) resolve(part dataset.Part, words []string) ([]*totals.Term, error) {
	terms := make([]*totals.Term, len(words))
	if a.w.log.Texts[part].Kind == "" {
		return terms, nil
	}
	var unknown []int
	var keys []string
	for i, word := range words {
		key := cell.Key(word)
		terms[i] = a.byKey[part][key]
		if terms[i] == nil {
			unknown, keys = append(unknown, i), append(keys, key)
		}
	}
	if keys != nil {
		stored, err := a.spellers[part].Spellings(a.w.tx, keys)
		if err != nil {
			return nil, err
		}
		for n, i := range unknown {
			if a.byKey[part][keys[n]] == nil {
				a.byKey[part][keys[n]] = a.sums.Term(part, cmp.Or(stored[n], words[i]))
			}
			terms[i] = a.byKey[part][keys[n]]
		}
	}
	for i, t := range terms {
		words[i], t.Loaded = t.Text, true
	}
	return terms, nil
}

func (a *appender) flush() error {
	defer a.reset()
	if a.w.watched {
		listed, err := a.w.settle(a.load)
		a.done.Listed += listed
		return err
	}
	names, err := a.w.store(a.sums, 1)
	if err != nil {
		return err
	}
	listed, err := catalogue.ListSold(a.w.tx, a.load, names)
	a.done.Listed += listed
	return err
}
