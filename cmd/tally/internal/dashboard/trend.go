package dashboard

import (
	"cmp"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/render"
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

// trendOf returns the chart of a log, unless it would have fewer than two columns of data. An empty step is chosen to fit.
func trendOf(h *history, step string) (render.Trend, bool) {
	shown := dayRange{max(h.period.since, h.span().since), h.last}
	if h.period.until != "" {
		shown.until = h.due()
	}
	if h.last == "" || shown.since > shown.until {
		return render.Trend{}, false
	}
	step = cmp.Or(step, stepFor(shown.length()))
	t := render.Trend{Title: h.log.heading + " by " + step, Whole: h.measure.size == 1}
	if h.measure.isDistance {
		t.Title += ", " + h.measure.unit
	}
	// counts has, for each point, how many of its days have data.
	var counts []int
	for _, span := range store.Spans(step, shown.since, shown.until) {
		part := dayRange{max(span.Since, shown.since), min(span.Until, shown.until)}
		amount, count := part.sum(h.Days)
		point := render.Point{Label: axisLabel(step, span, shown), Tip: part.String() + ": no data", Missing: count == 0}
		if count > 0 {
			point.Value = h.measure.value(amount)
			point.Tip = part.String() + ": " + h.measure.text(amount)
			point.Partial = part != dayRange{span.Since, span.Until} || part.until == h.today
		}
		t.Points = append(t.Points, point)
		counts = append(counts, count)
	}
	filled := slices.DeleteFunc(slices.Sorted(slices.Values(counts)), func(count int) bool { return count == 0 })
	if len(filled) < 2 {
		return render.Trend{}, false
	}
	// A shop may close every Sunday, so a step lacks days only if it has clearly fewer than is usual.
	usual := filled[len(filled)/2]
	for i, count := range counts {
		if count > 0 && usual >= 5 && 4*count < 3*usual {
			t.Points[i].Partial = true
		}
	}
	return t, true
}

func axisLabel(step string, span store.Span, shown dayRange) string {
	switch {
	case step == "month":
		return midnight(span.Since).Format("Jan 2006")
	case step != "day" && step != "week":
		return span.Label
	case shown.length() <= 7 && step == "day":
		return midnight(span.Since).Format("Mon 2 Jan")
	case shown.since[:4] != shown.until[:4]:
		return midnight(span.Since).Format("2 Jan ’06")
	}
	return midnight(span.Since).Format("2 Jan")
}
