package cell

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// This file reads the digits of one number, when its decimal mark is known.

// IsDigit reports whether a byte is one of 0 to 9.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

// Digits reads a cell that is nothing but one to eighteen digits.
func Digits(b []byte) (n int64, ok bool) {
	if len(b) == 0 || len(b) > maxDigits {
		return 0, false
	}
	for _, c := range b {
		if !IsDigit(c) {
			return 0, false
		}
		n = n*10 + int64(c-'0')
	}
	return n, true
}

// Narrow turns full-width digits and signs, as East Asian keyboards type them, into plain ones.
func Narrow(b []byte) []byte {
	// In UTF-8, each of them starts with this byte.
	const fullWidthStart = 0xef
	if bytes.IndexByte(b, fullWidthStart) >= 0 {
		return width.Fold.Bytes(b)
	}
	return b
}

// ParseDecimal reads a trimmed number whose decimal mark is '.' or ','. The other mark, a space or an apostrophe may
// group its digits in threes, and commas also as in India. It may have a sign or an exponent. A number too large to
// hold is read as 10^18.
func ParseDecimal(b []byte, mark byte) (Decimal, bool) {
	groupMark := byte(',')
	if mark == ',' {
		groupMark = '.'
	}
	b, isNegative := cutSign(Narrow(b))
	b, exponent, ok := cutExponent(b, groupMark)
	if !ok {
		return Decimal{}, false
	}
	whole, fraction, _ := bytes.Cut(b, []byte{mark})
	// This holds any real number's digits without an allocation.
	var buffer [40]byte
	digits, ok := appendUngrouped(buffer[:0], whole, groupMark)
	if !ok && groupMark == ',' && isGroupedAsInIndia(whole) {
		digits, ok = bytes.ReplaceAll(whole, []byte(","), nil), true
	}
	if !ok || !AreAllDigits(fraction) {
		return Decimal{}, false
	}
	digits = append(digits, fraction...)
	if len(digits) == 0 {
		return Decimal{}, false
	}
	d := decimalOf(digits, len(fraction)-exponent)
	if isNegative {
		d.Digits = -d.Digits
	}
	return d, true
}

// AreAllDigits reports whether a text has no byte but 0 to 9. An empty one has none.
func AreAllDigits(b []byte) bool {
	for _, c := range b {
		if !IsDigit(c) {
			return false
		}
	}
	return true
}

// cutSign takes the sign off a number. It knows the typographic minus, and the accountant's (3) and 3- for -3.
func cutSign(b []byte) (rest []byte, isNegative bool) {
	if rest, ok := bytes.CutSuffix(b, []byte("-")); ok {
		return rest, true
	}
	if len(b) == 0 || IsDigit(b[0]) {
		return b, false
	}
	if b[0] == '(' && b[len(b)-1] == ')' {
		return b[1 : len(b)-1], true
	}
	first, size := utf8.DecodeRune(b)
	switch first {
	case '-', '−':
		return b[size:], true
	case '+':
		return b[size:], false
	}
	return b, false
}

// cutExponent takes the E+3 off a number such as 1.5E+3. It fails if that is malformed. It also fails if the number
// holds a groupMark, since no program groups the digits before an exponent.
func cutExponent(b []byte, groupMark byte) (rest []byte, exponent int, ok bool) {
	i := bytes.IndexAny(b, "eE")
	if i < 0 {
		return b, 0, true
	}
	n, err := strconv.ParseInt(string(b[i+1:]), 10, 16)
	if err != nil || bytes.IndexByte(b[:i], groupMark) >= 0 {
		return nil, 0, false
	}
	return b[:i], int(n), true
}

// appendUngrouped appends the digits of a number's whole part to an empty slice. It fails unless they are in one
// piece, or are grouped in threes by one separator.
func appendUngrouped(digits, whole []byte, groupMark byte) ([]byte, bool) {
	const fullGroup = 3
	var separator rune
	inGroup := 0
	for _, r := range string(whole) {
		switch r {
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
			digits = append(digits, byte(r))
			inGroup++
		case rune(groupMark), ' ', '\u00a0', '\u202f', '\u2009', '\'', '’':
			// The first group may be short. It does not start with 0, as 0,125 can only be a fraction.
			endsFirstGroup := separator == 0 && inGroup >= 1 && inGroup <= fullGroup && digits[0] != '0'
			endsLaterGroup := r == separator && inGroup == fullGroup
			if !endsFirstGroup && !endsLaterGroup {
				return nil, false
			}
			separator = r
			inGroup = 0
		default:
			return nil, false
		}
	}
	return digits, separator == 0 || inGroup == fullGroup
}

// isGroupedAsInIndia reports whether a number's whole part is like 12,34,567: pairs, and then three digits.
func isGroupedAsInIndia(whole []byte) bool {
	rest, hasGroup := cutLastGroup(whole, len("567"))
	if !hasGroup {
		return false
	}
	for hasGroup && len(rest) > len("12") {
		rest, hasGroup = cutLastGroup(rest, len("34"))
	}
	return len(rest) > 0 && rest[0] != '0' && AreAllDigits(rest)
}

// cutLastGroup takes a comma and so many digits from the end of b. It returns nil if b does not end so.
func cutLastGroup(b []byte, size int) (rest []byte, ok bool) {
	comma := len(b) - size - 1
	if comma < 0 || b[comma] != ',' || !AreAllDigits(b[comma+1:]) {
		return nil, false
	}
	return b[:comma], true
}

// decimalOf returns digits / 10^scale, for any number of digits and any scale. It drops the places that do not fit.
func decimalOf(digits []byte, scale int) Decimal {
	digits = bytes.TrimLeft(digits, "0")
	if len(digits) == 0 {
		return Decimal{}
	}
	if wholeDigits := len(digits) - scale; wholeDigits > maxDigits {
		return Decimal{Digits: tooLarge}
	}
	if extra := max(len(digits)-maxDigits, scale-maxScale); extra > 0 {
		digits = digits[:max(len(digits)-extra, 0)]
		scale -= extra
	}
	// If no digit is left, the number is 0.
	n, _ := Digits(digits)
	if scale < 0 {
		return Decimal{Digits: n * powersOfTen[-scale]}
	}
	return NewDecimal(n, scale)
}
