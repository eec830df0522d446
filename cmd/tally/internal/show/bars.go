package show

import (
	"fmt"
	"math"
)

// bars draws a table's figures, each in its own row and all to one scale.
type bars struct {
	chart *Chart
	// low and high are the ends of the scale, which always includes 0.
	low, high float64
	// legend names the line and gives its value, if every row has the same. Otherwise it is empty.
	legend string
}

// newBars returns nil if there is no chart, or no row to scale it by.
func newBars(chart *Chart, rows [][]Cell) *bars {
	if chart == nil || len(rows) == 0 {
		return nil
	}
	b := &bars{chart: chart}
	b.widenScale(rows, chart.BarColumn)
	if !chart.HasLine {
		return b
	}
	b.widenScale(rows, chart.LineColumn)
	if isConstant(rows, chart.LineColumn) {
		b.legend = chart.LineLabel + ": " + rows[0][chart.LineColumn].WithCommas()
	}
	return b
}

func isConstant(rows [][]Cell, column int) bool {
	for _, row := range rows {
		if row[column] != rows[0][column] {
			return false
		}
	}
	return true
}

// widenScale makes room for each finite value of a column.
func (b *bars) widenScale(rows [][]Cell, column int) {
	for _, row := range rows {
		value := row[column].Float()
		if !math.IsInf(value, 0) {
			b.low = min(b.low, value)
			b.high = max(b.high, value)
		}
	}
}

// repeatsLegend reports whether a column would only say what the legend does.
func (b *bars) repeatsLegend(column int) bool {
	return b.legend != "" && column == b.chart.LineColumn && column != b.chart.BarColumn
}

// clamp returns the value on the scale that is nearest to a value.
func (b *bars) clamp(value float64) float64 { return min(max(value, b.low), b.high) }

// percentOfWidth returns a value's place on the scale.
func (b *bars) percentOfWidth(value float64) float64 {
	width := b.high - b.low
	if width == 0 {
		width = 1
	}
	return 100 * (b.clamp(value) - b.low) / width
}

// shareOfLongest returns a row's figure as a part of the longest bar, from -1 to 1.
func (b *bars) shareOfLongest(row []Cell) float64 {
	longest := max(b.high, -b.low)
	if longest == 0 {
		return 0
	}
	return b.clamp(row[b.chart.BarColumn].Float()) / longest
}

// markup returns the cell of a page that holds a row's bar.
func (b *bars) markup(row []Cell) string {
	zero := b.percentOfWidth(0)
	end := b.percentOfWidth(row[b.chart.BarColumn].Float())
	class := ""
	if end < zero {
		class = ` class="negative"`
	}
	shapes := fmt.Sprintf(`<rect%s x="%.1f%%" width="%.1f%%" height="100%%" rx="2"/>`,
		class, min(zero, end), math.Abs(end-zero))
	if b.chart.HasLine && row[b.chart.LineColumn].Kind == Number {
		x := b.percentOfWidth(row[b.chart.LineColumn].Float())
		shapes += fmt.Sprintf(`<line x1="%.1f%%" x2="%.1f%%" y1="-50%%" y2="150%%"/>`, x, x)
	}
	return `<td class="bar"><svg aria-hidden="true">` + shapes + `</svg></td>`
}
