package calendar

import (
	"strings"
	"time"
)

// These are the first and last dates that YYYY-MM-DD can hold.
const (
	firstDate = "0000-01-01"
	lastDate  = "9999-12-31"
)

const secondsInDay = 24 * 60 * 60

// parse returns a date's midnight in UTC, where every day has 24 hours.
func parse(date string) time.Time {
	day, _ := time.Parse(time.DateOnly, date)
	return day
}

func format(day time.Time) string { return day.Format(time.DateOnly) }

// Add returns the date so many days after another.
func Add(date string, days int) string { return format(parse(date).AddDate(0, 0, days)) }

// Weekdays names the days of the week, from Monday.
var Weekdays = []string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}

// Weekday returns a date's day of the week: 1 for Monday, to 7 for Sunday.
func Weekday(date string) int {
	weekday := parse(date).Weekday()
	if weekday == time.Sunday {
		return 7
	}
	return int(weekday)
}

// yearBefore returns the same date a year earlier, or the 28th for 29 February.
func yearBefore(date string) time.Time {
	date = strings.Replace(date, "-02-29", "-02-28", 1)
	return parse(date).AddDate(-1, 0, 0)
}

func endOfMonth(day time.Time) time.Time {
	// Day 0 of a month is the last day of the month before.
	return time.Date(day.Year(), day.Month()+1, 0, 0, 0, 0, 0, time.UTC)
}
