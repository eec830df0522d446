package dashboard

import (
	"cmp"
	"fmt"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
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
	if h.sumOfPeriod().Rows == 0 {
		noData := total{}
		return []total{noData}
	}
	if h.measure == scoops && someHaveRevenue(h.sum(h.counted)) {
		return []total{totalOf(h, revenue), totalOf(h, scoops)}
	}
	return []total{totalOf(h, h.measure)}
}

func totalOf(h *history, m measure) total {
	sums := h.sum(h.counted)
	t := total{Title: m.title, Amount: m.figure(m.of(sums)), Unit: m.unit, Warning: missingRevenue(m, sums)}
	switch {
	case h.before.isSet():
		t.compareWithBefore(h, m)
	case !h.period.isSet():
		t.Notes = []string{"Too few days have data for a comparison."}
	}
	if h.countsLatestDays() {
		t.Scope = fmt.Sprintf("%d days to %s", h.counted.length(), longDate(h.counted.until))
		t.Notes = append(t.Notes, m.figure(m.of(h.allTime))+" in all")
		if missing := missingRevenue(m, h.allTime); missing != "" {
			t.Notes = append(t.Notes, missing)
		}
	}
	return t
}

// missingRevenue says how many rows a sum of money leaves out. It returns "" for none, or for another measure.
func missingRevenue(m measure, s store.Sums) string {
	if m != revenue || s.Unpriced == 0 {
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
	note := "against " + m.figure(m.of(earlier)) + " in " + h.before.String()
	if m == revenue && earlier.Unpriced > 0 {
		note += ", when " + show.Plural(earlier.Unpriced, "row") + " had no revenue"
	}
	t.Notes = []string{note}

	change := m.of(h.sum(h.counted)) - m.of(earlier)
	if change == 0 {
		t.Change = "no change"
		return
	}
	t.Direction = cmp.Compare(change, 0)
	size := max(change, -change)
	t.Change = cmp.Or(percent(size, m.of(earlier)), m.inWords(size))
}
