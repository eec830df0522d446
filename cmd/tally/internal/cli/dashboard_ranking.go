package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// rankingCard is a report's result, held in memory to be fitted to the dashboard.
type rankingCard struct {
	table *render.Table
	rows  [][]render.Cell
	// before is set if the report was compared, and so ends in a column of changes.
	before dayRange
}

func readCard(r *store.Reader, d store.Definition, report *store.Report, before dayRange) (*rankingCard, error) {
	result, err := r.Query(report.Statement)
	if err != nil {
		return nil, err
	}
	c := &rankingCard{table: present(d, store.Selection{}, result)}
	for row, err := range c.table.Rows {
		if err != nil {
			return nil, err
		}
		c.rows = append(c.rows, row)
	}
	last := len(c.table.Columns) - 1
	if before.isSet() && c.table.Chart != nil && c.table.Columns[last] == "change" {
		c.before, c.table.Chart.HasChange, c.table.Chart.Change = before, true, last
		// The earlier figure follows from the other two, and a phone has no room for it.
		c.drop(last - 1)
	}
	return c, nil
}

// drop removes a column that is not drawn.
func (c *rankingCard) drop(column int) {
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
func (c *rankingCard) tidy(ranking dashboardRanking, m measure) {
	t, without := c.table, ranking.without
	if len(t.Subject) == 2 {
		for _, row := range c.rows {
			row[t.Subject[0]].Text += " " + row[t.Subject[1]].Text
		}
		without = append(slices.Clone(without), t.Columns[t.Subject[1]])
	}
	for column, name := range slices.Backward(t.Columns) {
		filled := slices.ContainsFunc(c.rows, func(row []render.Cell) bool { return row[column].Kind != render.Null })
		if slices.Contains(without, name) || !filled && len(c.rows) > 0 {
			c.drop(column)
		}
	}
	figure := func(row []render.Cell) float64 {
		n, _ := strconv.ParseFloat(row[t.Chart.Bars].Text, 64)
		return n
	}
	slices.SortStableFunc(c.rows, func(a, b []render.Cell) int { return cmp.Compare(figure(b), figure(a)) })

	headings := map[string]string{"rank": "#", "page_code": "Page", "first": "Pair"}
	t.Columns = slices.Clone(t.Columns)
	for i, name := range t.Columns {
		t.Columns[i] = cmp.Or(headings[name], capital(strings.ReplaceAll(name, "_", " ")))
		if name == ranking.aside {
			t.Aside = t.Columns[i]
		}
	}
	t.Subject, t.Chart.Caption = nil, ""
	if m.isDistance {
		t.Title += ", " + m.unit
	}
}

// capital gives one of tally's own phrases a capital letter.
func capital(phrase string) string { return strings.ToUpper(phrase[:1]) + phrase[1:] }
