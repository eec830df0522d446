package dashboard

import (
	"fmt"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/show/render"
)

// hours is a grid of scoops, with a row for each weekday and a column for each hour from the first to the last.
type hours struct {
	Notes []string
	Hours []int
	Days  []weekday
}

type weekday struct {
	Name  string
	Cells []hour
}

// hour is empty if it has no sale. Heat is its share of the busiest.
type hour struct{ Text, Tip, Heat string }

// hoursOf arranges the report busy-hours. It returns nil if no sale has a time.
func hoursOf(c *card) *hours {
	if c.rows == nil {
		return nil
	}
	day, clock, sold := c.column("weekday"), c.column("hour"), c.column("scoops")
	first, last, busiest := 23, 0, c.rows[0]
	for _, row := range c.rows {
		first, last = min(first, int(row[clock].Float())), max(last, int(row[clock].Float()))
		if row[sold].Float() > busiest[sold].Float() {
			busiest = row
		}
	}
	peak := fmt.Sprintf("Scoops by hour, most on %ss from %s:00", busiest[day].Text, busiest[clock].Text)
	grid := &hours{Notes: slices.Insert(c.notes, 0, peak)}
	for h := first; h <= last; h++ {
		grid.Hours = append(grid.Hours, h)
	}
	for _, name := range []string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"} {
		cells := make([]hour, len(grid.Hours))
		for _, row := range c.rows {
			if row[day].Text == name {
				cells[int(row[clock].Float())-first] = hour{
					Text: brief(row[sold].Float()),
					Tip:  fmt.Sprintf("%ss from %s:00: %s", name, row[clock].Text, scoops.text(int64(row[sold].Float()))),
					Heat: render.Figure(max(row[sold].Float(), 0)/max(busiest[sold].Float(), 1), 2),
				}
			}
		}
		grid.Days = append(grid.Days, weekday{name[:3], cells})
	}
	return grid
}

// brief returns a count in about four characters, which is all that a phone has room for.
func brief(n float64) string {
	switch {
	case n >= 999_500:
		return render.Figure(n/1e6, 1) + "M"
	case n >= 9950:
		return render.Figure(n/1000, 0) + "k"
	case n >= 1000:
		return render.Figure(n/1000, 1) + "k"
	}
	return render.Figure(n, 0)
}
