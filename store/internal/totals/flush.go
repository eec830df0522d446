package totals

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
)

// Flush adds the sums to the tables, or with the sign -1 takes them away, and
// uses them up. The tables' triggers remove whatever reaches zero.
func (s *Sums) Flush(t *db.Tx, sign int64) error {
	// In a table's own order, each of its pages is written once.
	sorted, places := slices.Clone(s.order), make([]int32, len(s.order))
	slices.SortFunc(sorted, func(a, b *Term) int { return cmp.Or(cmp.Compare(a.Part, b.Part), strings.Compare(a.Text, b.Text)) })
	for place, term := range sorted {
		places[term.id] = int32(place)
	}
	for i, total := range s.log.Totals {
		if err := s.flushTotal(t, total, s.totals[i], places, sign); err != nil {
			return err
		}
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

func (s *Sums) flushTotal(t *db.Tx, total dataset.Total, table sumTable, places []int32, sign int64) error {
	columns := total.Sums(s.log)
	for i, column := range columns {
		columns[i] = fmt.Sprintf("%[1]s = %[1]s + excluded.%[1]s", column)
	}
	statement := "INSERT OR FAIL INTO " + total.Table + " " + db.Rows + " ON CONFLICT DO UPDATE SET " + strings.Join(columns, ", ")
	sums := slices.DeleteFunc(table.slots, func(s sum) bool { return s.rows == 0 })
	slices.SortFunc(sums, func(a, b sum) int {
		return int(cmp.Or(places[a.key[0]]-places[b.key[0]], places[a.key[1]]-places[b.key[1]]))
	})
	_, err := db.BulkEach(t, statement, sums, func(row []db.Value, sum sum) []db.Value {
		for _, id := range sum.key[:len(total.Key)] {
			row = append(row, db.Str(s.order[id].Text))
		}
		row = append(row, db.Int(sign*sum.rows))
		if total.CountsKnown {
			row = append(row, db.Int(sign*sum.known))
		}
		return append(row, db.Int(sign*sum.amount))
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
