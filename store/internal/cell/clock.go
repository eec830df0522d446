package cell

import (
	"bytes"
	"time"
	"unicode"
)

// Moment is what a cell says of a day and a time. Its zero value says nothing.
type Moment struct {
	Day Day
	// Second counts from midnight, and Offset is how many seconds the clock is ahead of UTC.
	Second, Offset      int32
	HasClock, HasOffset bool
}

func momentOf(t time.Time) Moment {
	year, month, day := t.Date()
	hour, minute, second := t.Clock()
	return Moment{Day: newDay(year, int(month), day), Second: int32(hour*3600 + minute*60 + second), HasClock: true}
}

// In returns a Moment that has a day and an offset as the clocks of a zone show it.
func (m Moment) In(zone *time.Location) Moment {
	if moved := momentOf(m.Day.utc(int(m.Second - m.Offset)).In(zone)); moved.Day != 0 {
		return moved
	}
	return m
}

// ReadClock reads the time of day in a trimmed cell, such as 9:30:15 PM, 9 pm, 10h30, 10.30 or a spreadsheet's
// 0.4375. The result has a Day if the cell starts with an ISO date, and lacks HasClock if the cell holds no time.
func ReadClock(b []byte) Moment {
	if len(b) == len(time.TimeOnly) && b[2] == ':' && b[5] == ':' {
		// This is how most tills write it, millions of times.
		hour, okHour := Digits(b[:2])
		minute, okMinute := Digits(b[3:5])
		if second, ok := Digits(b[6:]); ok && okHour && okMinute && hour < 24 && minute < 60 && second < 60 {
			return Moment{Second: int32(hour*3600 + minute*60 + second), HasClock: true}
		}
	}
	var room [16]byte
	_, width := leadingNumber(b)
	switch rest := b[width:]; {
	case width == 0 || width > 2 || len(rest) == 0 || len(b) > len(room)-3 && b[0] != '0' || bytes.IndexByte(b, ':') >= 0:
	case width == 1 && b[0] == '0' && len(rest) != len(".30"):
		if d, ok := ParseDecimal(b, rest[0]); ok && (rest[0] == '.' || rest[0] == ',') {
			return Moment{Second: momentOf(SerialTime(d.Float(), false)).Second, HasClock: true}
		}
	case (rest[0] == '.' || rest[0] == 'h') && len(rest) > 2 && len(bytes.TrimLeft(rest[1:], digits)) == len(rest)-3:
		b = append(append(append(room[:0], b[:width]...), ':'), rest[1:]...)
	default:
		if _, after, ok := cutHalfDay(Trim(rest)); ok && len(after) == 0 {
			b = append(append(append(room[:0], b[:width]...), ":00"...), rest...)
		}
	}
	before, _, m, _ := cutClock(b)
	m.Day = ISODay(before[:min(len(before), len(time.DateOnly))])
	return m
}

// cutClock takes the time of day and its zone out of a cell, and returns what
// stood before and after. It fails for a colon that is not part of a time.
func cutClock(b []byte) (before, after []byte, m Moment, ok bool) {
	colon := bytes.IndexByte(b, ':')
	if colon < 0 {
		return b, nil, m, true
	}
	start := colon
	for start > 0 && isDigit(b[start-1]) {
		start--
	}
	before, after = b[:start], b[start:]
	if colon-start == 4 { // an access log's 01/Mar/2026:23:59:01
		before, after = b[:colon], b[colon+1:]
	}
	var clock [3]int
	for i := range clock {
		n, width := leadingNumber(after)
		if width == 0 || width > 2 {
			return nil, nil, m, false
		}
		clock[i], after = n, after[width:]
		if i == 2 || len(after) == 0 || after[0] != ':' {
			break
		}
		after = after[1:]
	}
	hour, minute, second := clock[0], clock[1], clock[2]
	if hour > 24 || minute > 59 || second > 60 {
		return nil, nil, m, false
	}
	if len(after) > 1 && (after[0] == '.' || after[0] == ',') && isDigit(after[1]) {
		after = bytes.TrimLeft(after[1:], digits)
	}
	after = Trim(after)
	if start, rest, ok := cutHalfDay(after); ok {
		hour, after = hour%12+start, Trim(rest)
	}
	m = Moment{Second: int32(hour%24*3600 + minute*60 + min(second, 59)), HasClock: true}
	if len(after) > 0 {
		m.Offset, m.HasOffset, after = cutZone(after)
	}
	return before, after, m, true
}

// cutHalfDay takes AM, pm or "p. m." from the start of b, and returns the hour at which that half of the day starts.
func cutHalfDay(b []byte) (hour int, rest []byte, ok bool) {
	const lower = 'a' - 'A'
	if len(b) < 2 || b[0]|lower != 'a' && b[0]|lower != 'p' {
		return 0, b, false
	}
	rest = Trim(bytes.TrimPrefix(b[1:], []byte(".")))
	if len(rest) == 0 || rest[0]|lower != 'm' {
		return 0, b, false
	}
	if b[0]|lower == 'p' {
		hour = 12
	}
	return hour, bytes.TrimPrefix(rest[1:], []byte(".")), true
}

// cutZone takes Z, CET, +01:00, GMT-0500 (EST) and the like from the start of b. Of the names, only UTC's give an offset.
func cutZone(b []byte) (offset int32, known bool, rest []byte) {
	if rest := bytes.TrimLeftFunc(b, unicode.IsUpper); len(b)-len(rest) <= 5 && (len(rest) == 0 || rest[0] < 'a') {
		switch string(b[:len(b)-len(rest)]) {
		case "Z", "UTC", "GMT", "UT":
			known = true
		}
		b = Trim(rest)
	}
	if len(b) < 2 || b[0] != '+' && b[0] != '-' || !isDigit(b[1]) {
		return 0, known, b
	}
	hours, width := leadingNumber(b[1:])
	minutes := 0
	if width > 2 {
		hours, minutes = hours/100, hours%100
	} else if after, ok := bytes.CutPrefix(b[1+width:], []byte(":")); ok {
		minutes, _ = leadingNumber(after[:min(len(after), 2)])
	}
	offset = int32(hours*3600 + minutes*60)
	if b[0] == '-' {
		offset = -offset
	}
	rest = Trim(bytes.TrimLeft(b[1:], digits+":"))
	if len(rest) > 0 && (rest[0] == '(' && rest[len(rest)-1] == ')' || len(bytes.TrimLeftFunc(rest, unicode.IsUpper)) == 0) {
		rest = nil
	}
	return offset, width <= 4 && hours < 24 && minutes < 60, rest
}

// ReadHour reads a trimmed cell that is a whole hour of the day, such as 14.
func ReadHour(b []byte) Moment {
	if hour, ok := Digits(b); ok && hour < 24 {
		return Moment{Second: int32(hour) * 3600, HasClock: true}
	}
	return Moment{}
}
