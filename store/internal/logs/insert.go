package logs

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/stage"
)

// insert appends a batch to the log, with NULL for an empty text, and counts the rows that went in.
func (w *Writer) insert(load int64, b *stage.Batch) (inserted int64, err error) {
	words := slices.Concat(b.Words[0], b.Words[1])
	// dates holds, by row, the place of its date in words.
	dates, places := make([]int32, len(b.Rows)), map[cell.Day]int32{}
	for i, row := range b.Rows {
		if i > 0 && row.Day == b.Rows[i-1].Day {
			dates[i] = dates[i-1]
			continue
		}
		if _, seen := places[row.Day]; !seen {
			places[row.Day], words = int32(len(words)), append(words, row.Day.String())
		}
		dates[i] = places[row.Day]
	}
	bindRow := func(binder *db.Binder, i int) {
		row := b.Rows[i]
		for _, word := range [...]int{int(row.Texts[0]), len(b.Words[0]) + int(row.Texts[1]), int(dates[i])} {
			if words[word] == "" {
				binder.Null()
			} else {
				binder.Word(word)
			}
		}
		if row.Amount == stage.Unknown {
			binder.Null()
		} else {
			binder.Int(int64(row.Amount))
		}
	}
	run := func(verb string) error {
		statement := fmt.Sprintf("%s INTO %s (%s, %s, date, %s, load_id) %s", verb, w.log.Name, w.log.Texts[0].Name, w.log.Texts[1].Name, w.log.Amount.Name, db.Rows)
		inserted, err = w.tx.Bulk(statement, fmt.Sprintf("(?,?,?,?,%d)", load), words, len(b.Rows), bindRow)
		return err
	}
	if w.constrained {
		err = run("INSERT")
		return inserted, err
	}
	// OR FAIL saves SQLite a journal for each statement. Any failure ends the transaction anyway.
	err = w.tx.WithoutChecks(func() error { return run("INSERT OR FAIL") })
	return inserted, err
}
