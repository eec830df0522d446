package notation

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
)

// This file knows the words that may stand beside a time of day.

// halfDay is AM or PM. Its value is the hour at which it starts.
type halfDay int

const (
	morning   halfDay = 0
	afternoon halfDay = 12
)

// hour returns an hour of this half of the day by the clock of 24 hours. An hour past 12 is by that clock already.
func (h halfDay) hour(written int) int {
	if written > 12 {
		return written
	}
	return int(h) + written%12
}

// otherHalfDays are what Chinese, Japanese, Korean, Arabic, Greek, Turkish and Vietnamese systems write for AM and PM.
var otherHalfDays = map[string]halfDay{
	"上午": morning, "下午": afternoon,
	"午前": morning, "午後": afternoon,
	"오전": morning, "오후": afternoon,
	"ص": morning, "م": afternoon,
	"πμ": morning, "μμ": afternoon, "π.μ.": morning, "μ.μ.": afternoon,
	"ÖÖ": morning, "ÖS": afternoon,
	"SA": morning, "CH": afternoon,
}

// cutHalfDay takes AM, pm, "p. m.", p or the like from the start of b.
func cutHalfDay(b []byte) (half halfDay, rest []byte, ok bool) {
	switch {
	case len(b) == 0:
		return 0, b, false
	case b[0] == 'a', b[0] == 'A':
		half = morning
	case b[0] == 'p', b[0] == 'P':
		half = afternoon
	default:
		word, rest, _ := bytes.Cut(b, []byte(" "))
		half, ok = otherHalfDays[string(word)]
		return half, rest, ok
	}
	rest = cell.Trim(bytes.TrimPrefix(b[1:], []byte(".")))
	if startsWith(rest, 'm') || startsWith(rest, 'M') {
		return half, bytes.TrimPrefix(rest[1:], []byte(".")), true
	}
	// The letter may also start a word, or be the Spanish "to" of "12:30 a 13:30".
	next, _ := utf8.DecodeRune(b[1:])
	return half, rest, !unicode.IsLetter(next) && !startsWithDigit(rest)
}

// cutClosingHalfDay takes PM or the like from the end of what stands before a time.
func cutClosingHalfDay(before []byte) (half halfDay, rest []byte, ok bool) {
	before = cell.Trim(before)
	if len(before) == 0 || endsInDigit(before) {
		return 0, nil, false
	}
	rest = bytes.TrimRightFunc(before, func(r rune) bool { return unicode.IsLetter(r) || r == '.' })
	word := bytes.TrimLeft(before[len(rest):], ".")
	// Here a lone a is the Italian or Spanish "at", and SA is a Saturday.
	if len(word) < len("pm") || string(word) == "SA" {
		return 0, nil, false
	}
	half, left, ok := cutHalfDay(word)
	return half, rest, ok && len(left) == 0
}

var (
	clockFillers = language.About("clock fillers", "hours")
	// otherClockFillers are Nordic, Polish, Thai and East Asian.
	otherClockFillers = language.Of("kl klo godz น 年 月 日 년 월 일")
)

// hasOnlyKnownWords reports whether no word in a text could change the time of day beside it. An AM or PM cannot if the
// time has its own, as in "11:30 AM - 1:00 PM".
func hasOnlyKnownWords(b []byte, hasHalfDay bool) bool {
	if !bytes.ContainsFunc(b, unicode.IsLetter) {
		return true
	}
	b = zonePlace().ReplaceAll(slices.Concat([]byte(" "), b), nil)
	for word := range bytes.FieldsFuncSeq(b, func(r rune) bool { return !unicode.IsLetter(r) && r != '.' }) {
		_, left, isHalfDay := cutHalfDay(word)
		if hasHalfDay && isHalfDay && len(left) == 0 {
			continue
		}
		if !isKnownBesideClock(bytes.Trim(word, ".")) {
			return false
		}
	}
	return true
}

func isKnownBesideClock(word []byte) bool {
	if len(word) == 0 || isZoneName(word) {
		return true
	}
	text := string(word)
	isOfDate := language.InDate(text) != language.DateWord{}
	return isOfDate || clockFillers.Has(text) || otherClockFillers.Has(text)
}
