package dashboard

import (
	"cmp"
	"fmt"
	"math"

	"github.com/tally/tally/cmd/tally/internal/render"
)

// totalOf returns a log's large figure.
func totalOf(h *history, c comparison) render.Total {
	if h.isEmpty() {
		return render.Total{Title: h.log.title, Scope: h.scope().String()}
	}
	if !h.period.isSet() {
		return latestTotal(h)
	}
	amount, _ := h.period.sum(h.Days)
	t := newTotal(h, h.scope().String(), amount)
	if c.before.isSet() {
		holdAgainst(&t, h, amount, c.before)
	} else if c.obstacle != "" {
		t.Notes = []string{c.obstacle}
	}
	return t
}

func newTotal(h *history, scope string, amount int64) render.Total {
	return render.Total{Title: h.log.title, Scope: scope, Amount: h.measure.figure(amount), Unit: h.measure.noun(amount)}
}

// latestTotal is the total for a page with no period: the latest 30 days, or else 7, if there are as many before them.
func latestTotal(h *history) render.Total {
	all := h.span().String()
	if undated := h.undated(); undated > 0 {
		all = "with " + render.Plural(undated, "undated row")
	}
	// Today is not over, and would always look like a fall.
	end := min(h.last, addDays(h.today, -1))
	for _, n := range []int{30, 7} {
		amount, count := daysEnding(end, n).sum(h.Days)
		before := daysEnding(addDays(end, -n), n)
		if h.last == "" || count == 0 || obstacleTo(h, before) != "" {
			continue
		}
		t := newTotal(h, fmt.Sprintf("%d days to %s", n, longDate(end)), amount)
		holdAgainst(&t, h, amount, before)
		t.Notes = append(t.Notes, h.measure.figure(h.Amount)+" in all, "+all)
		return t
	}
	t := newTotal(h, all, h.Amount)
	t.Notes = []string{"Too few days have data for a comparison."}
	return t
}

// holdAgainst adds to a total how its amount differs from that of earlier days.
func holdAgainst(t *render.Total, h *history, amount int64, before dayRange) {
	earlier, _ := before.sum(h.Days)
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
