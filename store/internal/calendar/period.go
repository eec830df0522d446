// Package calendar works with periods of whole days: their names, the units they fall in, and what came before them.
package calendar

import (
	"cmp"
	"fmt"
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

// Weekdays names the days of the week, from Monday.
var Weekdays = []string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}

// Weekday returns a date's day of the week: 1 for Monday, to 7 for Sunday.
func Weekday(date string) int { return (int(parse(date).Weekday())+6)%7 + 1 }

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
		monday := day.AddDate(0, 0, 1-Weekday(date))
		return between(monday, monday.AddDate(0, 0, 6)), monday.Format(time.DateOnly)
	}
	months := map[Unit]int{"month": 1, "quarter": 3, "year": 12}[u]
	before := (int(day.Month()) - 1) / months * months
	first := time.Date(day.Year(), time.Month(before+1), 1, 0, 0, 0, 0, time.UTC)
	label = map[Unit]string{"month": date[:7], "quarter": fmt.Sprintf("%s-Q%d", date[:4], before/3+1), "year": date[:4]}[u]
	return between(first, first.AddDate(0, months, -1)), label
}
