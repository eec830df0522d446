package db

import (
	"math"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
)

// ValuesList stands for the VALUES clause in a statement that is given to Bulk.
const ValuesList = "VALUES (...)"

// Bulk runs a statement that holds ValuesList for count rows, many at a time, and counts the rows changed.
//
// row is the SQL of one row, such as "(?, ?, 0)". bind is called for each row in turn, and gives its values to the
// Binder. It gives a text by its index in words, so that a text which many rows share is copied only once.
func (t *Tx) Bulk(
	statement, row string, words []string, count int, bind func(b *Binder, i int),
) (changed int64, err error) {
	insert := bulk{statement: statement, row: row, words: words, bind: bind}
	perRun := rowsPerRun(count)
	leftOver := count % perRun
	changed, err = insert.run(t, 0, count-leftOver, perRun)
	if err != nil {
		return 0, err
	}
	more, err := insert.run(t, count-leftOver, count, 1)
	if err != nil {
		return 0, err
	}
	return changed + more, nil
}

// mostRowsPerRun keeps a statement far below SQLite's limit on parameters.
const mostRowsPerRun = 128

// rowsPerRun returns how many of count rows to put in one statement. With more rows it is quicker to run and slower to
// prepare, and the square root keeps both costs small.
func rowsPerRun(count int) int { return max(1, min(int(math.Sqrt(float64(count))), mostRowsPerRun)) }

// bulk holds the arguments of Bulk.
type bulk struct {
	statement, row string
	words          []string
	bind           func(b *Binder, i int)
}

// run stores the rows from first up to end, whose number is a multiple of perRun.
func (b bulk) run(t *Tx, first, end, perRun int) (changed int64, err error) {
	if first == end {
		return 0, nil
	}
	values := "VALUES " + b.row + strings.Repeat(","+b.row, perRun-1)
	s, err := t.prepare(strings.Replace(b.statement, ValuesList, values, 1))
	if err != nil {
		return 0, err
	}
	defer s.close()
	parameters := perRun * strings.Count(b.row, "?")
	binder := &Binder{statement: s, words: s.copyOut(b.words...), bound: make([]cText, parameters)}
	for start := first; start < end; start += perRun {
		binder.given = 0
		for i := range perRun {
			b.bind(binder, start+i)
		}
		if _, err := s.step(); err != nil {
			return 0, err
		}
		s.reset()
		changed += s.changes()
	}
	return changed, nil
}

// Binder takes the values of rows for Bulk, in order.
type Binder struct {
	statement *statement
	words     []cText
	// bound holds the text that each parameter has. SQLite keeps that from run to run, so it is bound only if it
	// changes.
	bound []cText
	// given counts the parameters that have their value for this run.
	given int32
}

// noText is what Binder.bound holds for a number. It equals no word, and not NULL.
var noText = cText{size: -1}

// Word gives the next parameter one of Bulk's words, by its index.
func (b *Binder) Word(index int) { b.text(b.words[index]) }

// Null gives the next parameter NULL.
func (b *Binder) Null() { b.text(cText{}) }

// Int gives the next parameter an integer.
func (b *Binder) Int(n int64) {
	b.bound[b.given] = noText
	b.given++
	b.statement.bindInteger(b.given, n)
}

// Scoops gives the next parameter a quantity, as it is stored.
func (b *Binder) Scoops(q cell.Quantity) {
	if q.IsWhole() {
		// This is quicker than making a Value.
		b.Int(q.Whole)
		return
	}
	b.number(Scoops(q))
}

func (b *Binder) number(v Value) {
	b.bound[b.given] = noText
	b.given++
	b.statement.bind(b.given, v)
}

func (b *Binder) text(text cText) {
	bound := &b.bound[b.given]
	b.given++
	if *bound != text {
		*bound = text
		b.statement.bindText(b.given, text)
	}
}

// BulkValues is Bulk for cells that are Texts, Integers, Reals and Nulls. They come row after row, width to a row.
func (t *Tx) BulkValues(statement string, width int, cells []Value) (changed int64, err error) {
	words := make([]string, 0, len(cells))
	for _, v := range cells {
		if v.Kind == api.Text {
			words = append(words, v.Text)
		}
	}
	nextWord := 0
	return t.Bulk(statement, RowOfParameters(width), words, len(cells)/width, func(b *Binder, row int) {
		for _, v := range cells[row*width : (row+1)*width] {
			switch v.Kind {
			case api.Integer:
				b.Int(v.Integer)
			case api.Real:
				b.number(v)
			case api.Text:
				b.Word(nextWord)
				nextWord++
			default:
				b.Null()
			}
		}
	})
}

// RowOfParameters returns the SQL of a row that is all parameters, such as "(?,?,?)".
func RowOfParameters(width int) string { return "(?" + strings.Repeat(",?", width-1) + ")" }

// itemsAtOnce is how many items BulkEach holds as cells.
const itemsAtOnce = 4096

// BulkEach is BulkValues with a row for each item. appendRow appends an item's cells to those before.
func BulkEach[T any](
	t *Tx, statement string, items []T, appendRow func(cells []Value, item T) []Value,
) (changed int64, err error) {
	var cells []Value
	for some := range slices.Chunk(items, itemsAtOnce) {
		cells = cells[:0]
		for _, item := range some {
			cells = appendRow(cells, item)
		}
		more, err := t.BulkValues(statement, len(cells)/len(some), cells)
		if err != nil {
			return 0, err
		}
		changed += more
	}
	return changed, nil
}
