package dataset

import "slices"

// summed says how a table's rows are summed.
type summed struct {
	// Texts are the fields that a row starts with, and Amount is the number in a log's row.
	Texts  []Text
	Amount struct {
		Name       string
		IsDistance bool
	}
	// Totals are the derived tables that sum the rows.
	Totals []Total
}

// Text is a field of text.
type Text struct {
	Field
	// Lists is set if a row adds its name to the log's catalogue. IsFree marks text that seldom repeats.
	Lists, IsFree bool
}

// Part is something that a total is grouped by.
type Part int

// The parts of a row. The texts are also indexes into Table.Texts.
const (
	FirstText Part = iota
	SecondText
	Date
	// Month is the first seven characters of the date.
	Month
)

// Total is a derived table: its key, then rows, then the sum of the amount.
// A month comes first in a key. Of those that can answer a question, the first listed is used.
type Total struct {
	Table string
	Key   []Part
	// Since is the first format that has the table, if format 5 lacks it.
	Since int
}

// periodsFormat is the format that brought totals by month.
const periodsFormat = 8

func init() {
	for _, t := range All {
		for _, f := range t.Fields[:min(len(t.Fields), 2)] {
			t.Texts = append(t.Texts, Text{f, t == Sales && f.Role == What, f.Type == Free})
		}
		if i := IndexOf(t.Fields, HowMuch); i >= 0 {
			t.Amount.Name, t.Amount.IsDistance = t.Fields[i].Name, t == Diary
		}
	}
	Sales.Totals = []Total{
		{Table: "flavor_totals", Key: []Part{SecondText}},
		{Table: "sales_totals", Key: []Part{FirstText, SecondText}},
		{Table: "tally_flavor_months", Key: []Part{Month, SecondText}, Since: periodsFormat},
		{Table: "sales_days", Key: []Part{Date, SecondText}},
		{Table: "tally_sales_months", Key: []Part{Month, FirstText, SecondText}, Since: periodsFormat},
	}
	Diary.Totals = []Total{
		{Table: "diary_totals", Key: []Part{FirstText, SecondText}},
		{Table: "tally_diary_days", Key: []Part{Date, SecondText}, Since: periodsFormat},
		{Table: "tally_diary_months", Key: []Part{Month, FirstText, SecondText}, Since: periodsFormat},
	}
	Visits.Totals = []Total{
		{Table: "visit_totals", Key: []Part{FirstText}},
		{Table: "tally_visit_days", Key: []Part{Date}, Since: periodsFormat},
		{Table: "tally_visit_months", Key: []Part{Month, FirstText}, Since: periodsFormat},
	}
}

// TotalsIn returns the totals that a format has.
func (t *Table) TotalsIn(format int) []Total {
	return slices.DeleteFunc(slices.Clone(t.Totals), func(total Total) bool { return total.Since > format })
}

// Sums returns the columns that follow a total's key. "known" counts the rows that have an amount.
func (t *Table) Sums() []string {
	if t == Diary {
		return []string{"rows", "known", t.Amount.Name}
	}
	return []string{"rows", t.Amount.Name}
}

// Column returns the column that holds a part.
func (t *Table) Column(part Part) string {
	switch part {
	case Date:
		return date.Name
	case Month:
		return "month"
	}
	return t.Texts[part].Name
}
