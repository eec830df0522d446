package dashboard

import (
	"cmp"
	"math"
	"slices"

	"github.com/tally/tally/store"
)

// Steps lists the steps that a trend can be drawn by.
var Steps = []string{"day", "week", "month", "quarter", "year"}

const daysInWeek = 7

// These are the longest trends of each step, in days. Each has about as many columns as stay apart on a phone.
const (
	longestDailyTrend   = 62
	longestWeeklyTrend  = 60 * daysInWeek
	longestMonthlyTrend = 6 * 366
)

// fewestPointsWithData is how many it takes to show a rise or a fall.
const fewestPointsWithData = 2

// A shop may close every Sunday, so a step is incomplete only if it has clearly fewer days of data than is usual.
const (
	// completeShare is the part of the usual days that a complete step has.
	completeShare = 0.75
	// fewestUsualDays is a working week. In a sparser log, such as one runner's, a quiet week is no sign of a gap.
	fewestUsualDays = 5
)

// point is one step of a trend.
type point struct {
	// label is for the axis, and tip says in full what the point is.
	label, tip   string
	value        float64
	daysWithData int
	isPartial    bool
	// earlier is the value of the same days of the period before, if earlierTip is set.
	earlier    float64
	earlierTip string
}

// trendOf returns the chart of a log, or nil if it has too little data for one. An empty step is chosen to fit.
func trendOf(h *history, step string) *plot {
	shown := dayRange{since: max(h.period.since, h.extent().since), until: h.lastDate}
	if h.kept.isSet() && h.period.since != "" {
		shown.since = max(h.period.since, h.kept.since)
	}
	if h.period.until != "" {
		shown.until = h.lastDueDate()
	}
	if h.lastDate == "" || shown.since > shown.until {
		return nil
	}
	step = cmp.Or(step, stepFor(shown.length()))
	m := h.measure
	// Revenue is drawn only if every row has it. Rows without would look like a fall in it.
	if m == scoops && h.sum(shown).Unpriced == 0 {
		m = h.revenue
	}

	var points []point
	var dayCounts []int
	for _, span := range store.Spans(step, shown.since, shown.until) {
		p := newPoint(h, m, dayRange{span.Since, span.Until}, shown)
		p.label = pointLabel(step, span, shown)
		points = append(points, p)
		if p.daysWithData > 0 {
			dayCounts = append(dayCounts, p.daysWithData)
		}
	}
	if len(dayCounts) < fewestPointsWithData {
		return nil
	}
	usualDays := median(dayCounts)
	for i, p := range points {
		if !h.kept.isSet() && lacksDays(p.daysWithData, usualDays) {
			points[i].isPartial = true
		}
	}
	p := newPlot(m.withUnit(m.title+" by "+step), points, m.isCount() && areWhole(points))
	if slices.ContainsFunc(points, func(p point) bool { return p.earlierTip != "" }) {
		p.Earlier = h.before.String()
	}
	return p
}

func areWhole(points []point) bool {
	return !slices.ContainsFunc(points, func(p point) bool { return p.value != math.Trunc(p.value) })
}

// stepFor returns the shortest step for a trend of so many days.
func stepFor(days int) string {
	switch {
	case days <= longestDailyTrend:
		return "day"
	case days <= longestWeeklyTrend:
		return "week"
	case days <= longestMonthlyTrend:
		return "month"
	}
	return "year"
}

// newPoint sums as much of a whole step as the trend shows.
func newPoint(h *history, m measure, whole, shown dayRange) point {
	counted := dayRange{since: max(whole.since, shown.since), until: min(whole.until, shown.until)}
	p := point{tip: counted.String() + ": no data"}
	isClosed := counted.length() == 1 && h.closed[counted.since]
	if h.hasData(counted) || isClosed {
		p.value, p.tip = valueOf(h, m, counted)
		// A step of rest days has data too.
		p.daysWithData = max(len(h.daysIn(counted)), 1)
		p.isPartial = counted != whole || counted.until == h.today
	}
	if h.period.since != "" && h.before.isSet() && h.whyNotCompared(m) == "" {
		earlier := counted.shifted(daysBetween(h.period.since, h.before.since))
		earlier.until = min(earlier.until, h.before.until)
		if earlier.since <= earlier.until && h.sum(earlier).Rows > 0 {
			p.earlier, p.earlierTip = valueOf(h, m, earlier)
		}
	}
	return p
}

// valueOf returns what some days come to, as a number and in words.
func valueOf(h *history, m measure, days dayRange) (value float64, tip string) {
	sums := h.sum(days)
	tip = days.String() + ": " + h.measure.inWords(h.measure.of(sums))
	if m.isMoney {
		tip += " for " + m.inWords(m.of(sums))
	}
	return m.inUnits(m.of(sums)), tip
}

func median(counts []int) int { return slices.Sorted(slices.Values(counts))[len(counts)/2] }

// lacksDays reports whether a step with so many days of data is incomplete.
func lacksDays(days, usualDays int) bool {
	return usualDays >= fewestUsualDays && float64(days) < completeShare*float64(usualDays)
}

// pointLabel names a step in as few characters as tell it from the others that are shown.
func pointLabel(step string, span store.Span, shown dayRange) string {
	start := midnight(span.Since)
	switch {
	case step == "quarter" || step == "year":
		return span.Label
	case step == "month":
		return start.Format("Jan 2006")
	case step == "day" && shown.length() <= daysInWeek:
		return start.Format("Mon")
	case shown.isInOneYear():
		return start.Format("2 Jan")
	}
	return start.Format("2 Jan ’06")
}
