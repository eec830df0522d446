package dashboard

import (
	"cmp"
	"fmt"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/problem"
)

// total is one large figure.
type total struct {
	Title string
	// Scope says which days it counts, if they are not those of its part.
	Scope string
	// Amount is empty if there is no data, which is not the same as 0.
	Amount, Unit string
	// Change is empty if nothing is compared. Direction is its sign.
	Change    string
	Direction int
	Notes     []string
	// Warning says what the amount leaves out.
	Warning string
}

// totalsOf returns a log's large figures: its revenue, if it has any, and its own measure.
func totalsOf(h *history) []total {
	if !h.hasData(h.period) {
		noData := total{}
		return []total{noData}
	}
	if h.measure == scoops && someHaveRevenue(h.sum(h.counted)) {
		return []total{totalOf(h, h.revenue), totalOf(h, scoops)}
	}
	return []total{totalOf(h, h.measure)}
}

// newTotal returns an amount for the counted days.
func newTotal(h *history, m measure, amount float64) total {
	t := total{Title: m.title, Amount: m.withSign(amount), Unit: m.unitAfter()}
	if h.countsLatestDays() {
		t.Scope = fmt.Sprintf("%d days to %s", h.counted.length(), longDate(h.counted.until))
	}
	return t
}

func totalOf(h *history, m measure) total {
	sums := h.sum(h.counted)
	t := newTotal(h, m, m.of(sums))
	t.Warning = missingRevenue(m, sums)
	switch {
	case h.before.isSet():
		t.compareWithBefore(h, m)
	case !h.period.isSet():
		t.Notes = []string{"Too few days have data for a comparison."}
	}
	if h.countsLatestDays() {
		t.Notes = append(t.Notes, m.withSign(m.of(h.allTime))+" in all")
		if missing := missingRevenue(m, h.allTime); missing != "" {
			t.Notes = append(t.Notes, missing)
		}
	}
	return t
}

// missingRevenue says how many rows a sum of money leaves out. It returns "" for none, or for another measure.
func missingRevenue(m measure, s store.Sums) string {
	if !m.isMoney || s.Unpriced == 0 {
		return ""
	}
	return "No revenue in " + show.Figure(float64(s.Unpriced), 0) + " of " + show.Figure(float64(s.Rows), 0) + " rows"
}

// compareWithBefore adds how the total differs from that of the earlier days, or why it is not compared.
func (t *total) compareWithBefore(h *history, m measure) {
	if reason := h.whyNotCompared(m); reason != "" {
		t.Notes = []string{reason}
		return
	}
	earlier := h.sum(h.before)
	t.compare(h, m, m.of(h.sum(h.counted)), m.of(earlier))
	if m.isMoney && earlier.Unpriced > 0 {
		t.Notes[0] += ", when " + problem.Plural(earlier.Unpriced, "row") + " had no revenue"
	}
}

// compare adds the amount of the earlier days, and the change from it.
func (t *total) compare(h *history, m measure, now, earlier float64) {
	t.Notes = []string{"against " + m.withSign(earlier) + " in " + h.before.String()}
	change := now - earlier
	if change == 0 {
		t.Change = "no change"
		return
	}
	t.Direction = cmp.Compare(change, 0)
	size := max(change, -change)
	t.Change = cmp.Or(percent(size, earlier), m.inWords(size))
}
