package totals

import (
	"strconv"

	"github.com/tally/tally/store/internal/calendar"
)

// Parts is a set of things that rows are summed by. The numbers are stored, in the column parts.
type Parts int

// The parts. Summing by any of the last four leaves out the rows that lack it.
const (
	// First is the kiosk, runner or page, and Second the flavor or type: a log's Columns.
	First Parts = 1 << iota
	Second
	Month
	Date
	Weekday
	Hour

	nameParts = First | Second
	timeParts = Month | Date | Weekday | Hour
)

// PartOf returns the part for one of a log's Columns: First or Second.
func PartOf(column int) Parts { return First << column }

// These are the grains in which each log is kept summed. Those with few totals come first.
var (
	visitsGrains = []Parts{
		0, First,
		Month, Month | First,
		Date, Date | First,
	}
	diaryGrains = []Parts{
		0, Second, First, First | Second,
		Month, Month | Second, Month | First, Month | First | Second,
		Date, Date | Second, Date | First | Second,
	}
	salesGrains = []Parts{
		0, Second, First, First | Second,
		Month, Month | Second, Month | First, Month | First | Second,
		Date, Date | Second, Date | First | Second,
		Date | Hour, Weekday | Hour | First,
	}
)

// hasAny reports whether any of some parts is in the set.
func (p Parts) hasAny(some Parts) bool { return p&some != 0 }

// hasAll reports whether all of some parts are in the set.
func (p Parts) hasAll(some Parts) bool { return p&some == some }

// isPartial reports whether a grain holds only the rows of the blocks that are marked by_day.
func (p Parts) isPartial() bool { return p.hasAll(Date | First) }

// covers reports whether sums by the needed parts can be made from those of a grain.
func (p Parts) covers(needed Parts) bool {
	// A grain by time lacks the rows without a date, and one by hour those without a time.
	if p.hasAny(timeParts) != needed.hasAny(timeParts) || p.hasAny(Hour) != needed.hasAny(Hour) {
		return false
	}
	known := p
	if p.hasAny(Date) {
		known |= Month | Weekday
	}
	return known.hasAll(needed)
}

// NoHour is the hour of a row that has no time.
const NoHour = -1

// span returns what the column span holds in a grain, for a row's date and hour: nothing, a month, a weekday or a
// date, and then any hour after a space. It reports false if the grain leaves the row out.
func (p Parts) span(date string, hour int) (span string, ok bool) {
	if !p.hasAny(timeParts) {
		return "", true
	}
	if date == "" {
		return "", false
	}
	switch {
	case p.hasAny(Month):
		span = monthOf(date)
	case p.hasAny(Weekday):
		span = strconv.Itoa(calendar.Weekday(date))
	default:
		span = date
	}
	if !p.hasAny(Hour) {
		return span, true
	}
	if hour == NoHour {
		return "", false
	}
	return span + " " + strconv.Itoa(hour), true
}

func monthOf[Text string | []byte](date Text) Text { return date[:min(len(date), len("2006-01"))] }

// hourOf reads the one or two digits that a time starts with, or returns NoHour.
func hourOf(clock []byte) int {
	if len(clock) == 0 || !isDigit(clock[0]) {
		return NoHour
	}
	hour := int(clock[0] - '0')
	if len(clock) > 1 && isDigit(clock[1]) {
		hour = 10*hour + int(clock[1]-'0')
	}
	return hour
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
