package cell

import (
	"strconv"
	"time"
)

// Day is a calendar day as the number YYYYMMDD. Zero is an unknown day.
type Day int32

// Span is the range of some days. Its zero value holds none.
type Span struct{ First, Last Day }

// A Day's year has four digits, so that stored dates sort as text.
const minYear, maxYear = 1000, 9999

// NewDay returns a Day, or 0 if the calendar has no such day.
func NewDay(year, month, day int) Day {
	if year < minYear || year > maxYear || month < 1 || month > 12 || day < 1 {
		return 0
	}
	// Every month has 28 days, so most days need no look at the calendar.
	if day > 28 && day > daysIn(year, time.Month(month)) {
		return 0
	}
	return Day(year*1_00_00 + month*1_00 + day)
}

func daysIn(year int, month time.Month) int {
	// Day 0 of a month is the last day of the month before.
	return time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day()
}

// ISODay reads exactly YYYY-MM-DD, or returns 0.
func ISODay(b []byte) Day {
	if len(b) != len(time.DateOnly) || b[4] != '-' || b[7] != '-' {
		return 0
	}
	// A part that is not digits comes back as 0, which NewDay refuses.
	year, _ := Digits(b[:4])
	month, _ := Digits(b[5:7])
	day, _ := Digits(b[8:])
	return NewDay(int(year), int(month), int(day))
}

// Date returns the parts that NewDay takes.
func (d Day) Date() (year, month, day int) {
	return int(d / 1_00_00), int(d / 1_00 % 100), int(d % 100)
}

// String returns YYYY-MM-DD, or "" for an unknown day.
func (d Day) String() string {
	if d == 0 {
		return ""
	}
	return string(d.Append(nil))
}

// Append appends YYYY-MM-DD. A load writes millions of dates and times, for which package time is too slow.
func (d Day) Append(text []byte) []byte {
	year, month, day := d.Date()
	text = appendTwoDigits(appendTwoDigits(text, year/100), year%100)
	text = appendTwoDigits(append(text, '-'), month)
	return appendTwoDigits(append(text, '-'), day)
}

// AppendClock appends a second of the day as HH:MM:SS. A duration's hours take as many digits as they need.
func AppendClock(text []byte, second int64) []byte {
	hours := second / 3600
	if hours >= 100 {
		text = strconv.AppendInt(text, hours/100, 10)
	}
	text = appendTwoDigits(text, hours%100)
	text = appendTwoDigits(append(text, ':'), second/60%60)
	return appendTwoDigits(append(text, ':'), second%60)
}

func appendTwoDigits[Number int | int64](text []byte, n Number) []byte {
	return append(text, byte('0'+n/10), byte('0'+n%10))
}
