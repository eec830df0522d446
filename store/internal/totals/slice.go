package totals

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/sqltext"
)

// Slice is some of a log's rows, summed.
type Slice struct {
	Log *dataset.Table
	// Format is the database's, which decides what totals there are.
	Format int
	// By lists what the sums are grouped by.
	By     []dataset.Part
	Period calendar.Period
	// Only holds, for each text, the name of a relation that lists the values to
	// keep, and Without one of values to leave out. Either may be empty.
	Only, Without [2]string
	// From, if set, is a table that Gather made for the same log and period.
	From string
	// NoRows leaves out the column rows, which saves a tenth of the summing.
	NoRows bool
}

// SQL returns a query for the slice, from the smallest table that can answer it.
// Its columns are those of By, rows, known if the amount can be unknown, and the amount.
func (s Slice) SQL() string {
	if s.From != "" {
		s.Period = calendar.Period{}
		return s.fromTotal(dataset.Total{Table: s.From, Key: bothTexts}, "temp.")
	}
	total := s.total()
	if rounded, ok := s.rounded(total); ok {
		return s.balance(s.during(append(rounded.More, rounded.Months)), s.during(rounded.Less))
	}
	for part, relation := range s.Without {
		// To take a few values from a small table is quicker than to sum the rest from a large one.
		all, few := s, s
		all.Without[part], few.Without[part], few.Only[part] = "", "", relation
		if relation != "" && s.Only[part] == "" && all.total().Table != total.Table {
			return s.balance([]Slice{all}, []Slice{few})
		}
	}
	if total.Table == "" {
		return s.fromRows()
	}
	return s.fromTotal(total, "main.")
}

// sums returns the columns after those of By.
func (s Slice) sums() []string {
	return slices.DeleteFunc(s.Log.Sums(), func(column string) bool { return s.NoRows && column == "rows" })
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
	if !s.Period.IsMonths() {
		needed = append(needed, dataset.Date)
	} else if s.Period.IsSet() {
		needed = append(needed, dataset.Month)
	}
	for _, total := range s.Log.TotalsIn(s.Format) {
		lacks := func(p dataset.Part) bool {
			return !slices.Contains(total.Key, p) && (p != dataset.Month || total.Key[0] != dataset.Date)
		}
		if !slices.ContainsFunc(needed, lacks) {
			return total
		}
	}
	return dataset.Total{}
}

// rounded returns the period as whole months and ragged ends, if that is quicker than its own total.
func (s Slice) rounded(own dataset.Total) (r calendar.Rounded, ok bool) {
	if s.Period.IsMonths() || own.Table != "" {
		return r, false
	}
	r, ok = s.Period.Round()
	s.Period = r.Months
	return r, ok && s.HasTotal()
}

func (s Slice) during(periods []calendar.Period) (list []Slice) {
	for _, s.Period = range periods {
		list = append(list, s)
	}
	return list
}

// balance returns a query for the sum of some slices, less that of others.
func (s Slice) balance(more, less []Slice) string {
	var keys, sums, negated, selects []string
	for _, part := range s.By {
		keys = append(keys, s.Log.Column(part))
	}
	for _, column := range s.sums() {
		sums = append(sums, fmt.Sprintf("sum(%[1]s) AS %[1]s", column))
	}
	for _, column := range s.Log.Sums() {
		negated = append(negated, "-"+column)
	}
	for _, slice := range more {
		slice.NoRows = false
		selects = append(selects, slice.SQL())
	}
	for _, slice := range less {
		slice.NoRows = false
		selects = append(selects, fmt.Sprintf("SELECT %s FROM (\n%s\n)", strings.Join(slices.Concat(keys, negated), ", "), slice.SQL()))
	}
	sql := fmt.Sprintf("SELECT %s\nFROM (\n%s\n)", strings.Join(slices.Concat(keys, sums), ", "), strings.Join(selects, "\nUNION ALL\n"))
	if keys != nil {
		sql += "\nGROUP BY " + strings.Join(keys, ", ")
	}
	return sql + "\nHAVING sum(rows) > 0"
}

// HasTotal reports whether one total holds the slice, so that no row is read.
func (s Slice) HasTotal() bool { return s.total().Table != "" }

