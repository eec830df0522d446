package dashboard

import (
	"fmt"
	"math"

	"github.com/tally/tally/cmd/tally/internal/show/render"
)

// plot is a trend laid out. Its places are percentages, so that it fits any width and its text keeps its size.
type plot struct {
	Title         string
	Columns       []column
	Levels, Ticks []mark
	// Widest is the longest label of a level, which the axis makes room for.
	Widest             string
	HasGap, HasPartial bool
}

type column struct{ Class, X, Y, Width, Height, Tip string }

// mark is a labelled place on an axis.
type mark struct{ Class, At, Label string }

func place(n float64) string { return fmt.Sprintf("%.2f%%", n) }

// newPlot lays out some points. If isWhole is set, its axis has no fractions.
func newPlot(title string, points []point, isWhole bool) *plot {
	p := &plot{Title: title, Ticks: ticks(points)}
	s := newScale(points, isWhole)
	for level := s.lowest; level <= s.highest; level++ {
		m := mark{At: place(s.y(level * s.step)), Label: render.Figure(level*s.step, s.places())}
		if level == 0 {
			m.Class = "axis"
		}
		if len(m.Label) > len(p.Widest) {
			p.Widest = m.Label
		}
		p.Levels = append(p.Levels, m)
	}
	slot := 100 / float64(len(points))
	width := min(0.78*slot, 10)
	for i, point := range points {
		left := float64(i) * slot
		if point.days == 0 {
			p.Columns = append(p.Columns, column{"gap", place(left), "0%", place(slot), "100%", point.tip})
			p.HasGap = true
			continue
		}
		// A true zero keeps a sliver, so that it shows as data.
		height := max(math.Abs(s.y(point.value)-s.y(0)), 1)
		class, top := "value", s.y(0)-height
		if point.value < 0 {
			class, top = "negative", s.y(0)
		}
		if point.isPartial {
			class += " partial"
			p.HasPartial = true
		}
		p.Columns = append(p.Columns, column{class, place(left + (slot-width)/2), place(top), place(width), place(height), point.tip})
	}
	return p
}

// scale is an axis of round levels that include 0. lowest and highest are counted in steps.
type scale struct{ step, lowest, highest float64 }

func newScale(points []point, isWhole bool) scale {
	var low, high float64
	for _, point := range points {
		low, high = min(low, point.value), max(high, point.value)
	}
	if low == high {
		high = 1
	}
	const mostSteps = 5
	least := (high - low) / mostSteps
	if isWhole {
		least = max(least, 1)
	}
	power := math.Pow(10, math.Floor(math.Log10(least)))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if factor*power >= least {
			step = factor * power
		}
	}
	return scale{step, math.Floor(low / step), math.Ceil(high / step)}
}

// y returns a value's place, from the top.
func (s scale) y(value float64) float64 {
	return 100 * (s.highest - value/s.step) / (s.highest - s.lowest)
}

// places returns how many decimal places tell the levels apart.
func (s scale) places() int { return max(0, int(math.Ceil(-math.Log10(s.step)-1e-9))) }

// ticks labels evenly spaced points, counting back from the latest. A narrow screen hides the minor ones.
func ticks(points []point) (marks []mark) {
	// Five labels leave three on a narrow screen: near the start, in the middle and at the end.
	every := max((len(points)-1)/4, 1)
	if len(points) > 7 {
		every = max(every, 2)
	}
	for i := len(points) - 1; i >= 0; i -= every {
		at := 100 * (float64(i) + 0.5) / float64(len(points))
		m := mark{At: place(at), Label: points[i].label}
		if at > 95 {
			m.Class = "end"
		}
		if len(marks)%2 == 1 && len(points) > 7 {
			m.Class = "minor"
		}
		marks = append(marks, m)
	}
	return marks
}
