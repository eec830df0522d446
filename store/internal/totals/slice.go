package totals

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
)

// Period is a range of days, as YYYY-MM-DD. Either end may be empty.
type Period struct{ Since, Until string }

// IsSet reports whether the period leaves anything out.
func (p Period) IsSet() bool { return p != Period{} }

// Bounds returns the first and last day, with a far date for an open end.
func (p Period) Bounds() (since, until string) {
	return cmp.Or(p.Since, "0000-01-01"), cmp.Or(p.Until, "9999-12-31")
}

func (p Period) literals() (since, until string) {
	since, until = p.Bounds()
	return sqltext.Quote(since), sqltext.Quote(until)
}

// Slice is some of a log's rows, summed.
type Slice struct {
	Log *dataset.Table
	// By lists what the sums are grouped by.
	By     []dataset.Part
	Period Period
	// Only holds, for each text, the name of a relation that lists the values to keep. Empty keeps all.
	Only [2]string
}

// SQL returns a query for the slice, from the smallest table that can answer it.
// Its columns are those of By, rows, known if the amount can be unknown, and the amount.
func (s Slice) SQL() string {
	needed := slices.Clone(s.By)
	for part, relation := range s.Only {
		if relation != "" {
			needed = append(needed, dataset.Part(part))
		}
	}
	if s.Period.IsSet() {
		needed = append(needed, dataset.Date)
	}
	for _, total := range s.Log.Totals {
		if !slices.ContainsFunc(needed, func(p dataset.Part) bool { return !slices.Contains(total.Key, p) }) {
			return s.fromTotal(total)
		}
	}
	return s.fromRows()
}

func (s Slice) fromTotal(total dataset.Total) string {
	columns := total.Sums(s.Log)
	grouped := len(s.By) < len(total.Key)
	for i, column := range columns {
		if grouped {
			columns[i] = fmt.Sprintf("sum(%[1]s) AS %[1]s", column)
		}
	}
	return s.query("", columns, "main."+total.Table, nil, grouped)
}

func (s Slice) fromRows() string {
	amount := "log." + s.Log.Amount.Name
	sums := []string{"count(*) AS rows"}
	if s.Log.Amount.IsDistance {
		sums = append(sums, "count("+amount+") AS known")
	}
	sums = append(sums, "coalesce(sum("+amount+"), 0) AS "+s.Log.Amount.Name)
	from, condition := Rows(s.Log, s.Period)
	return s.query("log.", sums, from, []string{condition}, true)
}

// query puts a prefix on the log's own columns, since a user may have added one of any name.
func (s Slice) query(prefix string, sums []string, from string, conditions []string, grouped bool) string {
	var keys []string
	for _, part := range s.By {
		keys = append(keys, prefix+s.Log.Column(part))
	}
	if s.Period.IsSet() && prefix == "" {
		since, until := s.Period.literals()
		conditions = append(conditions, "date BETWEEN "+since+" AND "+until)
	}
	for part, relation := range s.Only {
		if relation != "" {
			conditions = append(conditions, prefix+s.Log.Column(dataset.Part(part))+" IN "+relation)
		}
	}
	sql := "SELECT " + strings.Join(slices.Concat(keys, sums), ", ") + "\nFROM " + from
	if conditions != nil {
		sql += "\nWHERE " + strings.Join(conditions, " AND ")
	}
	switch {
	case !grouped:
		return sql
	case keys == nil:
		return sql + "\nHAVING count(*) > 0"
	}
	return sql + "\nGROUP BY " + strings.Join(keys, ", ")
}

// Rows returns a FROM clause and a condition that give a log's dated rows in a
// period, under the name log. They read only the blocks of ids that touch it.
func Rows(log *dataset.Table, period Period) (from, condition string) {
	since, until := period.literals()
	from = fmt.Sprintf("main.row_blocks AS blocks\nCROSS JOIN main.%s AS log ON log.id BETWEEN blocks.block << %[2]d AND (blocks.block + 1 << %[2]d) - 1", log.Name, blockBits)
	condition = fmt.Sprintf("blocks.table_name = '%s' AND blocks.first_date <= %[3]s AND blocks.last_date >= %[2]s\n  AND log.date BETWEEN %[2]s AND %[3]s", log.Name, since, until)
	return from, condition
}

// Count is the size of a log.
type Count struct{ Rows, Undated int64 }

// CountRows counts a log's rows without reading them.
func CountRows(t *db.Tx, log *dataset.Table) (Count, error) {
	return db.One[Count](t, "SELECT coalesce(sum(rows), 0) AS rows, coalesce(sum(undated), 0) AS undated FROM row_blocks WHERE table_name = ?", log.Name)
}

// Within returns a condition that narrows Rows to the blocks which hold a range of ids.
func Within(first, last int64) string {
	return fmt.Sprintf("blocks.block BETWEEN %d AND %d", first>>blockBits, last>>blockBits)
}
