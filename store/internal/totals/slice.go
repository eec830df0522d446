package totals

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
)

// Period is a range of days.
type Period = calendar.Period

func literals(p Period) (since, until string) {
	since, until = p.Bounds()
	return sqltext.Quote(since), sqltext.Quote(until)
}

// Slice is some of a log's rows, summed.
type Slice struct {
	Log *dataset.Table
	// By lists what the sums are grouped by.
	By     []dataset.Part
	Period Period
	// Only holds, for each text, the name of a relation that lists the values to
	// keep, and Without one of values to leave out. Either may be empty.
	Only, Without [2]string
	// From, if set, is a table that Gather made for the same log and period.
	From string
}

// SQL returns a query for the slice, from the smallest table that can answer it.
// Its columns are those of By, rows, known if the amount can be unknown, and the amount.
func (s Slice) SQL() string {
	if s.From != "" {
		s.Period = Period{}
		return s.fromTotal(dataset.Total{Table: s.From, Key: bothTexts, CountsKnown: s.Log.Amount.IsDistance}, "temp.")
	}
	total := s.total()
	for part, relation := range s.Without {
		// To take a few values from a small table is quicker than to sum the rest from a large one.
		all, few := s, s
		all.Without[part], few.Without[part], few.Only[part] = "", "", relation
		if relation != "" && s.Only[part] == "" && all.total().Table != total.Table {
			return s.difference(all.SQL(), few.SQL())
		}
	}
	if total.Table == "" {
		return s.fromRows()
	}
	return s.fromTotal(total, "main.")
}

var bothTexts = []dataset.Part{dataset.FirstText, dataset.SecondText}

// total returns the first total that has every part which the slice needs, or the zero Total.
func (s Slice) total() dataset.Total {
	needed := slices.Clone(s.By)
	for _, part := range bothTexts {
		if s.Only[part]+s.Without[part] != "" {
			needed = append(needed, part)
		}
	}
	if s.Period.IsSet() {
		needed = append(needed, dataset.Date)
	}
	for _, total := range s.Log.Totals {
		if !slices.ContainsFunc(needed, func(p dataset.Part) bool { return !slices.Contains(total.Key, p) }) {
			return total
		}
	}
	return dataset.Total{}
}

func (s Slice) difference(all, few string) string {
	var keys, sums, negated []string
	for _, part := range s.By {
		keys = append(keys, s.Log.Column(part))
	}
	for _, column := range (dataset.Total{CountsKnown: s.Log.Amount.IsDistance}).Sums(s.Log) {
		sums, negated = append(sums, fmt.Sprintf("sum(%[1]s) AS %[1]s", column)), append(negated, "-"+column)
	}
	sql := fmt.Sprintf("SELECT %s\nFROM (\n%s\nUNION ALL\nSELECT %s FROM (\n%s\n))",
		strings.Join(slices.Concat(keys, sums), ", "), all, strings.Join(slices.Concat(keys, negated), ", "), few)
	if keys != nil {
		sql += "\nGROUP BY " + strings.Join(keys, ", ")
	}
	return sql + "\nHAVING sum(rows) > 0"
}

// Gather readies a log's period to be sliced by one name after another. It
// returns a temporary table for Slice.From, or "" if the totals will do.
func Gather(t *db.Tx, log *dataset.Table, period Period, by dataset.Part) (string, error) {
	if !period.IsSet() {
		return "", nil
	}
	since, until := period.Bounds()
	name := strings.ReplaceAll(fmt.Sprintf("tally_%s_%s_%s", log.Name, since, until), "-", "")
	if made, err := db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM temp.sqlite_schema WHERE name = ?)", name); made || err != nil {
		return name, err
	}
	return name, t.Scratch(func() error {
		return t.Script([]string{
			"CREATE TEMP TABLE " + name + " AS " + Slice{Log: log, By: bothTexts, Period: period}.SQL(),
			fmt.Sprintf("CREATE INDEX temp.%[1]s_by_name ON %[1]s (%s)", name, log.Column(by)),
		})
	})
}

func (s Slice) fromTotal(total dataset.Total, schema string) string {
	columns := total.Sums(s.Log)
	grouped := len(s.By) < len(total.Key)
	for i, column := range columns {
		if grouped {
			columns[i] = fmt.Sprintf("sum(%[1]s) AS %[1]s", column)
		}
	}
	return s.query("", columns, schema+total.Table, nil, grouped)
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
		since, until := literals(s.Period)
		conditions = append(conditions, "date BETWEEN "+since+" AND "+until)
	}
	for _, part := range bothTexts {
		if s.Only[part] != "" {
			conditions = append(conditions, prefix+s.Log.Column(part)+" IN "+s.Only[part])
		}
		if s.Without[part] != "" {
			conditions = append(conditions, prefix+s.Log.Column(part)+" NOT IN "+s.Without[part])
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
	since, until := literals(period)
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
