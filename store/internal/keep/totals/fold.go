package totals

import (
	"math"
	"sync"

	"github.com/tally/tally/store/internal/db"
)

// Fold takes the edits since the last write into the totals.
func (l *Log) Fold(t *db.Tx, s State, seen Seen) error {
	if err := l.count(t, -1, l.before(), seen); err != nil {
		return err
	}
	if err := l.count(t, 1, l.unsummed(s), seen); err != nil {
		return err
	}
	return MarkSummed(t, l.Name)
}

// Resum makes the totals again from the rows.
func (l *Log) Resum(t *db.Tx, seen Seen) error {
	if err := t.Script([]string{"DELETE FROM " + l.table(), "DELETE FROM tally_blocks WHERE table_name = '" + l.Name + "'"}); err != nil {
		return err
	}
	if err := l.count(t, 1, l.rows(), seen); err != nil {
		return err
	}
	return MarkSummed(t, l.Name)
}

// Around runs an edit that no trigger notes, of rows that meet a condition on id and load_id. No other row may meet it, before or after.
func (l *Log) Around(t *db.Tx, condition string, edit func() error, seen Seen) error {
	rows := "(SELECT * FROM " + l.rows() + " WHERE " + condition + ")"
	if err := l.count(t, -1, rows, seen); err != nil {
		return err
	}
	if err := edit(); err != nil {
		return err
	}
	if err := l.count(t, 1, rows, seen); err != nil {
		return err
	}
	return MarkSummed(t, l.Name)
}

// count adds some rows to the totals or, with the sign -1, takes them away.
func (l *Log) count(t *db.Tx, sign int64, rows string, seen Seen) error {
	a, err := NewAdder(t, l, sign, math.MinInt64, seen)
	if err != nil {
		return err
	}
	if err := a.scan(rows); err != nil || sign > 0 {
		return err
	}
	return t.Script([]string{"DELETE FROM " + l.table() + " WHERE rows = 0", "DELETE FROM tally_blocks WHERE rows = 0"})
}

// scanned is some rows, whose Words are numbered among themselves.
type scanned struct {
	rows  []Row
	words [3]numbering[string]
}

// scan adds the rows of a relation that has the columns of tally_edits, and flushes.
func (a *Adder) scan(relation string) error {
	// The sums take the other core while SQLite reads on.
	var adding sync.WaitGroup
	batch := new(scanned)
	err := a.tx.ScanAll("SELECT first, second, date, time, amount, extra, id FROM "+relation, func(r db.Row) (err error) {
		if batch.read(r, a.log == Sales); len(batch.rows) < 1<<15 {
			return nil
		}
		if adding.Wait(); a.Full() {
			err = a.Flush()
		}
		full := batch
		batch = &scanned{rows: make([]Row, 0, len(full.rows))}
		adding.Go(func() { full.addTo(a) })
		return err
	})
	if adding.Wait(); err != nil {
		return err
	}
	batch.addTo(a)
	return a.Flush()
}

func (s *scanned) read(r db.Row, byHour bool) {
	row := Row{ID: r.Int(6), Hour: NoHour, Amount: number(r, 4), Extra: number(r, 5)}
	for column := range row.Words {
		text := r.Bytes(int32(column))
		word, known := s.words[column].numbers[string(text)]
		if !known {
			word, _ = s.words[column].number(string(text))
		}
		row.Words[column] = word
	}
	if byHour {
		row.Hour = int32(hourOf(r.Bytes(3)))
	}
	s.rows = append(s.rows, row)
}

func (s *scanned) addTo(a *Adder) {
	for column, words := range s.words {
		numbers := make([]int32, len(words.list))
		for i, text := range words.list {
			numbers[i] = a.Word(column, text)
		}
		for i := range s.rows {
			s.rows[i].Words[column] = numbers[s.rows[i].Words[column]]
		}
	}
	a.Add(s.rows)
}

func number(r db.Row, column int32) int64 {
	n := r.Int(column)
	if n == 0 && r.IsNull(column) {
		return Null
	}
	return n
}
