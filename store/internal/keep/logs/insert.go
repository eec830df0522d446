package logs

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/internal/tables"
)

// insert appends a batch to the log, and counts the rows that went in.
func (w *Writer) insert(load int64, fields []tables.Field, b *checked.Batch) (inserted int64, err error) {
	columns := "load_id"
	for _, f := range fields {
		columns += ", " + sqltext.Name(f.Column)
	}
	run := func(verb string) error {
		inserted, err = Bulk(w.tx, fmt.Sprintf("%s INTO %s (%s) %s", verb, w.log.Name, columns, db.Rows), fmt.Sprint(load), fields, b)
		return err
	}
	if w.watched {
		err = run("INSERT")
		return inserted, err
	}
	// OR FAIL saves SQLite a journal for each statement. Any failure ends the transaction anyway.
	insert := func() error { return run("INSERT OR FAIL") }
	if w.hasOnlyOurChecks(b.Len()) {
		err = w.tx.WithoutChecks(insert)
	} else {
		err = insert()
	}
	return inserted, err
}

// hasOnlyOurChecks reports whether the log is as the migrations made it, so that staging has enforced
// its constraints. To find that out takes longer than to check a few thousand rows, for which it says no.
func (w *Writer) hasOnlyOurChecks(rows int) bool {
	if rows < 10_000 {
		return false
	}
	fresh, _ := db.FreshSchema()
	return slices.Contains(fresh, w.table)
}

// Bulk runs a statement that holds db.Rows for the rows of a batch, and counts the rows changed.
// Each row of the VALUES list is the SQL first, and then the fields as they are stored.
func Bulk(t *db.Tx, statement, first string, fields []tables.Field, b *checked.Batch) (int64, error) {
	// Dates and times become words too, each once.
	type bound struct {
		values []int64
		// firstWord is -1 for numbers.
		firstWord int
	}
	var words []string
	var columns []bound
	row := "(" + first
	for i, f := range fields {
		c := &b.Columns[i]
		if len(c.Values) == 0 {
			row += ",NULL"
			continue
		}
		row += ",?"
		switch {
		case f.Type.IsText():
			columns, words = append(columns, bound{c.Values, len(words)}), append(words, c.Words...)
		case f.Type == tables.Number:
			columns = append(columns, bound{c.Values, -1})
		default:
			values, places := slices.Clone(c.Values), map[int64]int64{checked.Null: checked.Null}
			for n, value := range c.Values {
				if n > 0 && value == c.Values[n-1] {
					values[n] = values[n-1]
					continue
				}
				if _, seen := places[value]; !seen {
					places[value], words = int64(len(words)), append(words, c.Text(f.Type, n))
				}
				values[n] = places[value]
			}
			columns = append(columns, bound{values, 0})
		}
	}
	return t.Bulk(statement, row+")", words, b.Len(), func(binder *db.Binder, i int) {
		for _, c := range columns {
			switch value := c.values[i]; {
			case value == checked.Null:
				binder.Null()
			case c.firstWord < 0:
				binder.Int(value)
			default:
				binder.Word(c.firstWord + int(value))
			}
		}
	})
}
