// Package calendar works with periods of whole days: their names, the units they fall in, and what came before them.
package calendar

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Period is a range of days, as YYYY-MM-DD. Either end may be empty.
type Period struct{ Since, Until string }

// IsSet reports whether the period leaves anything out.
func (p Period) IsSet() bool { return p != Period{} }

// Bounds returns the first and last day, with a far date for an open end.
func (p Period) Bounds() (since, until string) {
	return cmp.Or(p.Since, "0000-01-01"), cmp.Or(p.Until, "9999-12-31")
}

// Within returns the days that two periods share.
func (p Period) Within(q Period) Period {
	if q.Until != "" && (p.Until == "" || q.Until < p.Until) {
		p.Until = q.Until
	}
	return Period{max(p.Since, q.Since), p.Until}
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

// Days are held as midnight in UTC, where each has 24 hours.

func parse(date string) time.Time {
	day, _ := time.Parse(time.DateOnly, date)
	return day
}

func between(first, last time.Time) Period {
	// Dates are compared as text, in which a year of five digits would come first.
	if last.Year() > 9999 {
		last = parse("9999-12-31")
	}
	return Period{first.Format(time.DateOnly), last.Format(time.DateOnly)}
}

// Add returns the date so many days after another.
func Add(date string, days int) string { return parse(date).AddDate(0, 0, days).Format(time.DateOnly) }

// Days counts the days of a period that has both ends.
func (p Period) Days() int { return int((parse(p.Until).Unix()-parse(p.Since).Unix())/86400) + 1 }

// Unit is a day, week, month, quarter or year. A week runs from Monday to Sunday.
type Unit string

// Units lists the units, shortest first.
var Units = []Unit{"day", "week", "month", "quarter", "year"}

// Around returns the unit that holds a date, and its label.
func (u Unit) Around(date string) (p Period, label string) {
	day := parse(date)
	switch u {
	case "day":
		return Period{date, date}, date
	case "week":
		monday := day.AddDate(0, 0, -(int(day.Weekday())+6)%7)
		return between(monday, monday.AddDate(0, 0, 6)), monday.Format(time.DateOnly)
	}
	months := map[Unit]int{"month": 1, "quarter": 3, "year": 12}[u]
	before := (int(day.Month()) - 1) / months * months
	first := time.Date(day.Year(), time.Month(before+1), 1, 0, 0, 0, 0, time.UTC)
	label = map[Unit]string{"month": date[:7], "quarter": fmt.Sprintf("%s-Q%d", date[:4], before/3+1), "year": date[:4]}[u]
	return between(first, first.AddDate(0, months, -1)), label
}

// Names lists the periods that depend on the day, and Forms the other ways to write one.
var Names, Forms = []string{
	"today", "yesterday", "this-week", "last-week", "this-month", "last-month", "this-quarter", "last-quarter", "this-year", "last-year",
}, []string{"last-N-days", "YYYY-MM", "YYYY-Qn", "YYYY"}

// Named returns the period of a name, as seen from today's date.
func Named(name, today string) (Period, bool) {
	if back := slices.Index([]string{"today", "yesterday"}, name); back >= 0 {
		return Period{Add(today, -back), Add(today, -back)}, true
	}
	for _, unit := range Units[1:] {
		if name == "this-"+string(unit) || name == "last-"+string(unit) {
			p, _ := unit.Around(today)
			if strings.HasPrefix(name, "last-") {
				p, _ = unit.Around(Add(p.Since, -1))
			}
			return p, true
		}
	}
	if n := LastDays(name); n > 0 {
		return Period{Add(today, -n), Add(today, -1)}, true
	}
	m := regexp.MustCompile(`^(\d{4})(?:-(0[1-9]|1[0-2])|-[Qq]([1-4]))?$`).FindStringSubmatch(name)
	if m == nil {
		return Period{}, false
	}
	unit, month := Unit("year"), "01"
	if m[2] != "" {
		unit, month = "month", m[2]
	} else if m[3] != "" {
		unit, month = "quarter", fmt.Sprintf("%02d", 3*int(m[3][0]-'0'))
	}
	p, _ := unit.Around(m[1] + "-" + month + "-01")
	return p, true
}

// LastDays returns the N of last-N-days, or 0 for any other name.
func LastDays(name string) int {
	digits := strings.TrimSuffix(strings.TrimPrefix(name, "last-"), "-days")
	n, _ := strconv.Atoi(digits)
	if name != fmt.Sprintf("last-%d-days", n) || n > 99_999 {
		return 0
	}
	return max(n, 0)
}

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

// AsFarAs cuts the period to as many days as another has had, if that one is still running today.
func (p Period) AsFarAs(running Period, today string) Period {
	if today < running.Since || today > running.Until {
		return p
	}
	return p.Within(Period{Until: Add(p.Since, Period{running.Since, today}.Days()-1)})
}
