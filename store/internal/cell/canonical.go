package cell

import (
	"bytes"
	"cmp"
	"encoding/binary"

	"github.com/tally/tally/store/internal/language"
)

// The first byte of a canonical form that is not text. Stored hashes depend on these.
const numberTag, dateTag, clockTag = 1, 2, 3

// AppendCanonical appends a form of a trimmed cell that stays the same when a
// spreadsheet saves it again: 2.50 as 2,5, 2026-03-01 as 01.03.2026, 9:05 as
// 09:05:00, true as TRUE. It serves to recognise records, and is never shown.
func AppendCanonical(out, b []byte) []byte {
	return appendCanonical(out, b, func(d Day) int64 { return int64(d) })
}

// AppendFormer is AppendCanonical as database format 5 has it, where 2 January
// and 1 February are alike. It serves to recognise the loads made in that format.
func AppendFormer(out, b []byte) []byte { return appendCanonical(out, b, unordered) }

// IsCanonicalDate reports whether a canonical form is a date's, which alone can have another former one.
func IsCanonicalDate(form []byte) bool { return len(form) > 0 && form[0] == dateTag }

func appendCanonical(out, b []byte, number func(Day) int64) []byte {
	if len(b) > 0 && len(b) <= 40 {
		if d, ok := anyNumber(b); ok {
			return appendPair(append(out, numberTag), d.Digits, int64(d.Scale))
		}
		if bytes.ContainsAny(b, "0123456789") {
			if w := parseWritten(b, language.CoreCalendar); w.dayFirst+w.monthFirst != 0 {
				return appendPair(append(out, dateTag), number(cmp.Or(w.dayFirst, w.monthFirst)), int64(w.second))
			}
			if before, after, second, ok := cutClock(b); ok && len(before)+len(after) == 0 {
				return appendPair(append(out, clockTag), 0, int64(second))
			}
		}
	}
	return appendLowered(out, b)
}

// appendLowered appends text singly spaced, with its ASCII letters in lower case.
func appendLowered(out, b []byte) []byte {
	space := false
	for _, c := range b {
		switch {
		case c <= ' ':
			space = true
			continue
		case c >= 'A' && c <= 'Z':
			c += 'a' - 'A'
		}
		if space {
			out, space = append(out, ' '), false
		}
		out = append(out, c)
	}
	return out
}

func anyNumber(b []byte) (Decimal, bool) {
	if n, ok := Digits(b); ok {
		return Decimal{Digits: n}, true
	}
	if !isDigit(b[len(b)-1]) {
		return Decimal{}, false
	}
	d, ok := ParseDecimal(b, '.')
	if !ok {
		d, ok = ParseDecimal(b, ',')
	}
	// A float keeps 15 digits: a workbook writes 2.55 as 2.5499999999999998.
	if extra := min(d.Scale, 3); d.Digits >= 1e15 || d.Digits <= -1e15 || d.Scale == maxScale {
		unit := powersOfTen[extra]
		half := unit / 2
		if d.Digits < 0 {
			half = -half
		}
		d = Decimal{(d.Digits + half) / unit, d.Scale - extra}.withoutTrailingZeros()
	}
	return d, ok && d.Digits != huge && d.Digits != -huge
}

// unordered returns the same number for a day and for the one with its month and day exchanged.
func unordered(d Day) int64 {
	month, day := int64(d/100%100), int64(d%100)
	return int64(d/10000)*10000 + min(month, day)*100 + max(month, day)
}

func appendPair(out []byte, a, b int64) []byte {
	return binary.AppendVarint(binary.AppendVarint(out, a), b)
}
