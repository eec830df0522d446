package show

import (
	"cmp"
	"iter"
)

// Table is some rows, and how to show them.
type Table struct {
	// Title and Notes explain the table, in the formats meant for people.
	Title string
	Notes []string
	// Empty is what those formats say when there are no rows.
	Empty string

	Columns []string
	Rows    iter.Seq2[[]Cell, error]

	// Subject lists the columns that say what a row is about, which are all that the format "answer" prints.
	// Nil means every column.
	Subject []int
	// OneLine puts the whole answer on one line.
	OneLine bool
	// Chart is nil for a table that has none.
	Chart *Chart
	// Pivot is nil unless the table has a column for each group.
	Pivot *Pivot
	// FoldAfter, unless it is 0, is how many rows a page shows until the rest are asked for.
	FoldAfter int
}

// Chart says which columns to draw.
type Chart struct {
	Caption string
	// BarColumn gives the length of each row's bar.
	BarColumn int
	// LineColumn, if HasLine is set, holds a value to compare the bars with.
	HasLine    bool
	LineColumn int
	LineLabel  string
}

// List returns a table with a row for each of some items.
func List[T any](items []T, columns []string, rowOf func(T) []Cell) *Table {
	rows := make([][]Cell, len(items))
	for i, item := range items {
		rows[i] = rowOf(item)
	}
	return &Table{Columns: columns, Rows: Rows(rows)}
}

// Rows returns rows that are in memory, as a Table takes them.
func Rows(rows [][]Cell) iter.Seq2[[]Cell, error] {
	return func(yield func([]Cell, error) bool) {
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
	}
}

// heading returns the title of a page or sheet, which must have one.
func (t *Table) heading() string { return cmp.Or(t.Title, "Query result") }

// subjectOf returns the texts that say what a row is about.
func (t *Table) subjectOf(row []Cell) []string {
	var texts []string
	if t.Subject == nil {
		for _, c := range row {
			texts = append(texts, c.Text)
		}
		return texts
	}
	for _, column := range t.Subject {
		texts = append(texts, row[column].Text)
	}
	return texts
}
