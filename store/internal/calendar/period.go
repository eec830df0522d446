// Package calendar works with periods of whole days. It takes dates as YYYY-MM-DD and names such as last-month, and
// gives the days of a period, the week or month that holds a date, and the earlier period to compare with. Start with
// Period. The caller checks that its dates are valid.
package calendar

import (
	"cmp"
	"time"
)

// Period is a range of days as YYYY-MM-DD, both ends included. An end that is empty is open.
type Period struct{ Since, Until string }

func between(first, last time.Time) Period {
	// Dates are compared as text, in which a year of five digits would come first.
	if latest := parse(lastDate); last.After(latest) {
		last = latest
	}
	return Period{Since: format(first), Until: format(last)}
}

// IsSet reports whether the period leaves anything out.
func (p Period) IsSet() bool { return p != Period{} }

// Bounds returns the first and last day, with a far date for an open end.
func (p Period) Bounds() (since, until string) {
	return cmp.Or(p.Since, firstDate), cmp.Or(p.Until, lastDate)
}

// Days counts the days of a period that has both ends.
func (p Period) Days() int {
	// A time.Duration would overflow after 292 years.
	seconds := parse(p.Until).Unix() - parse(p.Since).Unix()
	return int(seconds/secondsInDay) + 1
}

// Within returns the days that two periods share.
func (p Period) Within(other Period) Period {
	shared := Period{Since: max(p.Since, other.Since), Until: min(p.Until, other.Until)}
	if shared.Until == "" {
		// An open end is the least as text, but it lies after any date.
		shared.Until = cmp.Or(p.Until, other.Until)
	}
	return shared
}

// String describes the period.
func (p Period) String() string {
	switch {
	case !p.IsSet():
		return "all dates"
	case p.Since == p.Until:
		return p.Since
	case p.Until == "":
		return "since " + p.Since
	case p.Since == "":
		return "until " + p.Until
	}
	return p.Since + " to " + p.Until
}

// Previous returns the period just before. For a whole Unit, such as a month, that is the whole unit before it. For
// any other period it is DaysBefore.
func (p Period) Previous() Period {
	for _, unit := range Units {
		if whole, _ := unit.Around(p.Since); whole == p {
			return unit.before(p.Since)
		}
	}
	return p.DaysBefore()
}

// DaysBefore returns as many days as the period has, ending on the day before it starts.
func (p Period) DaysBefore() Period {
	return Period{Since: Add(p.Since, -p.Days()), Until: Add(p.Since, -1)}
}

// YearAgo returns the same dates a year earlier. Whole months stay whole, and otherwise 29 February is the 28th.
func (p Period) YearAgo() Period {
	first := yearBefore(p.Since)
	last := yearBefore(p.Until)
	isWholeMonths := first.Day() == 1 && parse(Add(p.Until, 1)).Day() == 1
	if isWholeMonths {
		last = endOfMonth(last)
	}
	return between(first, last)
}

// AsFarAs shortens the period so that it can be compared with another that is still running today. It keeps as many
// days as the other has had, today included. If the other has ended or not begun, the period stays whole.
func (p Period) AsFarAs(running Period, today string) Period {
	if today < running.Since || today >= running.Until {
		return p
	}
	soFar := Period{Since: running.Since, Until: today}
	return p.Within(Period{Until: Add(p.Since, soFar.Days()-1)})
}
