package render

import (
	"iter"
	"strconv"
)

// Kind is what a Cell holds.
type Kind int

// The kinds of cell.
const (
	Null Kind = iota
	Number
	Text
)

// Cell is one value. A Number's text is valid in JSON.
type Cell struct {
	Kind Kind
	Text string
	// Mark is nil but for some cells of the dashboard.
	Mark *Mark
}

// Mark is what a page shows with a cell's text.
type Mark struct {
	Aside, Warning string
	// Class is "up" or "down" for a change.
	Class string
}

// TextCell returns a Text, or a Null if the text is empty.
func TextCell(text string) Cell {
	if text == "" {
		return Cell{}
	}
	return Cell{Kind: Text, Text: text}
}

// IntCell returns a Number.
func IntCell(n int64) Cell { return Cell{Kind: Number, Text: strconv.FormatInt(n, 10)} }

// Float returns the value of a Number, and 0 for any other cell.
func (c Cell) Float() float64 {
	if c.Kind != Number {
		return 0
	}
	n, _ := strconv.ParseFloat(c.Text, 64)
	return n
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

// List returns a table with a row for each of some items.
func List[T any](items []T, columns []string, row func(T) []Cell) *Table {
	rows := make([][]Cell, len(items))
	for i, item := range items {
		rows[i] = row(item)
	}
	return &Table{Columns: columns, Rows: Rows(rows)}
}

// textRow returns a row of Text cells.
func textRow(texts ...string) []Cell {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i] = Cell{Kind: Text, Text: text}
	}
	return cells
}
