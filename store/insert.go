package store

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/stage"
)

// insert appends a batch to a log's table. An empty text is stored as NULL.
func insert(t tx, set *dataset.Table, load int64, b *stage.Batch) error {
	words := slices.Concat(b.Words[0], b.Words[1])
	// dates holds, by row, the place of its date in words.
	dates, places := make([]int32, len(b.Rows)), map[cell.Day]int32{}
	for i, row := range b.Rows {
		var seen bool
		if i > 0 && row.Day == b.Rows[i-1].Day {
			dates[i] = dates[i-1]
		} else if dates[i], seen = places[row.Day]; !seen {
			dates[i], words = int32(len(words)), append(words, row.Day.String())
			places[row.Day] = dates[i]
		}
	}
	// OR FAIL saves SQLite a journal for each statement. Any failure ends the transaction anyway.
	query := fmt.Sprintf("INSERT OR FAIL INTO %s (%s, %s, %s, date, load_id) %%s", set.Name, set.Texts[0].Name, set.Texts[1].Name, set.Amount.Name)
	return t.raw(func(c rawConnection) error {
		texts, free, err := c.texts(words)
		if err != nil {
			return err
		}
		defer free()
		firsts, seconds := texts, texts[len(b.Words[0]):]
		for i := range texts {
			if texts[i].size == 0 {
				texts[i] = rawNull
			}
		}
		_, err = c.execRows(query, fmt.Sprintf("(?,?,?,?,%d)", load), len(b.Rows), func(s *rawStatement, i int) {
			row := b.Rows[i]
			s.bindText(firsts[row.Texts[0]])
			s.bindText(seconds[row.Texts[1]])
			if row.Amount == stage.Unknown {
				s.bindText(rawNull)
			} else {
				s.bindInteger(int64(row.Amount))
			}
			s.bindText(texts[dates[i]])
		})
		return err
	})
}

// changeEach is changeRows for the row that cells appends for each item, a few thousand at a time.
func changeEach[T any](t tx, query string, items []T, cells func(row []Value, item T) []Value) (changed int64, err error) {
	var rows []Value
	for some := range slices.Chunk(items, 4096) {
		rows = rows[:0]
		for i, item := range some {
			if rows = cells(rows, item); i == 0 {
				rows = slices.Grow(rows, len(rows)*len(some))
			}
		}
		n, err := t.changeRows(query, len(rows)/len(some), rows)
		if changed += n; err != nil {
			return 0, err
		}
	}
	return changed, nil
}

// changeRows runs a statement whose one %s is a VALUES list, for as many rows
// of a width as cells holds, and counts the rows changed.
func (t tx) changeRows(query string, width int, cells []Value) (changed int64, err error) {
	words := make([]string, len(cells))
	for i, v := range cells {
		words[i] = v.Text
	}
	err = t.raw(func(c rawConnection) error {
		texts, free, err := c.texts(words)
		if err != nil {
			return err
		}
		defer free()
		changed, err = c.execRows(query, "(?"+strings.Repeat(",?", width-1)+")", len(cells)/width, func(s *rawStatement, row int) {
			for i := row * width; i < (row+1)*width; i++ {
				switch cells[i].Kind {
				case Integer:
					s.bindInteger(cells[i].Integer)
				case Text:
					s.bindText(texts[i])
				default:
					s.bindText(rawNull)
				}
			}
		})
		return err
	})
	return changed, err
}

// execRows fills a statement's %s with many copies of a row, and runs it until count rows are bound.
func (c rawConnection) execRows(query, row string, count int, bind func(s *rawStatement, i int)) (changed int64, err error) {
	next := 0
	// A longer statement is quicker to run and slower to prepare.
	for _, size := range []int{max(min(count/128, 128), 1), 1} {
		if next == count {
			break
		}
		s, err := c.prepare(fmt.Sprintf(query, "VALUES "+row+strings.Repeat(","+row, size-1)))
		if err != nil {
			return 0, err
		}
		defer s.close()
		for count-next >= size {
			for end := next + size; next < end; next++ {
				bind(s, next)
			}
			n, err := s.exec()
			if changed += n; err != nil {
				return 0, err
			}
		}
	}
	return changed, nil
}
