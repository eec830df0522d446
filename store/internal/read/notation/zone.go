package notation

import (
	"bytes"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
)

// cutZone takes Z, CET, +01:00, GMT-0500 (EST) and the like from the start of b, and returns the seconds by which that
// zone is ahead of UTC. Of the names, only those of UTC give an offset, since one such as IST can mean several zones.
func cutZone(b []byte) (offset int32, isKnown bool, rest []byte) {
	name, rest := cutZoneName(b)
	hasSign := startsWith(rest, '+') || startsWith(rest, '-')
	if !hasSign || !startsWithDigit(rest[1:]) {
		return 0, isUTC(name), rest
	}
	offset, isKnown, rest = cutOffset(rest)
	if isOnlyZoneName(rest) {
		rest = nil
	}
	return offset, isKnown, rest
}

// maxZoneName is the most letters in a zone's abbreviation, such as ACWST.
const maxZoneName = 5

// cutZoneName takes an abbreviation in capitals from the start of b, if there is one.
func cutZoneName(b []byte) (name, rest []byte) {
	rest = bytes.TrimLeftFunc(b, unicode.IsUpper)
	name = b[:len(b)-len(rest)]
	// The M of Mar is no zone. All small letters, in any alphabet, come after 'a'.
	startsWord := len(rest) > 0 && rest[0] >= 'a'
	if len(name) > maxZoneName || startsWord {
		return nil, b
	}
	return name, cell.Trim(rest)
}

func isUTC(name []byte) bool {
	switch string(name) {
	case "Z", "UTC", "GMT", "UT":
		return true
	}
	return false
}

// cutOffset takes +1, -05, +0530 or +05:30 from b, which starts with a sign and a digit. It reports whether a zone
// could have that offset.
func cutOffset(b []byte) (offset int32, isValid bool, rest []byte) {
	number, width := leadingNumber(b[1:])
	var hours, minutes int
	if width > len("HH") {
		hours = number / 100
		minutes = number % 100
	} else {
		hours = number
		if after, ok := bytes.CutPrefix(b[1+width:], []byte(":")); ok {
			minutes, _ = leadingNumber(after[:min(len(after), len("MM"))])
		}
	}
	offset = int32(hours*secondsInHour + minutes*secondsInMinute)
	if b[0] == '-' {
		offset = -offset
	}
	isValid = width <= len("HHMM") && hours < 24 && minutes < 60
	return offset, isValid, cell.Trim(bytes.TrimLeft(b[1:], "0123456789:"))
}

// isOnlyZoneName reports whether what follows an offset only names its zone, as EST and (Eastern Standard Time) do.
func isOnlyZoneName(b []byte) bool {
	isInBrackets := startsWith(b, '(') && b[len(b)-1] == ')'
	isInCapitals := len(bytes.TrimLeftFunc(b, unicode.IsUpper)) == 0
	return isInBrackets || isInCapitals
}
