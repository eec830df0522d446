package dashboard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/present"
	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// card is a report's result, held in memory to be fitted to the dashboard.
type card struct {
	table *render.Table
	rows  [][]render.Cell
	// before is set if the report was compared, and so ends in a column of changes.
	before dayRange
}

func readCard(r *store.Reader, d store.Definition, report *store.Report, before dayRange) (*card, error) {
	result, err := r.Query(report.Statement)
	if err != nil {
		return nil, err
	}
	c := &card{table: present.Report(d, result, false)}
	for row, err := range c.table.Rows {
		if err != nil {
			return nil, err
		}
		c.rows = append(c.rows, row)
	}
	last := len(c.table.Columns) - 1
	if before.isSet() && c.table.Chart != nil && c.table.Columns[last] == "change" {
		c.before = before
		c.table.Chart.HasChange, c.table.Chart.Change = true, last
		// The earlier figure follows from the other two, and a phone has no room for it.
		c.drop(last - 1)
	}
	return c, nil
}

// drop removes a column, which must not be one that the chart draws.
func (c *card) drop(column int) {
	c.table.Columns = slices.Delete(slices.Clone(c.table.Columns), column, column+1)
	for i, row := range c.rows {
		c.rows[i] = slices.Delete(row, column, column+1)
	}
	for _, drawn := range []*int{&c.table.Chart.Bars, &c.table.Chart.Line, &c.table.Chart.Change} {
		if *drawn > column {
			*drawn--
		}
	}
}

// tidy fits a built-in report for readers who have never seen its columns: largest first, under plain headings.
func (c *card) tidy(r ranking, m measure) {
	t := c.table
	if len(t.Subject) == 2 {
		c.join(t.Subject[0], t.Subject[1])
	}
	for column, name := range slices.Backward(t.Columns) {
		if slices.Contains(r.without, name) || c.isBlank(column) {
			c.drop(column)
		}
	}
	slices.SortStableFunc(c.rows, func(a, b []render.Cell) int {
		return cmp.Compare(b[t.Chart.Bars].Float(), a[t.Chart.Bars].Float())
	})

	headings := map[string]string{"rank": "#", "page_code": "Page", "first": "Pair"}
	t.Columns = slices.Clone(t.Columns)
	for i, name := range t.Columns {
		t.Columns[i] = cmp.Or(headings[name], capital(strings.ReplaceAll(name, "_", " ")))
		if name == r.aside {
			t.Aside = t.Columns[i]
		}
	}
	t.Subject, t.Chart.Caption = nil, ""
	if m.isDistance {
		t.Title += ", " + m.unit
	}
}

// join makes one column of two, such as the words of a pair.
func (c *card) join(first, second int) {
	for _, row := range c.rows {
		row[first].Text += " " + row[second].Text
	}
	c.drop(second)
}

// isBlank reports whether there are rows, and none has a value in a column.
func (c *card) isBlank(column int) bool {
	hasValue := func(row []render.Cell) bool { return row[column].Kind != render.Null }
	return len(c.rows) > 0 && !slices.ContainsFunc(c.rows, hasValue)
}

// capital gives one of tally's own phrases a capital letter.
func capital(phrase string) string { return strings.ToUpper(phrase[:1]) + phrase[1:] }
