package dashboard

import "github.com/tally/tally/cmd/tally/internal/render"

// measure is the unit in which a log's amounts are shown.
type measure struct {
	unit string
	// size is how many scoops, metres or views make one unit.
	size       float64
	isDistance bool
}

func measureOf(l log, distanceUnit string) measure {
	if l.unit != "" {
		return measure{unit: l.unit, size: 1}
	}
	metres := map[string]float64{"m": 1, "km": 1000, "mi": 1609.344}
	return measure{unit: distanceUnit, size: metres[distanceUnit], isDistance: true}
}

func (m measure) value(amount int64) float64 { return float64(amount) / m.size }

func (m measure) figure(amount int64) string {
	if m.size == 1 {
		return render.Figure(m.value(amount), 0)
	}
	// As in the rankings, a half rounds up, although a float may hold it a little short.
	return render.Figure(m.value(amount)+1e-9, 2)
}

func (m measure) noun(amount int64) string {
	if m.isDistance || amount == 1 {
		return m.unit
	}
	return m.unit + "s"
}

func (m measure) text(amount int64) string { return m.figure(amount) + " " + m.noun(amount) }
