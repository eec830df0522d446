package dashboard

import (
	"cmp"
	"fmt"

	"github.com/tally/tally/cmd/tally/internal/show/render"
	"github.com/tally/tally/store"
)

// total is one large figure.
type total struct {
	// Scope says which days it counts, if they are not those of its part.
	Title, Scope string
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
	switch {
	case h.selected().Rows == 0:
		return []total{{}}
	case h.measure == scoops && hasRevenue(h.sum(h.latest)):
		return []total{totalOf(h, revenue), totalOf(h, scoops)}
	}
	return []total{totalOf(h, h.measure)}
}

func totalOf(h *history, m measure) total {
	sums := h.sum(h.latest)
	t := total{Title: m.title, Amount: m.figure(m.of(sums)), Unit: m.unit, Warning: unpriced(m, sums)}
	switch {
	case h.before.isSet():
		t.holdAgainstBefore(h, m)
	case !h.period.isSet():
		t.Notes = []string{"Too few days have data for a comparison."}
	}
	if h.latest != h.period {
		t.Scope = fmt.Sprintf("%d days to %s", h.latest.length(), longDate(h.latest.until))
		t.Notes = append(t.Notes, m.figure(m.of(h.Sums))+" in all")
		if missing := unpriced(m, h.Sums); missing != "" {
			t.Notes = append(t.Notes, missing)
		}
	}
	return t
}

// unpriced says how many rows a sum of money leaves out, if any.
func unpriced(m measure, s store.Sums) string {
	if m != revenue || s.Unpriced == 0 {
		return ""
	}
	return fmt.Sprintf("No revenue in %s of %s rows", render.Figure(float64(s.Unpriced), 0), render.Figure(float64(s.Rows), 0))
}

// holdAgainstBefore adds how the total differs from that of the earlier days, or why it is not compared.
func (t *total) holdAgainstBefore(h *history, m measure) {
	if obstacle := h.obstacle(m); obstacle != "" {
		t.Notes = []string{obstacle}
		return
	}
	earlier := h.sum(h.before)
	t.Notes = []string{"against " + m.figure(m.of(earlier)) + " in " + h.before.String()}
	if m == revenue && earlier.Unpriced > 0 {
		t.Notes[0] += ", when " + render.Plural(earlier.Unpriced, "row") + " had no revenue"
	}
	change := m.of(h.sum(h.latest)) - m.of(earlier)
	t.Direction, t.Change = cmp.Compare(change, 0), "no change"
	if change != 0 {
		t.Change = cmp.Or(percent(float64(change), float64(m.of(earlier))), m.text(max(change, -change)))
	}
}
