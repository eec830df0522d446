package dashboard

import (
	"time"
)

// dayRange is the days from since to until, as YYYY-MM-DD. An empty end is open.
type dayRange struct{ since, until string }

func midnight(date string) time.Time {
	day, _ := time.Parse(time.DateOnly, date)
	return day
}

func addDays(date string, n int) string { return midnight(date).AddDate(0, 0, n).Format(time.DateOnly) }

func daysBetween(from, to string) int {
	return int((midnight(to).Unix() - midnight(from).Unix()) / 86400)
}

func longDate(date string) string { return midnight(date).Format("2 Jan 2006") }

// daysEnding returns the n days up to a date.
func daysEnding(date string, n int) dayRange { return dayRange{addDays(date, 1-n), date} }

func (r dayRange) isSet() bool { return r != dayRange{} }

func (r dayRange) length() int { return daysBetween(r.since, r.until) + 1 }

// String returns the range for people. It names a month or a year once if both ends are in it.
func (r dayRange) String() string {
	switch {
	case !r.isSet():
		return "all dates"
	case r.since == "":
		return "until " + longDate(r.until)
	case r.until == "":
		return "since " + longDate(r.since)
	case r.since == r.until:
		return longDate(r.since)
	case r.since[:7] == r.until[:7]:
		return midnight(r.since).Format("2–") + longDate(r.until)
	case r.since[:4] == r.until[:4]:
		return midnight(r.since).Format("2 Jan – ") + longDate(r.until)
	}
	return longDate(r.since) + " – " + longDate(r.until)
}
