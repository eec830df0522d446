package db

import (
	"cmp"
	"slices"
	"strings"
)

// Rows is where a statement that is given to Bulk takes its VALUES list.
const Rows = "VALUES (...)"

// Binder takes the values of rows for Bulk, in order.
type Binder struct {
	s     *statement
	words []held
	// bound holds the word that each parameter has, which it keeps from run to run.
	bound []held
	next  int32
}

// Word gives the next parameter one of Bulk's words, by its index.
func (b *Binder) Word(index int) { b.text(b.words[index]) }

// Null gives the next parameter NULL.
func (b *Binder) Null() { b.text(held{}) }

// Int gives the next parameter an integer.
func (b *Binder) Int(n int64) {
	b.bound[b.next] = held{size: -1}
	b.next++
	b.s.bindInteger(b.next, n)
}

func (b *Binder) text(word held) {
	b.next++
	if b.bound[b.next-1] != word {
		b.bound[b.next-1] = word
		b.s.bindText(b.next, word)
	}
}

// Bulk runs a statement for count rows, many at a time, and counts the rows
// changed. row is the SQL of one, such as "(?, ?, 0)", and bind gives its values.
func (t *Tx) Bulk(statement, row string, words []string, count int, bind func(b *Binder, i int)) (changed int64, err error) {
	done := 0
	// A longer statement is quicker to run and slower to prepare.
	for _, size := range []int{max(min(count/128, 128), 1), 1} {
		if done == count {
			break
		}
		s, err := t.prepare(strings.Replace(statement, Rows, "VALUES "+row+strings.Repeat(","+row, size-1), 1))
		if err != nil {
			return 0, err
		}
		defer s.close()
		b := &Binder{s: s, words: s.hold(words...), bound: make([]held, size*strings.Count(row, "?"))}
		for ; count-done >= size; done += size {
			b.next = 0
			for i := range size {
				bind(b, done+i)
			}
			if _, err := s.step(); err != nil {
				return 0, err
			}
			s.reset()
			changed += s.changes()
		}
	}
	return changed, nil
}

// BulkValues is Bulk for rows of some width, whose cells are Texts, Integers and Nulls.
func (t *Tx) BulkValues(statement string, width int, cells []Value) (changed int64, err error) {
	words := make([]string, 0, len(cells))
	for _, v := range cells {
		if v.Kind == Text {
			words = append(words, v.Text)
		}
	}
	word := 0
	return t.Bulk(statement, "(?"+strings.Repeat(",?", width-1)+")", words, len(cells)/width, func(b *Binder, row int) {
		for _, v := range cells[row*width:][:width] {
			switch v.Kind {
			case Integer:
				b.Int(v.Integer)
			case Text:
				b.Word(word)
				word++
			default:
				b.Null()
			}
		}
	})
}

// BulkEach is BulkValues for the row that values appends for each item.
func BulkEach[T any](t *Tx, statement string, items []T, values func(row []Value, item T) []Value) (changed int64, err error) {
	var cells []Value
	for some := range slices.Chunk(items, 4096) {
		cells = cells[:0]
		for _, item := range some {
			cells = values(cells, item)
		}
		n, err := t.BulkValues(statement, len(cells)/len(some), cells)
		if err != nil {
			return 0, err
		}
		changed += n
	}
	return changed, nil
}

// ScanAll is Scan for a use that can fail, which ends the scan.
func (t *Tx) ScanAll(query string, use func(Row) error) error {
	var failure error
	err := t.Scan(query, nil, func(r Row) bool {
		failure = use(r)
		return failure == nil
	})
	return cmp.Or(err, failure)
}

// Scan passes a query's rows to use, until it returns false. It is for many
// rows, and use may run other statements meanwhile.
func (t *Tx) Scan(query string, args []Value, use func(Row) bool) error {
	s, err := t.prepare(query)
	if err != nil {
		return err
	}
	defer s.close()
	s.interruptOnCancel()
	for i, arg := range args {
		s.bind(int32(i+1), arg)
	}
	for {
		if more, err := s.step(); !more || !use(Row{s}) {
			return err
		}
	}
}
