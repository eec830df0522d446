package calendar

import (
	"fmt"
	"time"
)

// Unit is a length of period that the calendar is divided into.
type Unit string

// These are the units. A week runs from Monday to Sunday.
const (
	Day     Unit = "day"
	Week    Unit = "week"
	Month   Unit = "month"
	Quarter Unit = "quarter"
	Year    Unit = "year"
)

// Units lists the units, shortest first.
var Units = []Unit{Day, Week, Month, Quarter, Year}

const (
	monthsInQuarter = 3
	monthsInYear    = 12
)

// Around returns the whole unit that holds a date, and its label: 2026-03-01, 2026-03, 2026-Q1 or 2026. A week's label
// is the date of its Monday. The unit must be one of Units.
func (u Unit) Around(date string) (p Period, label string) {
	day := parse(date)
	switch u {
	case Day:
		return Period{Since: date, Until: date}, date
	case Week:
		monday := day.AddDate(0, 0, 1-Weekday(date))
		sunday := monday.AddDate(0, 0, 6)
		return between(monday, sunday), format(monday)
	case Month:
		return wholeMonths(day.Year(), day.Month(), 1), date[:len("YYYY-MM")]
	case Quarter:
		quarter := (int(day.Month())-1)/monthsInQuarter + 1
		label = fmt.Sprintf("%s-Q%d", date[:len("YYYY")], quarter)
		return wholeMonths(day.Year(), firstMonthOf(quarter), monthsInQuarter), label
	case Year:
		return wholeMonths(day.Year(), time.January, monthsInYear), date[:len("YYYY")]
	}
	panic("calendar: no unit is named " + u)
}

// before returns the whole unit before the one that holds a date.
func (u Unit) before(date string) Period {
	current, _ := u.Around(date)
	previous, _ := u.Around(Add(current.Since, -1))
	return previous
}

func firstMonthOf(quarter int) time.Month { return time.Month((quarter-1)*monthsInQuarter + 1) }

func wholeMonths(year int, from time.Month, count int) Period {
	first := time.Date(year, from, 1, 0, 0, 0, 0, time.UTC)
	return between(first, first.AddDate(0, count, -1))
}
