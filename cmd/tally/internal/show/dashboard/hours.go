package dashboard

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/show"
)

// mostHoursOnPhone is how many columns of figures a narrow screen has room for. A longer grid shows only colours.
const mostHoursOnPhone = 12

var weekdays = []string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}

// hourGrid shows the scoops of an average trading day in a row for each weekday, and a column for each hour from
// the first to the last.
type hourGrid struct {
	Notes []string
	Hours []int
	Days  []weekdayRow
}

// IsLong reports whether a narrow screen must hide the figures.
func (g *hourGrid) IsLong() bool { return len(g.Hours) > mostHoursOnPhone }

type weekdayRow struct {
	Name  string
	Cells []hourCell
}

// hourCell is empty if its hour has no sale. Heat is its share of the busiest hour's scoops.
type hourCell struct{ Text, Tip, Heat string }

// busyHour is a row of the report busy-hours, for an average trading day.
type busyHour struct {
	weekday string
	hour    int
	scoops  float64
}

// String names the hour, as in "Mondays from 9:00".
func (b busyHour) String() string { return fmt.Sprintf("%ss from %d:00", b.weekday, b.hour) }

func busyHoursOf(c *card, tradingDates []string) []busyHour {
	days := map[string]float64{}
	for _, date := range tradingDates {
		days[midnight(date).Weekday().String()]++
	}
	var hours []busyHour
	for _, row := range c.rows {
		weekday := c.cell(row, "weekday").Text
		hours = append(hours, busyHour{
			weekday: weekday,
			hour:    int(c.cell(row, "hour").Float()),
			scoops:  c.cell(row, "scoops").Float() / max(days[weekday], 1),
		})
	}
	return hours
}

// hourGridOf arranges the report busy-hours, which must have rows.
func hourGridOf(c *card, tradingDates []string) *hourGrid {
	hours := busyHoursOf(c, tradingDates)
	byHour := func(a, b busyHour) int { return cmp.Compare(a.hour, b.hour) }
	byScoops := func(a, b busyHour) int { return cmp.Compare(a.scoops, b.scoops) }
	firstHour := slices.MinFunc(hours, byHour).hour
	lastHour := slices.MaxFunc(hours, byHour).hour
	busiest := slices.MaxFunc(hours, byScoops)

	grid := &hourGrid{Notes: slices.Insert(c.notes, 0, "Scoops on an average day, most on "+busiest.String())}
	for hour := firstHour; hour <= lastHour; hour++ {
		grid.Hours = append(grid.Hours, hour)
	}
	for _, weekday := range weekdays {
		row := weekdayRow{Name: weekday[:len("Mon")], Cells: make([]hourCell, len(grid.Hours))}
		for _, h := range hours {
			if h.weekday == weekday {
				row.Cells[h.hour-firstHour] = newHourCell(h, busiest)
			}
		}
		grid.Days = append(grid.Days, row)
	}
	return grid
}

func newHourCell(h, busiest busyHour) hourCell {
	// Refunds can take an hour, even the busiest, to 0 or below.
	heat := 0.0
	if h.scoops > 0 {
		heat = h.scoops / busiest.scoops
	}
	return hourCell{
		Text: briefCount(h.scoops),
		Tip:  h.String() + ": " + scoops.inWords(math.Round(10*h.scoops)*thousandthsInOne/10),
		Heat: show.Figure(heat, 2),
	}
}

// briefCount returns a count in about four characters, which is all that a phone has room for.
func briefCount(n float64) string {
	const thousand, million = 1e3, 1e6
	// From each of these on, rounding would give a fifth character: 1,000k and 10.0k.
	const roundsToMillion, roundsToTenThousand = 999_500, 9950
	// From here on a fraction would give a fifth character, and is too small a part to matter.
	const leastWithoutFraction = 10
	switch {
	case n >= roundsToMillion:
		return show.Figure(n/million, 1) + "M"
	case n >= roundsToTenThousand:
		return show.Figure(n/thousand, 0) + "k"
	case n >= thousand:
		return show.Figure(n/thousand, 1) + "k"
	case math.Abs(n) >= leastWithoutFraction:
		return show.Figure(n, 0)
	}
	return show.Figure(math.Round(10*n)/10, show.PlacesNeeded)
}
