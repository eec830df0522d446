package dashboard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// usualRows is how many rows of a ranking the page shows unless --top is given. It is what a phone's screen holds.
const usualRows = 10

// card is one box of the page: a report's result, held in memory so that it can be fitted to the box.
type card struct {
	report  store.Definition
	notes   []string
	columns []string
	rows    [][]show.Cell
}

// cell returns a row's cell in the column of a name, which the card must have.
func (c *card) cell(row []show.Cell, column string) *show.Cell {
	return &row[slices.Index(c.columns, column)]
}

// drop removes the column of a name, if the card has it.
func (c *card) drop(column string) {
	if i := slices.Index(c.columns, column); i >= 0 {
		c.dropAt(i)
	}
}

// rename gives a column another heading.
func (c *card) rename(column, name string) {
	c.columns[slices.Index(c.columns, column)] = name
	c.report.Subject = slices.Clone(c.report.Subject)
	if i := slices.Index(c.report.Subject, column); i >= 0 {
		c.report.Subject[i] = name
	}
}

func (c *card) dropAt(column int) {
	c.columns = slices.Delete(c.columns, column, column+1)
	for i, row := range c.rows {
		c.rows[i] = slices.Delete(row, column, column+1)
	}
}

// mergeComparison makes one column of the two that a comparison adds at the end: the earlier figure and the change.
// The earlier figure follows from the others, and a phone has no room for it.
func (c *card) mergeComparison() {
	before := len(c.columns) - 2
	change := len(c.columns) - 1
	for _, row := range c.rows {
		row[change] = changeCell(row[change], row[before])
	}
	c.dropAt(before)
}

// changeCell returns a change in per cent or, where that has no meaning, as an amount.
func changeCell(change, before show.Cell) show.Cell {
	amount := strings.TrimPrefix(change.WithCommas(), "-")
	size := cmp.Or(percent(change.Float(), before.Float()), amount)
	switch {
	case change.Kind == show.Null:
		return change
	case change.Float() > 0 && before.Float() == 0:
		return show.Cell{Kind: show.Number, Text: "new", Annotation: &show.Annotation{Class: "up"}}
	case change.Float() > 0:
		return show.Cell{Kind: show.Number, Text: "+" + size, Annotation: &show.Annotation{Class: "up"}}
	case change.Float() < 0:
		return show.Cell{Kind: show.Number, Text: "−" + size, Annotation: &show.Annotation{Class: "down"}}
	}
	return show.Cell{Kind: show.Number, Text: "0%"}
}

// table lays a card out. top is a selection's, and the rows beyond it are folded away.
func (c *card) table(top int) *show.Table {
	t := show.Layout(c.report, c.columns, false)
	t.Rows = show.Rows(c.rows)
	t.Notes = c.notes
	showsAllRows := top < 0
	if !showsAllRows {
		t.FoldAfter = cmp.Or(top, usualRows)
	}
	return t
}
