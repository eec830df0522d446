package notation

import (
	"bytes"
	"slices"
	"time"

	"github.com/tally/tally/store/internal/cell"
)

// ReadClock reads the time of day in a trimmed cell, such as 9:30:15 PM, 2:30p, PM 2:30, 9 pm, 10h30, 10.30 or a
// spreadsheet's 0.4375. The result has a Day if the cell starts with an ISO date. It lacks HasClock if the cell holds
// no time, or HasUnknownWords.
func ReadClock(b []byte) Moment {
	if m, ok := readPlainClock(b); ok {
		return m
	}
	if hour, rest, ok := cutColonlessHour(b); ok {
		// 0.30 is half past midnight, and 0.5 and 0.4375 are parts of a day.
		if string(hour) == "0" && len(rest) != len(".30") {
			return readDayFraction(b, rest[0])
		}
		b = withColon(hour, rest)
	}
	before, after, m, _ := cutClock(b)
	m.Day = cell.ISODay(before[:min(len(before), len(time.DateOnly))])
	if m.Day != 0 {
		before = bytes.TrimPrefix(before[len(time.DateOnly):], []byte("T"))
	}
	isUnderstood := hasOnlyKnownWords(before, m.hasHalfDay) && hasOnlyKnownWords(after, m.hasHalfDay)
	if m.HasClock && !isUnderstood {
		return Moment{HasUnknownWords: true}
	}
	return m.Moment
}

// LooksLikeClock reports whether a trimmed cell holds a time of day, even one that HasUnknownWords.
func LooksLikeClock(b []byte) bool {
	m := ReadClock(b)
	return m.HasClock || m.HasUnknownWords
}

// ReadHour reads a trimmed cell that is a whole hour of the day, such as 14. It returns the zero Moment for any other.
func ReadHour(b []byte) Moment {
	hour, ok := cell.Digits(b)
	if !ok || hour >= 24 {
		return Moment{}
	}
	return timeOfDay(int(hour), 0, 0)
}

// readPlainClock reads exactly HH:MM:SS. It is there for speed: most tills write that, millions of times.
func readPlainClock(b []byte) (Moment, bool) {
	if len(b) != len(time.TimeOnly) || b[2] != ':' || b[5] != ':' {
		return Moment{}, false
	}
	hour, isHour := cell.Digits(b[:2])
	minute, isMinute := cell.Digits(b[3:5])
	second, isSecond := cell.Digits(b[6:])
	ok := isHour && isMinute && isSecond && hour < 24 && minute < 60 && second < 60
	return timeOfDay(int(hour), int(minute), int(second)), ok
}

// maxColonlessBytes is the longest time without a colon. It has room for "10.30 p. m.", and keeps out a sentence or a
// date that only starts like a time.
const maxColonlessBytes = 13

// cutColonlessHour splits a cell that may be a time without a colon into its first one or two digits, and the rest.
func cutColonlessHour(b []byte) (hour, rest []byte, ok bool) {
	_, width := leadingNumber(b)
	if width == 0 || width > 2 || width == len(b) || contains(b, ':') {
		return nil, nil, false
	}
	// A part of a day may have any number of places.
	if len(b) > maxColonlessBytes && b[0] != '0' {
		return nil, nil, false
	}
	return b[:width], b[width:], true
}

// readDayFraction reads a spreadsheet's time, which is a part of a day: 0.4375 is 10:30.
func readDayFraction(b []byte, mark byte) Moment {
	if !isDecimalMark(mark) {
		return Moment{}
	}
	d, ok := cell.ParseDecimal(b, mark)
	if !ok {
		return Moment{}
	}
	return timeOfDay(SerialTime(d.Float(), false).Clock())
}

// withColon joins an hour and what follows it, with 10.30 and 10h30 as 10:30, and "9 pm" as "9:00 pm". It changes no
// other text.
func withColon(hour, rest []byte) []byte {
	_, minuteDigits := leadingNumber(rest[1:])
	hasSeparator := rest[0] == '.' || rest[0] == 'h'
	if hasSeparator && minuteDigits == 2 {
		return slices.Concat(hour, []byte(":"), rest[1:])
	}
	if _, after, ok := cutHalfDay(cell.Trim(rest)); ok && len(after) == 0 {
		return slices.Concat(hour, []byte(":00"), rest)
	}
	return slices.Concat(hour, rest)
}

// writtenClock is a time of day, and whether it was written with AM or PM.
type writtenClock struct {
	Moment
	hasHalfDay bool
}

// cutClock takes the time of day and its zone out of a cell, and returns what stood before and after them. A cell with
// no colon has no time, and all of it stands before. cutClock fails for a colon that is not part of a time.
func cutClock(b []byte) (before, after []byte, m writtenClock, ok bool) {
	colon := bytes.IndexByte(b, ':')
	if colon < 0 {
		return b, nil, writtenClock{}, true
	}
	before, after = splitAtHour(b, colon)
	clock, after, ok := cutClockNumbers(after)
	hour, minute, second := clock[0], clock[1], clock[2]
	// 24:00 is midnight, and a second of 60 is a leap second.
	if !ok || hour > 24 || minute > 59 || second > 60 {
		return nil, nil, writtenClock{}, false
	}
	after = cell.Trim(skipFraction(after))
	if half, rest, ok := cutHalfDay(after); ok {
		hour = half.hour(hour)
		after = cell.Trim(rest)
		m.hasHalfDay = true
	} else if half, rest, ok := cutClosingHalfDay(before); ok {
		hour = half.hour(hour)
		before = rest
		m.hasHalfDay = true
	}
	m.Moment = timeOfDay(hour%24, minute, min(second, 59))
	if len(after) > 0 {
		m.Offset, m.HasOffset, after = cutZone(after)
	}
	return before, after, m, true
}

// splitAtHour splits a cell where its time starts, given the index of its first colon.
func splitAtHour(b []byte, colon int) (before, clock []byte) {
	start := colon
	for start > 0 && cell.IsDigit(b[start-1]) {
		start--
	}
	// In an access log's 01/Mar/2026:23:59:01, the first colon follows the year.
	if colon-start == len("2026") {
		return b[:colon], b[colon+1:]
	}
	return b[:start], b[start:]
}

// cutClockNumbers takes the hour, minute and second from the start of b. Each has one or two digits, and the later ones
// may be left out.
func cutClockNumbers(b []byte) (clock [3]int, rest []byte, ok bool) {
	for i := range clock {
		if i > 0 {
			if !startsWith(b, ':') {
				break
			}
			b = b[1:]
		}
		n, width := leadingNumber(b)
		if width == 0 || width > 2 {
			return clock, nil, false
		}
		clock[i] = n
		b = b[width:]
	}
	return clock, b, true
}

// skipFraction returns what follows the fraction of a second that b starts with, if it starts with one.
func skipFraction(b []byte) []byte {
	if len(b) > 0 && isDecimalMark(b[0]) && startsWithDigit(b[1:]) {
		return skipDigits(b[1:])
	}
	return b
}
