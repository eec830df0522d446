package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// mostBars keeps a chart readable. The table beside it has every row.
const mostBars = 12

// figure is a bar chart. Its positions are percentages of its width.
type figure struct {
	Caption      string
	Bars         []figureBar
	Line, Legend string
}

type figureBar struct {
	Label, Value, X, Width string
	Negative               bool
}

func newFigure(t *Table, rows [][]Cell) *figure {
	if t.Chart == nil || len(rows) == 0 {
		return nil
	}
	c, f := t.Chart, &figure{Caption: t.Chart.Caption}
	rows = slices.Clone(rows)
	slices.SortStableFunc(rows, func(a, b []Cell) int { return cmp.Compare(b[c.Bars].number(), a[c.Bars].number()) })
	if len(rows) > mostBars {
		f.Caption += fmt.Sprintf(" (%d highest of %s)", mostBars, grouped(Cell{Number, strconv.Itoa(len(rows))}))
		rows = rows[:mostBars]
	}
	low, high := min(rows[len(rows)-1][c.Bars].number(), 0), max(rows[0][c.Bars].number(), 0)
	percent := func(length float64) string { return fmt.Sprintf("%.2f%%", 100*length/cmp.Or(high-low, 1)) }
	for _, row := range rows {
		value := row[c.Bars].number()
		f.Bars = append(f.Bars, figureBar{
			Label: strings.Join(t.subject(row), " "), Value: grouped(row[c.Bars]),
			X: percent(min(value, 0) - low), Width: percent(math.Abs(value)), Negative: value < 0,
		})
	}
	if c.HasLine {
		f.Line, f.Legend = percent(rows[0][c.Line].number()-low), c.LineLabel+": "+grouped(rows[0][c.Line])
	}
	return f
}
