package dashboard

import (
	"fmt"
	"math"
)

// Each step of a trend has an equal slot of the plot's width, and its column stands in the middle of that.
const (
	// columnShare is how much of its slot a column fills. The rest parts it from the next.
	columnShare = 0.78
	// widestColumn, in per cent of the plot, keeps a trend of a few steps from looking like blocks.
	widestColumn = 10
	// lowestColumn, in per cent of the plot, leaves a sliver of a true zero, so that it shows as data.
	lowestColumn = 1
)

// plot is a trend laid out. Its places are percentages, so that it fits any width and its text keeps its size.
type plot struct {
	Title   string
	Columns []plotColumn
	// Levels go up the side, and Dates along the foot.
	Levels, Dates []axisLabel
	// WidestLevel is the longest text of a level, which the axis makes room for.
	WidestLevel string
	// HasGap and HasPartial say what the key must explain.
	HasGap, HasPartial bool
	// Earlier names the period that stands behind the columns, if one does.
	Earlier string
}

type plotColumn struct{ Class, X, Y, Width, Height, Tip string }

// place words a percentage of the plot's width or height for SVG.
func place(percentage float64) string { return fmt.Sprintf("%.2f%%", percentage) }

// newPlot lays out some points. If isWhole is set, its levels have no fractions.
func newPlot(title string, points []point, isWhole bool) *plot {
	s := newScale(points, isWhole)
	p := &plot{Title: title, Levels: s.labels(), Dates: dateLabels(points)}
	for _, level := range p.Levels {
		if len(level.Text) > len(p.WidestLevel) {
			p.WidestLevel = level.Text
		}
	}
	slot := 100 / float64(len(points))
	for i, point := range points {
		left := float64(i) * slot
		if point.earlierTip != "" {
			p.Columns = append(p.Columns, earlierColumn(point, left, slot, s))
		}
		if point.daysWithData == 0 {
			p.HasGap = true
			p.Columns = append(p.Columns, gapColumn(point, left, slot))
			continue
		}
		if point.isPartial {
			p.HasPartial = true
		}
		p.Columns = append(p.Columns, valueColumn(point, left, slot, s))
	}
	return p
}

// gapColumn fills the whole slot of a point that has no data.
func gapColumn(p point, left, slot float64) plotColumn {
	return plotColumn{Class: "gap", X: place(left), Y: "0%", Width: place(slot), Height: "100%", Tip: p.tip}
}

// earlierColumn stands behind a point's own column, and shows to the left of it.
func earlierColumn(p point, left, slot float64, s scale) plotColumn {
	offset := (1 - columnShare) / 2 * slot
	column := valueColumn(point{value: p.earlier, tip: p.earlierTip}, left-offset, slot, s)
	column.Class = "earlier"
	return column
}

func valueColumn(p point, left, slot float64, s scale) plotColumn {
	width := min(columnShare*slot, widestColumn)
	height := max(math.Abs(s.fromTop(p.value)-s.fromTop(0)), lowestColumn)
	column := plotColumn{
		Class:  "value",
		X:      place(left + (slot-width)/2),
		Y:      place(s.fromTop(0) - height),
		Width:  place(width),
		Height: place(height),
		Tip:    p.tip,
	}
	if p.value < 0 {
		column.Class = "negative"
		column.Y = place(s.fromTop(0))
	}
	if p.isPartial {
		column.Class += " partial"
	}
	return column
}
