package dashboard

import (
	"cmp"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/show/render"
	"github.com/tally/tally/store"
)

func addDiary(b *builder, p *part, h *history) {
	leaders := b.ranking(h, "leaderboard", h.measure)
	leaders.drop(leaders.column("average"))
	b.addRanking(p, leaders)

	above := b.ranking(h, store.AboveAverage, h.measure)
	above.drop(above.column("workouts"))
	above.drop(above.column("distance"))
	average := above.column("average")
	slices.SortStableFunc(above.rows, func(a, b []render.Cell) int { return cmp.Compare(b[average].Float(), a[average].Float()) })
	b.addRanking(p, above)

	b.addRanking(p, paceOf(b, h))
}

// paceOf keeps the selected types or, with none, the type with most workouts. A ride's pace is no match for a run's.
func paceOf(b *builder, h *history) *card {
	c := b.ranking(h, "pace", h.measure)
	c.drop(c.column("seconds"))
	c.Title, c.Figure = "Pace per km", ""
	if h.measure.unit == "mi" {
		c.Title = "Pace per mile"
	}
	kind := c.column("type")
	workouts, commonest := map[string]float64{}, ""
	for _, row := range c.rows {
		name := row[kind].Text
		workouts[name] += row[c.column("workouts")].Float()
		if workouts[name] > workouts[commonest] {
			commonest = name
		}
		// It is aligned as a figure.
		row[c.column("pace")].Kind = render.Number
	}
	if len(b.selection.Types) < 2 {
		c.rows = slices.DeleteFunc(c.rows, func(row []render.Cell) bool { return row[kind].Text != commonest })
		c.Title += ": " + commonest
		c.drop(kind)
	}
	return c
}
