package totals

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
)

// Flush adds the sums to the totals and to row_blocks, or with the sign -1 takes
// them away. The tables' triggers remove whatever reaches zero.
func (s *Sums) Flush(t *db.Tx, sign int64) error {
	if err := s.FlushTotals(t, sign); err != nil {
		return err
	}
	_, err := db.BulkEach(t, `
		INSERT INTO row_blocks `+db.Rows+`
		ON CONFLICT DO UPDATE SET
		  rows = rows + excluded.rows,
		  undated = undated + excluded.undated,
		  first_date = coalesce(min(first_date, excluded.first_date), first_date, excluded.first_date),
		  last_date = coalesce(max(last_date, excluded.last_date), last_date, excluded.last_date)`,
		s.blocks, func(row []db.Value, b block) []db.Value {
			return append(row, db.Str(s.log.Name), db.Int(b.number), db.Int(sign*b.rows), db.Int(sign*b.undated), db.StrOrNull(b.first), db.StrOrNull(b.last))
		})
	return err
}

// FlushTotals is Flush without row_blocks.
func (s *Sums) FlushTotals(t *db.Tx, sign int64) error {
	// In a table's own order, each of its pages is written once.
	sorted := slices.Clone(s.order)
	slices.SortFunc(sorted, func(a, b *Term) int { return cmp.Or(cmp.Compare(a.Part, b.Part), strings.Compare(a.Text, b.Text)) })
	f := flusher{tx: t, log: s.log, sign: sign, words: make([]string, len(sorted)), places: make([]int32, len(sorted))}
	for place, term := range sorted {
		f.words[term.id], f.places[term.id] = term.Text, int32(place)
		if term.Part == dataset.Month {
			f.months = append(f.months, term)
		}
	}
	for i, total := range s.totals {
		if err := f.flush(total, &s.tables[i]); err != nil {
			return err
		}
	}
	return nil
}

// flusher writes tables of sums. words and places hold each term's text and its place in sorted order, by id.
type flusher struct {
	tx     *db.Tx
	log    *dataset.Table
	sign   int64
	words  []string
	places []int32
	months []*Term
}

// entry is where a sum is in a sumTable.
type entry struct{ month, number int32 }

// entries returns the sums that have rows, in the order of the table's key. A month is an index into months.
func (f *flusher) entries(table *sumTable, months []*Term) (entries []entry) {
	numbers := make([]int32, len(table.keys))
	for i := range numbers {
		numbers[i] = int32(i)
	}
	slices.SortFunc(numbers, func(i, j int32) int {
		a, b := table.keys[i], table.keys[j]
		return int(cmp.Or(f.places[a[0]]-f.places[b[0]], f.places[a[1]]-f.places[b[1]]))
	})
	for i, month := range months {
		if int(month.number) >= len(table.months) {
			continue
		}
		sums := table.months[month.number]
		for _, number := range numbers {
			if int(number) < len(sums) && sums[number].rows != 0 {
				entries = append(entries, entry{int32(i), number})
			}
		}
	}
	return entries
}

func (f *flusher) flush(total dataset.Total, table *sumTable) error {
	columns := f.log.Sums()
	row := "(?" + strings.Repeat(",?", len(total.Key)+len(columns)-1) + ")"
	for i, column := range columns {
		columns[i] = fmt.Sprintf("%[1]s = %[1]s + excluded.%[1]s", column)
	}
	statement := "INSERT OR FAIL INTO " + total.Table + " " + db.Rows + " ON CONFLICT DO UPDATE SET " + strings.Join(columns, ", ")
	byMonth, months, texts := total.Key[0] == dataset.Month, []*Term{{}}, len(total.Key)
	if byMonth {
		months, texts = f.months, texts-1
	}
	entries := f.entries(table, months)
	_, err := f.tx.Bulk(statement, row, f.words, len(entries), func(b *db.Binder, i int) {
		month, number := months[entries[i].month], entries[i].number
		if byMonth {
			b.Word(int(month.id))
		}
		for _, id := range table.keys[number][:texts] {
			b.Word(int(id))
		}
		sum := table.months[month.number][number]
		b.Int(f.sign * int64(sum.rows))
		if f.log.Amount.IsDistance {
			b.Int(f.sign * int64(sum.known))
		}
		b.Int(f.sign * sum.amount)
	})
	return err
}

// Derived lists this package's tables, for a check.
func Derived() []db.Derived {
	tables := []db.Derived{{
		Table: "row_blocks",
		// A block's span may be wider than its rows, but never narrower.
		Want: `
			SELECT table_name, block, want.rows, want.undated,
			       coalesce(have.first_date <= want.first_date AND have.last_date >= want.last_date, want.first_date IS NULL)
			FROM temp.row_blocks AS want
			LEFT JOIN main.row_blocks AS have USING (table_name, block)`,
		Have: "SELECT table_name, block, rows, undated, 1 FROM main.row_blocks",
	}}
	for _, log := range dataset.All {
		for _, total := range log.Totals {
			tables = append(tables, db.Derived{Table: total.Table})
		}
	}
	return tables
}
