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

// cutZoneName takes a zone's abbreviation from the start of b, if there is one.
func cutZoneName(b []byte) (name, rest []byte) {
	rest = bytes.TrimLeftFunc(b, unicode.IsLetter)
	name = b[:len(b)-len(rest)]
	if !isZoneName(name) {
		return nil, b
	}
	return name, cell.Trim(rest)
}

// isZoneName reports whether a word is a zone's abbreviation. Nearly all are in capitals, and end in the T of Time.
func isZoneName(word []byte) bool {
	switch string(word) {
	case "Z", "UTC", "MSK", "MSD", "МСК", "MEZ", "MESZ", "WIB", "WITA", "HNE", "HAE", "HNEC", "HAEC":
		return true
	}
	return len(word) <= maxZoneName && bytes.HasSuffix(word, []byte("T")) && isInCapitals(word)
}

func isInCapitals(b []byte) bool { return len(bytes.TrimLeftFunc(b, unicode.IsUpper)) == 0 }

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
	// In 2:30-3:30 PM, what seemed an offset is the end of a range.
	_, _, isHalfDay := cutHalfDay(b)
	isAbbreviation := isInCapitals(b) && !isHalfDay
	return isInBrackets || isAbbreviation || isZoneName(b)
}
