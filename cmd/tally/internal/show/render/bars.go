package render

import (
	"cmp"
	"fmt"
	"math"
)

// bars draws a table's figures, each in its own row and all to one scale.
type bars struct {
	chart     *Chart
	low, high float64
	// Legend names the line and gives its value, if every row has the same.
	Legend string
}

func newBars(chart *Chart, rows [][]Cell) *bars {
	if chart == nil || len(rows) == 0 {
		return nil
	}
	b := &bars{chart: chart}
	isConstant := chart.HasLine
	for _, row := range rows {
		b.include(row[chart.Bars])
		if chart.HasLine {
			b.include(row[chart.Line])
			isConstant = isConstant && row[chart.Line] == rows[0][chart.Line]
		}
	}
	if isConstant {
		b.Legend = chart.LineLabel + ": " + rows[0][chart.Line].WithCommas()
	}
	return b
}

func (b *bars) include(c Cell) {
	if n := c.Float(); !math.IsInf(n, 0) {
		b.low, b.high = min(b.low, n), max(b.high, n)
	}
}

// inLegend reports whether a column would only repeat the legend.
func (b *bars) inLegend(column int) bool {
	return b != nil && b.Legend != "" && column == b.chart.Line && column != b.chart.Bars
}

// at returns a value's place, as a percentage of the width.
func (b *bars) at(value float64) float64 {
	return 100 * (min(max(value, b.low), b.high) - b.low) / cmp.Or(b.high-b.low, 1)
}

// share returns a row's figure as a part of the longest, from -1 to 1.
func (b *bars) share(row []Cell) float64 {
	return min(max(row[b.chart.Bars].Float(), b.low), b.high) / cmp.Or(max(b.high, -b.low), 1)
}

// cell returns the markup of a row's bar.
func (b *bars) cell(row []Cell) string {
	zero, end := b.at(0), b.at(row[b.chart.Bars].Float())
	class := ""
	if end < zero {
		class = ` class="negative"`
	}
	shapes := fmt.Sprintf(`<rect%s x="%.1f%%" width="%.1f%%" height="100%%" rx="2"/>`, class, min(zero, end), math.Abs(end-zero))
	if b.chart.HasLine && row[b.chart.Line].Kind == Number {
		shapes += fmt.Sprintf(`<line x1="%.1f%%" x2="%.1[1]f%%" y1="-50%%" y2="150%%"/>`, b.at(row[b.chart.Line].Float()))
	}
	return `<td class="bar"><svg aria-hidden="true">` + shapes + `</svg></td>`
}
