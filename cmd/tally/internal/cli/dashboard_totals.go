package cli

import (
	"cmp"
	"fmt"
	"math"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// This file is the dashboard's large figures, and what they are held against.

// comparison is what a log's period is held against.
type comparison struct {
	// selection has Compare set only if the comparison is fair. If it is not, obstacle may say why.
	selection store.Selection
	before    dayRange
	obstacle  string
}

func (h *history) compare(s store.Selection) comparison {
	plain := s
	plain.Compare = ""
	if h.period.since == "" || h.isEmpty() {
		return comparison{selection: plain}
	}
	s.Compare = cmp.Or(s.Compare, "previous")
	if h.period.since <= h.last && h.last < h.due() && (s.Compare == "previous" || s.Compare == "year-ago") {
		// Seen from the last day of its data the period is still running, and so is held against as many days.
		s.Since, s.Until, s.Period, s.Now = h.period.since, h.period.until, "", midnight(h.last)
	}
	var before dayRange
	before.since, before.until = s.Before()
	if obstacle := h.obstacle(before); obstacle != "" {
		return comparison{selection: plain, obstacle: obstacle}
	}
	return comparison{selection: s, before: before}
}

// obstacle says why some days cannot be compared with, or returns "".
func (h *history) obstacle(before dayRange) string {
	if _, count := before.sum(h.days); count == 0 {
		return "Not compared: " + before.String() + " has no data."
	}
	// The first day or two may just have been holidays.
	if first := h.days[0].Date; daysBetween(before.since, first) > before.length()/10 {
		return "Not compared with " + before.String() + ": the data begins on " + longDate(first) + "."
	}
	return ""
}

func (h *history) total(c comparison) render.Total {
	t := render.Total{Title: h.log.title, Scope: h.scope().String()}
	if h.isEmpty() {
		return t
	}
	if !h.period.isSet() {
		return h.latestTotal()
	}
	amount, _ := h.period.sum(h.days)
	t.Amount, t.Unit = h.measure.figure(amount), h.measure.noun(amount)
	if c.before.isSet() {
		h.holdAgainst(&t, amount, c.before)
	} else if c.obstacle != "" {
		t.Notes = []string{c.obstacle}
	}
	return t
}

// latestTotal is the total for a page with no period: the latest 30 days, or else 7, if there are as many before them.
func (h *history) latestTotal() render.Total {
	all := "all dates"
	if undated := h.undated(); undated > 0 {
		all = "with " + plural(undated, "undated row")
	} else if len(h.days) > 0 {
		all = dayRange{h.days[0].Date, h.days[len(h.days)-1].Date}.String()
	}
	// Today is not over, and would always look like a fall.
	end := min(h.last, addDays(h.today, -1))
	for _, n := range []int{30, 7} {
		latest := daysEnding(end, n)
		before := daysEnding(addDays(end, -n), n)
		amount, count := latest.sum(h.days)
		if h.last == "" || count == 0 || h.obstacle(before) != "" {
			continue
		}
		t := render.Total{Title: h.log.title, Scope: fmt.Sprintf("%d days to %s", n, longDate(end)), Amount: h.measure.figure(amount), Unit: h.measure.noun(amount)}
		h.holdAgainst(&t, amount, before)
		t.Notes = append(t.Notes, h.measure.figure(h.amount)+" in all, "+all)
		return t
	}
	return render.Total{
		Title: h.log.title, Scope: all, Amount: h.measure.figure(h.amount), Unit: h.measure.noun(h.amount),
		Notes: []string{"Too few days have data for a comparison."},
	}
}

func (h *history) holdAgainst(t *render.Total, amount int64, before dayRange) {
	earlier, _ := before.sum(h.days)
	t.Direction = cmp.Compare(amount, earlier)
	t.Notes = append(t.Notes, "against "+h.measure.figure(earlier)+" in "+before.String())
	difference := max(amount-earlier, earlier-amount)
	share := 100 * float64(difference) / math.Max(float64(earlier), 1)
	switch {
	case difference == 0:
		t.Change = "no change"
	case earlier <= 0:
		t.Change = h.measure.text(difference)
	case share < 0.1:
		t.Change = "under 0.1%"
	case share < 10:
		t.Change = render.Figure(share, 1) + "%"
	default:
		t.Change = render.Figure(share, 0) + "%"
	}
}
