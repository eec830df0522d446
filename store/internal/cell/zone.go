package cell

import (
	"bytes"
	"time"
	"unicode"
)

// Zone moves the times of one column into a time zone. Its zero value moves none.
type Zone struct {
	To *time.Location
	// FromUTC is set if a time that names no zone is known to be in UTC.
	FromUTC bool
}

// Move returns m, which was read from the trimmed cell b, as the zone's clocks show it.
// It stays as written unless the cell tells which instant it is.
func (z Zone) Move(m Moment, b []byte) Moment {
	if z.To == nil || m.Day == 0 {
		return m
	}
	offset, ok := offsetOf(b)
	if !ok && (!z.FromUTC || bytes.IndexByte(b, ':') < 0) {
		return m
	}
	t := m.Day.utc(int(m.Second) - offset)
	if moved := momentOf(t.In(z.To)); moved.Day != 0 {
		return moved
	}
	return m
}

// offsetOf returns how many seconds a date's clock is ahead of UTC, if the date says so.
func offsetOf(b []byte) (seconds int, ok bool) {
	colon := bytes.IndexByte(b, ':')
	if colon < 0 {
		digits := len(b) - len(bytes.TrimLeft(b, "0123456789"))
		isUnix := digits == 9 || digits == 10 || digits == 13 || digits == 16
		return 0, isUnix
	}
	_, b = cutHalfDay(0, Trim(bytes.TrimLeft(b[colon:], "0123456789:.,")))
	b = Trim(b)
	rest := bytes.TrimLeftFunc(b, unicode.IsUpper)
	name := string(b[:len(b)-len(rest)])
	rest = Trim(rest)
	if len(rest) < 2 || rest[0] != '+' && rest[0] != '-' || !isDigit(rest[1]) {
		return 0, name == "Z" || name == "UTC" || name == "GMT" || name == "UT"
	}
	hours, width := leadingNumber(rest[1:])
	minutes := 0
	if width > 2 {
		hours, minutes = hours/100, hours%100
	} else if after, ok := bytes.CutPrefix(rest[1+width:], []byte(":")); ok {
		minutes, _ = leadingNumber(after[:min(len(after), 2)])
	}
	if width > 4 || hours > 23 || minutes > 59 {
		return 0, false
	}
	seconds = hours*3600 + minutes*60
	if rest[0] == '-' {
		seconds = -seconds
	}
	return seconds, true
}
