package logs

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/tables"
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
func (w *Writer) Append(load int64, fields []tables.Field, batches iter.Seq2[*checked.Batch, error]) (Appended, error) {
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
	f := &follower{tx: w.tx, log: w.log, load: load, registered: true}
	a := &appender{Writer: w, load: load, fields: fields, spellers: map[string]*catalogue.Speller{}, next: last + 1}
	if a.adder, err = totals.NewAdder(w.tx, w.log, 1, last, f.see); err != nil {
		return Appended{}, err
	}
	for b, err := range batches {
		if err == nil {
			err = a.add(b)
		}
		if err != nil {
			return Appended{}, err
		}
	}
	done := Appended{IDs: IDs{First: last + 1}, Rows: a.inserted}
	if done.Last, err = w.lastID(); err != nil {
		return Appended{}, err
	}
	if w.watched || done.Last != a.next-1 {
		// If the ids are not those that were summed, the user has made the table again with AUTOINCREMENT.
		f.registered = false
		err = f.catchUp(!w.watched)
	} else {
		err = a.finish(f)
	}
	done.Listed = f.listed
	return done, err
}

func (w *Writer) lastID() (int64, error) {
	return db.One[int64](w.tx, "SELECT coalesce(max(id), 0) FROM "+w.log.Name)
}

// appender is one Append under way.
type appender struct {
	*Writer
	load     int64
	fields   []tables.Field
	spellers map[string]*catalogue.Speller
	adder    *totals.Adder
	// next is the id that the next row will get. rows is room for sum.
	next, inserted int64
	rows           []totals.Row
}

func (a *appender) add(b *checked.Batch) error {
	if err := a.respell(a.spellers, a.fields, b); err != nil {
		return err
	}
	// The sums take the other core while SQLite takes the rows.
	var summing sync.WaitGroup
	if !a.watched {
		summing.Go(func() { a.sum(b) })
	}
	inserted, err := a.insert(a.load, a.fields, b)
	summing.Wait()
	if a.inserted += inserted; err != nil || !a.adder.Full() {
		return err
	}
	return a.adder.Flush()
}

func (a *appender) finish(f *follower) error {
	if err := a.adder.Flush(); err != nil {
		return err
	}
	if err := totals.MarkSummed(a.tx, a.log.Name); err != nil {
		return err
	}
	return f.finish(false)
}

// column returns the batch's values for a column of the log, which are all Null if it has none.
func (a *appender) column(b *checked.Batch, name string) *checked.Column {
	if i := slices.IndexFunc(a.fields, func(f tables.Field) bool { return f.Column == name }); i >= 0 {
		return &b.Columns[i]
	}
	return &checked.Column{}
}

// sum counts a batch's rows.
func (a *appender) sum(b *checked.Batch) {
	a.rows = slices.Grow(a.rows[:0], b.Len())[:b.Len()]
	for i, name := range a.log.Columns {
		column := a.column(b, name)
		// Words holds -1 until a row needs it.
		words := slices.Repeat([]int32{-1}, len(column.Words))
		for row, index := range column.Values {
			if words[index] < 0 {
				words[index] = a.adder.Word(i, column.Words[index])
			}
			a.rows[row].Words[i] = words[index]
		}
	}
	date, clock, amount, extra := a.column(b, "date"), a.column(b, "time"), a.column(b, a.log.Amount), a.column(b, a.log.Extra)
	days := map[int64]int32{}
	for i := range a.rows {
		row := &a.rows[i]
		day, known := days[date.At(i)]
		if !known {
			day = a.adder.Word(totals.DateColumn, date.Text(tables.Day, i))
			days[date.At(i)] = day
		}
		row.ID, row.Words[totals.DateColumn], row.Hour = a.next+int64(i), day, totals.NoHour
		if second := clock.At(i); second != checked.Null {
			row.Hour = int32(second / 3600)
		}
		// Both packages have the same number for Null.
		row.Amount, row.Extra = amount.At(i), extra.At(i)
	}
	a.next += int64(len(a.rows))
	a.adder.Add(a.rows)
}
