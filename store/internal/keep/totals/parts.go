package totals

import (
	"slices"
	"strconv"

	"github.com/tally/tally/store/internal/calendar"
)

// Parts says what rows are summed by. The numbers are stored, in the column parts.
type Parts int

// The parts. Summing by any of the last four leaves out the rows that lack it.
const (
	// First and Second are the log's Columns.
	First Parts = 1 << iota
	Second
	Month
	Date
	Weekday
	Hour

	names = First | Second
	when  = Month | Date | Weekday | Hour
)

// grainsOf returns the ways in which a log with some parts is kept summed. Those with few rows come first.
func grainsOf(has Parts) (grains []Parts) {
	for _, grain := range []Parts{
		0, Second, First, First | Second,
		Month, Month | Second, Month | First, Month | First | Second,
		Date, Date | Second, Date | First | Second,
		Date | Hour, Weekday | Hour | First,
	} {
		if grain&Hour != 0 && has&Hour == 0 {
			continue
		}
		if grain &= has | when; !slices.Contains(grains, grain) {
			grains = append(grains, grain)
		}
	}
	return grains
}

// isPartial reports whether a grain holds only the rows of the blocks that are marked by_day.
func (g Parts) isPartial() bool { return g&(Date|First) == Date|First }

// covers reports whether sums by some parts follow from those of a grain.
func (g Parts) covers(needed Parts) bool {
	if g&Date != 0 {
		g |= Month | Weekday
	}
	sameRows := g&Hour == needed&Hour && (g&when == 0) == (needed&when == 0)
	return sameRows && needed&^g == 0
}

// grainFor returns the smallest grain that covers some parts.
func (l *Log) grainFor(needed Parts) (grain Parts, found bool) {
	if i := slices.IndexFunc(l.grains, func(g Parts) bool { return g.covers(needed) }); i >= 0 {
		return l.grains[i], true
	}
	return 0, false
}

// NoHour is the hour of a row that has no time.
const NoHour = -1

// span returns the column span for a row's date and hour. It reports false if the grain leaves the row out.
func (g Parts) span(date string, hour int) (span string, ok bool) {
	switch {
	case g&when == 0:
		return "", true
	case date == "", g&Hour != 0 && hour == NoHour:
		return "", false
	case g&Month != 0:
		span = monthOf(date)
	case g&Weekday != 0:
		span = strconv.Itoa(calendar.Weekday(date))
	default:
		span = date
	}
	if g&Hour != 0 {
		span += " " + strconv.Itoa(hour)
	}
	return span, true
}

func monthOf(date string) string { return date[:min(len(date), len("2006-01"))] }

// hourOf reads the digits that a time starts with, or returns NoHour.
func hourOf(clock []byte) int {
	hour := NoHour
	for i := 0; i < len(clock) && i < 2 && clock[i]-'0' < 10; i++ {
		hour = 10*max(hour, 0) + int(clock[i]-'0')
	}
	return hour
}
