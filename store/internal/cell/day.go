package cell

import (
	"fmt"
	"time"
)

// Day is a calendar day as the number YYYYMMDD. Zero is an unknown day.
type Day int32

// newDay returns the day, or 0 if the calendar has no such day.
func newDay(year, month, day int) Day {
	if year < 1000 || year > 9999 || month < 1 || month > 12 || day < 1 {
		return 0
	}
	if day > 28 && day > time.Date(year, time.Month(month)+1, 0, 0, 0, 0, 0, time.UTC).Day() {
		return 0
	}
	return Day(year*10000 + month*100 + day)
}

// ISODay reads exactly YYYY-MM-DD, or returns 0.
func ISODay(b []byte) Day {
	if len(b) != len(time.DateOnly) || b[4] != '-' || b[7] != '-' {
		return 0
	}
	// A part that is not digits comes back as 0, which newDay refuses.
	year, _ := Digits(b[:4])
	month, _ := Digits(b[5:7])
	day, _ := Digits(b[8:])
	return newDay(int(year), int(month), int(day))
}

// String returns YYYY-MM-DD, or "" for an unknown day.
func (d Day) String() string {
	if d == 0 {
		return ""
	}
	year, month, day := d.parts()
	return fmt.Sprintf("%04d-%02d-%02d", year, month, day)
}

func (d Day) parts() (year, month, day int) { return int(d / 10000), int(d / 100 % 100), int(d % 100) }

// utc returns the instant that is some seconds after the day starts in UTC.
func (d Day) utc(seconds int) time.Time {
	year, month, day := d.parts()
	return time.Date(year, time.Month(month), day, 0, 0, seconds, 0, time.UTC)
}

// Span is the range of some days. Its zero value holds none.
type Span struct{ First, Last Day }

// SerialTime converts a spreadsheet's count of days, rounding to a second.
func SerialTime(days float64, from1904 bool) time.Time {
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if from1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	return time.Unix(epoch.Unix()+int64(days*86400+0.5), 0).UTC()
}
