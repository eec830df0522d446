package dashboard

import (
	"math"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/show/render"
	"github.com/tally/tally/store"
)

// measure is what is summed over a log's rows.
type measure struct {
	title string
	// unit is shown after a distance. size is how many metres or cents make one unit, and 1 for a count.
	unit string
	size float64
}

var (
	scoops  = measure{title: "Scoops", size: 1}
	views   = measure{title: "Views", size: 1}
	revenue = measure{title: "Revenue", size: 100}
	// distance gets its unit from the selection.
	distance = measure{title: "Distance"}

	metresIn = map[string]float64{"m": 1, "km": 1000, "mi": 1609.344}
)

func hasRevenue(s store.Sums) bool { return s.Unpriced < s.Rows }

// isNearlyPriced reports whether so few rows lack revenue that it can be ranked and compared.
func isNearlyPriced(s store.Sums) bool { return s.Rows > 0 && s.Unpriced <= s.Rows/10 }

func (m measure) of(s store.Sums) int64 {
	if m == revenue {
		return s.Cents
	}
	return s.Amount
}

// titled returns a title with the unit of its figures, if they have one.
func (m measure) titled(title string) string { return strings.TrimSuffix(title+", "+m.unit, ", ") }

func (m measure) figure(amount int64) string {
	if m.size == 1 {
		return render.Figure(float64(amount), 0)
	}
	// As in the rankings, a half rounds up, although a float may hold it a little short.
	return render.Figure(float64(amount)/m.size+1e-9, 2)
}

// text returns an amount with its unit or, for a count, its noun.
func (m measure) text(amount int64) string {
	noun := m.unit
	if m == scoops || m == views {
		noun = strings.ToLower(m.title)
		if amount == 1 {
			noun = strings.TrimSuffix(noun, "s")
		}
	}
	return strings.TrimSpace(m.figure(amount) + " " + noun)
}

// percent returns the size of a change in per cent of the earlier figure, or "" if that was not above 0.
func percent(change, earlier float64) string {
	switch share := 100 * math.Abs(change) / earlier; {
	case earlier <= 0:
		return ""
	case share < 0.1:
		return "<0.1%"
	case share < 9.95:
		return render.Figure(share, 1) + "%"
	default:
		return render.Figure(share, 0) + "%"
	}
}
