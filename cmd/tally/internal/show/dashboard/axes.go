package dashboard

import (
	"math"

	"github.com/tally/tally/cmd/tally/internal/show"
)

const (
	// mostLevelGaps is how many gaps between levels the values may span. A low plot has room for no more labels.
	mostLevelGaps = 5
	// dateGaps gives five dates, which leave three on a narrow screen: near the start, in the middle and at the end.
	dateGaps = 4
	// mostPointsAllLabelled lets each day of a week have its label, even on a narrow screen.
	mostPointsAllLabelled = 7
	// lastCentredPlace is the percentage of the width beyond which a centred label would run off the plot.
	lastCentredPlace = 95
)

// axisLabel is a text at a place on an axis.
type axisLabel struct{ Class, At, Text string }

// scale is an axis of round levels that include 0.
type scale struct {
	// gap is the distance between two levels. lowest and highest count gaps from 0.
	gap, lowest, highest float64
}

func newScale(points []point, isWhole bool) scale {
	var low, high float64
	for _, point := range points {
		low = min(low, point.value, point.earlier)
		high = max(high, point.value, point.earlier)
	}
	if low == high {
		high = 1
	}
	leastGap := (high - low) / mostLevelGaps
	if isWhole {
		leastGap = max(leastGap, 1)
	}
	gap := nextRoundNumber(leastGap)
	return scale{gap: gap, lowest: math.Floor(low / gap), highest: math.Ceil(high / gap)}
}

// nextRoundNumber returns the first number from n on that is 1, 2 or 5 times a power of ten.
func nextRoundNumber(n float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(n)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= n {
			return factor * power
		}
	}
	return 10 * power
}

// fromTop returns a value's place, as a percentage of the height.
func (s scale) fromTop(value float64) float64 {
	return 100 * (s.highest - value/s.gap) / (s.highest - s.lowest)
}

// labels returns a label for each level, with just enough decimal places to tell them apart.
func (s scale) labels() []axisLabel {
	places := max(0, int(math.Ceil(-math.Log10(s.gap)-roundingSlack)))
	var labels []axisLabel
	for level := s.lowest; level <= s.highest; level++ {
		value := level * s.gap
		label := axisLabel{At: place(s.fromTop(value)), Text: show.Figure(value, places)}
		if level == 0 {
			label.Class = "axis"
		}
		labels = append(labels, label)
	}
	return labels
}

// dateLabels labels evenly spaced points, counting back from the latest. If there are many, every second label is
// minor, and a narrow screen hides it.
func dateLabels(points []point) []axisLabel {
	areMany := len(points) > mostPointsAllLabelled
	every := 1
	if areMany {
		every = max((len(points)-1)/dateGaps, 2)
	}
	var labels []axisLabel
	for i := len(points) - 1; i >= 0; i -= every {
		middle := 100 * (float64(i) + 0.5) / float64(len(points))
		label := axisLabel{At: place(middle), Text: points[i].label}
		switch {
		case areMany && len(labels)%2 == 1:
			label.Class = "minor"
		case middle > lastCentredPlace:
			label.Class = "end"
		}
		labels = append(labels, label)
	}
	return labels
}
