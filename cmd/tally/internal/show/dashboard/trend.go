package dashboard

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store"
)

// Steps lists the steps that a trend can be drawn by.
var Steps = []string{"day", "week", "month", "quarter", "year"}

// stepFor returns the shortest step whose columns stay apart on a phone.
func stepFor(days int) string {
	switch {
	case days <= 62:
		return "day"
	case days <= 60*7:
		return "week"
	case days <= 6*366:
		return "month"
	}
	return "year"
}

// point is one step of a trend.
type point struct {
	// label is for the axis, and tip says in full what the point is.
	label, tip string
	value      float64
	// days counts its days that have data.
	days      int
	isPartial bool
}

// trendOf returns the chart of a log, or nil if it would have fewer than two columns of data. An empty step is chosen to fit.
func trendOf(h *history, step string) *plot {
	shown := dayRange{max(h.period.since, h.span().since), h.last}
	if h.period.until != "" {
		shown.until = h.due()
	}
	if h.last == "" || shown.since > shown.until {
		return nil
	}
	step = cmp.Or(step, stepFor(shown.length()))
	m := h.measure
	// Rows with no revenue would look like a fall in it.
	if m == scoops && h.sum(shown).Unpriced == 0 {
		m = revenue
	}
	var points []point
	var filled []int
	for _, span := range store.Spans(step, shown.since, shown.until) {
		part := dayRange{max(span.Since, shown.since), min(span.Until, shown.until)}
		days := h.during(part)
		sums := sumOf(days)
		p := point{label: axisLabel(step, span, shown), tip: part.String() + ": no data", value: float64(m.of(sums)) / m.size, days: len(days)}
		if p.days > 0 {
			p.tip = part.String() + ": " + h.measure.text(sums.Amount)
			if m == revenue {
				p.tip += " for " + m.text(sums.Cents)
			}
			p.isPartial = part != dayRange{span.Since, span.Until} || part.until == h.today
			filled = append(filled, p.days)
		}
		points = append(points, p)
	}
	if len(filled) < 2 {
		return nil
	}
	// A shop may close every Sunday, so a step lacks days only if it has clearly fewer than is usual.
	slices.Sort(filled)
	usual := filled[len(filled)/2]
	for i, p := range points {
		points[i].isPartial = p.isPartial || usual >= 5 && 4*p.days < 3*usual
	}
	return newPlot(m.titled(m.title+" by "+step), points, m.size == 1)
}

func axisLabel(step string, span store.Span, shown dayRange) string {
	switch {
	case step == "month":
		return midnight(span.Since).Format("Jan 2006")
	case step != "day" && step != "week":
		return span.Label
	case shown.length() <= 7 && step == "day":
		return midnight(span.Since).Format("Mon")
	case shown.since[:4] != shown.until[:4]:
		return midnight(span.Since).Format("2 Jan ’06")
	}
	return midnight(span.Since).Format("2 Jan")
}
