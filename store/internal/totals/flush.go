package totals

import (
	"cmp"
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
	for _, total := range s.totals {
		if err := f.flush(total, s.tableOf(total)); err != nil {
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
	// rows is room for write.
	rows []keyedSum
}

type keyedSum struct {
	key key
	sum sum
}

func (f *flusher) flush(total dataset.Total, table *sumTable) error {
	table.settle()
	order := make([]int32, len(table.keys))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(i, j int32) int {
		a, b := table.keys[i], table.keys[j]
		return int(cmp.Or(f.places[a[0]]-f.places[b[0]], f.places[a[1]]-f.places[b[1]]))
	})
	if total.Key[0] != dataset.Month {
		return f.write(total, nil, table.keys, table.whole(), order)
	}
	for _, month := range f.months {
		if int(month.number) >= len(table.months) {
			continue
		}
		if err := f.write(total, month, table.keys, table.months[month.number], order); err != nil {
			return err
		}
	}
	return nil
}

// write stores, in some order, those sums that have rows. month is nil unless the total is by month.
func (f *flusher) write(total dataset.Total, month *Term, keys []key, sums []sum, order []int32) error {
	texts := len(total.Key)
	row := "(?" + strings.Repeat(",?", texts+len(f.log.Sums())-1) + ")"
	statement := "INSERT OR FAIL INTO " + total.Table + " " + db.Rows + " " + addOnConflict(f.log.Sums())
	if month != nil {
		texts--
	}
	// Picking them out in a loop of its own is several times quicker than between calls to SQLite.
	rows := f.rows[:0]
	for _, n := range order {
		if int(n) < len(sums) && sums[n].rows != 0 {
			rows = append(rows, keyedSum{keys[n], sums[n]})
		}
	}
	f.rows = rows
	_, err := f.tx.Bulk(statement, row, f.words, len(rows), func(b *db.Binder, i int) {
		if month != nil {
			b.Word(int(month.id))
		}
		for _, id := range rows[i].key[:texts] {
			b.Word(int(id))
		}
		sum := rows[i].sum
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
