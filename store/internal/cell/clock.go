package cell

import (
	"bytes"
	"unicode"
)

// cutClock takes the time of day and its zone out of a cell, and returns what
// stood before and after. The zone is dropped: the day is kept as written.
func cutClock(b []byte) (before, after []byte, second int32, ok bool) {
	colon := bytes.IndexByte(b, ':')
	if colon < 0 {
		return b, nil, 0, true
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
			return nil, nil, 0, false
		}
		clock[i], after = n, after[width:]
		if i == 2 || !bytes.HasPrefix(after, []byte(":")) {
			break
		}
		after = after[1:]
	}
	if len(after) > 1 && (after[0] == '.' || after[0] == ',') && isDigit(after[1]) {
		after = bytes.TrimLeft(after[1:], "0123456789")
	}
	hour, after := cutHalfDay(clock[0], Trim(after))
	ok = hour <= 24 && clock[1] < 60 && clock[2] <= 60
	return before, cutZone(Trim(after)), int32(hour*3600 + clock[1]*60 + clock[2]), ok
}

// Clock returns the second of the day in a trimmed cell that holds only a time, or else 0.
func Clock(b []byte) int32 {
	before, after, second, ok := cutClock(b)
	if !ok || len(before)+len(after) > 0 {
		return 0
	}
	return second
}

// cutHalfDay takes am or pm from the start of b, and returns the hour out of 24.
func cutHalfDay(hour int, b []byte) (int, []byte) {
	for i, mark := range []string{"am", "pm", "a.m.", "p.m."} {
		if len(b) >= len(mark) && bytes.EqualFold(b[:len(mark)], []byte(mark)) {
			return hour%12 + i%2*12, b[len(mark):]
		}
	}
	return hour, b
}

// cutZone removes Z, CET, +01:00, GMT-0500 (EST) and the like.
func cutZone(b []byte) []byte {
	if rest := bytes.TrimLeftFunc(b, unicode.IsUpper); len(b)-len(rest) <= 5 && (len(rest) == 0 || rest[0] < 'a') {
		b = Trim(rest)
	}
	if len(b) > 1 && (b[0] == '+' || b[0] == '-') && isDigit(b[1]) {
		b = Trim(bytes.TrimLeft(b[1:], "0123456789:"))
		if len(b) > 0 && (b[0] == '(' && b[len(b)-1] == ')' || len(bytes.TrimLeftFunc(b, unicode.IsUpper)) == 0) {
			return nil
		}
	}
	return b
}
