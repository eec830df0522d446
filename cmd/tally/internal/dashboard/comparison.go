package dashboard

import (
	"cmp"

	"github.com/tally/tally/store"
)

// comparison is what a log's period is held against.
type comparison struct {
	// selection has Compare set only if the comparison is fair. If it is not, obstacle may say why.
	selection store.Selection
	before    dayRange
	obstacle  string
}

func noComparison(s store.Selection, obstacle string) comparison {
	s.Compare = ""
	return comparison{selection: s, obstacle: obstacle}
}

func comparisonOf(h *history, s store.Selection) comparison {
	if h.period.since == "" || h.isEmpty() {
		return noComparison(s, "")
	}
	c := comparison{selection: s}
	compare := cmp.Or(s.Compare, "previous")
	c.selection.Compare = compare
	endsEarly := h.period.since <= h.last && h.last < h.due()
	if endsEarly && (compare == "previous" || compare == "year-ago") {
		// Seen from the last day of its data the period is still running, and so is held against as many days.
		c.selection.Now = midnight(h.last)
		c.selection.Since, c.selection.Until, c.selection.Period = h.period.since, h.period.until, ""
	}
	c.before = h.before
	if obstacle := obstacleTo(h, c.before); obstacle != "" {
		return noComparison(s, obstacle)
	}
	return c
}

// obstacleTo says why some days cannot be compared with, or returns "".
func obstacleTo(h *history, before dayRange) string {
	if _, count := before.sum(h.Days); count == 0 {
		return "Not compared: " + before.String() + " has no data."
	}
	// The first day or two may just have been holidays.
	if first := h.span().since; daysBetween(before.since, first) > before.length()/10 {
		return "Not compared with " + before.String() + ": the data begins on " + longDate(first) + "."
	}
	return ""
}
