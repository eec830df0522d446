package render

import (
	"fmt"
	"math"
)

// Trend is a chart of an amount over equal steps of time.
type Trend struct {
	Title string
	// Whole is set if the amount has no fractions, so that its axis shows none.
	Whole  bool
	Points []Point
}

// Point is one step of a Trend.
type Point struct {
	// Label is for the axis, and Tip says in full what the point is.
	Label, Tip string
	Value      float64
	// Missing is set if there is no data, and Partial if there is for only part of the step.
	Missing, Partial bool
}

// plot is a Trend laid out. Its places are percentages, so that it fits any width and its text keeps its size.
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

func percent(n float64) string { return fmt.Sprintf("%.2f%%", n) }

func newPlot(t Trend) plot {
	p := plot{Title: t.Title, Ticks: ticks(t.Points)}
	s := newScale(t)
	for level := s.lowest; level <= s.highest; level++ {
		m := mark{At: percent(s.y(level * s.step)), Label: Figure(level*s.step, s.places())}
		if level == 0 {
			m.Class = "axis"
		}
		if len(m.Label) > len(p.Widest) {
			p.Widest = m.Label
		}
		p.Levels = append(p.Levels, m)
	}
	slot := 100 / float64(len(t.Points))
	width := min(0.78*slot, 10)
	for i, point := range t.Points {
		left := float64(i) * slot
		if point.Missing {
			p.Columns = append(p.Columns, column{"gap", percent(left), "0%", percent(slot), "100%", point.Tip})
			p.HasGap = true
			continue
		}
		// A true zero keeps a sliver, so that it shows as data.
		height := max(math.Abs(s.y(point.Value)-s.y(0)), 1)
		class, top := "value", s.y(0)-height
		if point.Value < 0 {
			class, top = "negative", s.y(0)
		}
		if point.Partial {
			class += " partial"
			p.HasPartial = true
		}
		p.Columns = append(p.Columns, column{class, percent(left + (slot-width)/2), percent(top), percent(width), percent(height), point.Tip})
	}
	return p
}

// scale is an axis of round levels that include 0. lowest and highest are counted in steps.
type scale struct{ step, lowest, highest float64 }

func newScale(t Trend) scale {
	var low, high float64
	for _, point := range t.Points {
		if !point.Missing {
			low, high = min(low, point.Value), max(high, point.Value)
		}
	}
	if low == high {
		high = 1
	}
	const mostSteps = 5
	least := (high - low) / mostSteps
	if t.Whole {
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
func ticks(points []Point) (marks []mark) {
	// Five labels leave three on a narrow screen: near the start, in the middle and at the end.
	every := max((len(points)-1)/4, 1)
	if len(points) > 7 {
		every = max(every, 2)
	}
	for i := len(points) - 1; i >= 0; i -= every {
		at := 100 * (float64(i) + 0.5) / float64(len(points))
		m := mark{At: percent(at), Label: points[i].Label}
		if at > 95 {
			m.Class = "end"
		}
		if len(marks)%2 == 1 && len(points) > 3 {
			m.Class = "minor"
		}
		marks = append(marks, m)
	}
	return marks
}