// IsInOrder reports whether the slice is a stretch of one total that is sorted by the first text.
func (s Slice) IsInOrder() bool {
	key := s.total().Key
	since, until := s.Period.Bounds()
	if len(key) > 0 && key[0] == dataset.Month && monthOf(since) == monthOf(until) {
		key = key[1:]
	}
	return s.From == "" && len(key) > 0 && key[0] == dataset.FirstText
}

func (s Slice) fromTotal(total dataset.Total, schema string) string {
	source := source{from: schema + total.Table, sums: s.sums(), hasDates: total.Key[0] == dataset.Date}
	width := len(total.Key)
	since, until := s.Period.Bounds()
	first, last := sqltext.Quote(monthOf(since)), sqltext.Quote(monthOf(until))
	switch {
	case total.Key[0] == dataset.Month && first == last:
		source.conditions = []string{"month = " + first}
		if !slices.Contains(s.By, dataset.Month) {
			width--
		}
	case total.Key[0] == dataset.Month && s.Only[total.Key[1]] != "":
		source.conditions = []string{fmt.Sprintf(eachMonth, source.from, first, last)}
	case total.Key[0] == dataset.Month:
		source.conditions = []string{"month BETWEEN " + first + " AND " + last}
	case s.Period.IsSet():
		source.conditions = []string{"date BETWEEN " + sqltext.Quote(since) + " AND " + sqltext.Quote(until)}
	}
	source.grouped = len(s.By) < width || source.hasDates && slices.Contains(s.By, dataset.Month)
	for i, column := range source.sums {
		if source.grouped {
			source.sums[i] = fmt.Sprintf("sum(%[1]s) AS %[1]s", column)
		}
	}
	return s.query(source)
}

// eachMonth lists the months of a range, so that SQLite seeks the chosen names in each and does not read them all.
const eachMonth = `month IN (
  WITH RECURSIVE tally_months (held) AS (
    SELECT min(month) FROM %[1]s WHERE month >= %[2]s
    UNION ALL
    SELECT (SELECT min(month) FROM %[1]s WHERE month > held) FROM tally_months WHERE held < %[3]s
  )
  SELECT held FROM tally_months WHERE held <= %[3]s
)`

func monthOf(date string) string { return date[:min(len(date), len("2006-01"))] }

func (s Slice) fromRows() string {
	amount := "log." + s.Log.Amount.Name
	var sums []string
	if !s.NoRows {
		sums = append(sums, "count(*) AS rows")
	}
	if s.Log.Amount.IsDistance {
		sums = append(sums, "count("+amount+") AS known")
	}
	sums = append(sums, "coalesce(sum("+amount+"), 0) AS "+s.Log.Amount.Name)
	from, condition := Rows(s.Log, s.Period)
	return s.query(source{from: from, prefix: "log.", sums: sums, conditions: []string{condition}, grouped: true, hasDates: true})
}

// source is the rows or a total, as a query reads them.
type source struct {
	// prefix goes on the log's own columns, since a user may have added one of any name.
	from, prefix      string
	sums, conditions  []string
	grouped, hasDates bool
}

func (s Slice) query(of source) string {
	var keys, named []string
	var conditions []string
	prefix := of.prefix
	for _, part := range s.By {
		key, name := prefix+s.Log.Column(part), ""
		if part == dataset.Month && of.hasDates {
			key, name = "substr("+prefix+"date, 1, 7)", " AS month"
		}
		keys, named = append(keys, key), append(named, key+name)
	}
	for _, part := range bothTexts {
		if s.Only[part] != "" {
			conditions = append(conditions, prefix+s.Log.Column(part)+" IN "+s.Only[part])
		}
		if s.Without[part] != "" {
			conditions = append(conditions, prefix+s.Log.Column(part)+" NOT IN "+s.Without[part])
		}
	}
	// SQLite tests in this order, and a name rules out more rows than a date, once the blocks are chosen.
	conditions = append(conditions, of.conditions...)
	sql := "SELECT " + strings.Join(slices.Concat(named, of.sums), ", ") + "\nFROM " + of.from
	if conditions != nil {
		sql += "\nWHERE " + strings.Join(conditions, " AND ")
	}
	switch {
	case !of.grouped:
		return sql
	case keys == nil:
		return sql + "\nHAVING count(*) > 0"
	}
	return sql + "\nGROUP BY " + strings.Join(keys, ", ")
}
