package calendar

import (
	"strings"
	"time"
)

// Previous returns the unit before, if the period is one, or else as many days before it.
func (p Period) Previous() Period {
	for _, unit := range Units {
		if whole, _ := unit.Around(p.Since); whole == p {
			before, _ := unit.Around(Add(p.Since, -1))
			return before
		}
	}
	return p.DaysBefore()
}

// DaysBefore returns as many days as the period has, up to its start.
func (p Period) DaysBefore() Period { return Period{Add(p.Since, -p.Days()), Add(p.Since, -1)} }

// YearAgo returns the same dates a year earlier. Whole months stay whole, and otherwise 29 February is the 28th.
func (p Period) YearAgo() Period {
	back := func(date string) time.Time {
		return parse(strings.Replace(date, "-02-29", "-02-28", 1)).AddDate(-1, 0, 0)
	}
	first, last := back(p.Since), back(p.Until)
	if first.Day() == 1 && parse(Add(p.Until, 1)).Day() == 1 {
		last = time.Date(last.Year(), last.Month()+1, 0, 0, 0, 0, 0, time.UTC)
	}
	return between(first, last)
}

// AsFarAs cuts the period to as many days as another has up to a date, if that lies before its end.
func (p Period) AsFarAs(other Period, date string) Period {
	if date < other.Since || date >= other.Until {
		return p
	}
	return p.Within(Period{Until: Add(p.Since, Period{other.Since, date}.Days()-1)})
}
