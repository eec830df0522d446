package render

import (
	"cmp"
	"iter"
	"slices"
)

// Table is a result, and how to present it.
type Table struct {
	// Title and Notes explain the table, in the formats meant for people.
	Title string
	Notes []string
	// Empty is what those formats say when there are no rows.
	Empty string

	Columns []string
	Rows    iter.Seq2[[]Cell, error]

	// Subject lists the columns that say what a row is about. They are its
	// answer, and its label in a chart. Nil means every column.
	Subject []int
	// OneLine puts the whole answer on one line.
	OneLine bool
	// Chart is nil for a table that has none.
	Chart *Chart
	// Fold, unless it is 0, is how many rows a page shows until the rest are asked for.
	Fold int
}

// Chart says which columns to draw.
type Chart struct {
	Caption string
	// Bars is the column that gives each row's length.
	Bars int
	// Line, if HasLine is set, is a column that holds one value to compare the bars with.
	HasLine   bool
	Line      int
	LineLabel string
}

// heading returns the title of a page or sheet, which must have one.
func (t *Table) heading() string { return cmp.Or(t.Title, "Query result") }

// subject returns the texts that say what a row is about.
func (t *Table) subject(row []Cell) (texts []string) {
	if t.Subject == nil {
		for _, c := range row {
			texts = append(texts, c.Text)
		}
	}
	for _, column := range t.Subject {
		texts = append(texts, row[column].Text)
	}
	return texts
}

// layoutRows returns how many rows are seen before any is written. All the bars of a chart should fit its scale.
func (t *Table) layoutRows() int {
	if t.Chart != nil {
		return 100_000
	}
	return 1000
}

// numeric reports, for each column, whether the rows hold a number there and no text.
func numeric(rows [][]Cell, columns int) []bool {
	is := make([]bool, columns)
	for column := range is {
		holds := func(kind Kind) bool {
			return slices.ContainsFunc(rows, func(row []Cell) bool { return row[column].Kind == kind })
		}
		is[column] = holds(Number) && !holds(Text)
	}
	return is
}
