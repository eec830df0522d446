package dashboard

import "time"

// Dates are text, as YYYY-MM-DD, so they sort and compare as text does.

const secondsInDay = 24 * 60 * 60

// midnight returns the start of a date, in UTC.
func midnight(date string) time.Time {
	start, _ := time.Parse(time.DateOnly, date)
	return start
}

func addDays(date string, n int) string { return midnight(date).AddDate(0, 0, n).Format(time.DateOnly) }

// daysBetween does not use a time.Duration, which cannot hold the centuries that a mistyped year may span.
func daysBetween(from, to string) int {
	return int((midnight(to).Unix() - midnight(from).Unix()) / secondsInDay)
}

func longDate(date string) string { return midnight(date).Format("2 Jan 2006") }

// dayRange is the days from since to until, both included. An empty end is open.
type dayRange struct{ since, until string }

// daysEnding returns the n days up to a date.
func daysEnding(date string, n int) dayRange { return dayRange{since: addDays(date, 1-n), until: date} }

func (r dayRange) isSet() bool { return r != dayRange{} }

func (r dayRange) holds(date string) bool {
	return date >= r.since && (r.until == "" || date <= r.until)
}

func (r dayRange) overlaps(other dayRange) bool { return r.holds(other.since) || other.holds(r.since) }

// shifted returns the range so many days later.
func (r dayRange) shifted(days int) dayRange {
	return dayRange{addDays(r.since, days), addDays(r.until, days)}
}

func (r dayRange) length() int { return daysBetween(r.since, r.until) + 1 }

func (r dayRange) isInOneYear() bool { return midnight(r.since).Year() == midnight(r.until).Year() }

func (r dayRange) isInOneMonth() bool {
	return r.isInOneYear() && midnight(r.since).Month() == midnight(r.until).Month()
}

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
	case r.isInOneMonth():
		return midnight(r.since).Format("2–") + longDate(r.until)
	case r.isInOneYear():
		return midnight(r.since).Format("2 Jan – ") + longDate(r.until)
	}
	return longDate(r.since) + " – " + longDate(r.until)
}
