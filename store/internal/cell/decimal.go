package cell

import (
	"bytes"
	"math/big"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Decimal is the exact number Digits / 10^Scale, with no trailing zero in its
// fraction, so that equal numbers are ==.
type Decimal struct {
	Digits int64
	Scale  int
}

const (
	maxScale = 15
	// huge stands for every number too large to hold. It exceeds maxCount and MaxDistance.
	huge = 1e18
)

var powersOfTen = func() (p [19]int64) {
	p[0] = 1
	for i := 1; i < len(p); i++ {
		p[i] = p[i-1] * 10
	}
	return p
}()

// Floor returns the whole part of a number that is not negative.
func (d Decimal) Floor() int64 { return d.Digits / powersOfTen[d.Scale] }

// Whole returns the nearest whole number, and whether d is within 0.00001 of it.
func (d Decimal) Whole() (int64, bool) {
	const places = 5
	unit, size := powersOfTen[d.Scale], max(d.Digits, -d.Digits)
	whole := (size + unit/2) / unit
	off := max(size-whole*unit, whole*unit-size)
	if d.Digits < 0 {
		whole = -whole
	}
	return whole, off <= unit/powersOfTen[places]
}

// String returns the number with all the places of its Scale.
func (d Decimal) String() string {
	return new(big.Rat).SetFrac64(d.Digits, powersOfTen[d.Scale]).FloatString(d.Scale)
}

// Float returns the nearest float.
func (d Decimal) Float() float64 { return float64(d.Digits) / float64(powersOfTen[d.Scale]) }

// Digits reads a cell that is nothing but one to eighteen digits.
func Digits(b []byte) (n int64, ok bool) {
	if len(b) == 0 || len(b) > 18 {
		return 0, false
	}
	for _, c := range b {
		if !isDigit(c) {
			return 0, false
		}
		n = n*10 + int64(c-'0')
	}
	return n, true
}

// ParseDecimal reads a trimmed number whose decimal mark is '.' or ','. The
// other mark, a space or an apostrophe may group its digits in threes.
func ParseDecimal(b []byte, mark byte) (Decimal, bool) {
	b, negative := cutSign(narrow(b))
	exponent := 0
	if i := bytes.IndexAny(b, "eE"); i >= 0 {
		e, err := strconv.ParseInt(string(b[i+1:]), 10, 16)
		if err != nil {
			return Decimal{}, false
		}
		b, exponent = b[:i], int(e)
		if bytes.IndexByte(b, otherMark(mark)) >= 0 {
			return Decimal{}, false
		}
	}
	whole, fraction, _ := bytes.Cut(b, []byte{mark})
	var room [40]byte
	digits, ok := appendUngrouped(room[:0], whole, otherMark(mark))
	if !ok || len(digits)+len(fraction) == 0 {
		return Decimal{}, false
	}
	for _, c := range fraction {
		if !isDigit(c) {
			return Decimal{}, false
		}
	}
	d := newDecimal(append(digits, fraction...), len(fraction)-exponent)
	if negative {
		d.Digits = -d.Digits
	}
	return d, true
}

// narrow turns full-width digits, whose first byte is 0xef, into plain ones.
func narrow(b []byte) []byte {
	if bytes.IndexByte(b, 0xef) >= 0 {
		return width.Fold.Bytes(b)
	}
	return b
}

func otherMark(mark byte) byte { return '.' + ',' - mark }

// cutSign knows the typographic minus, and the accountant's (3) and 3- for -3.
func cutSign(b []byte) (rest []byte, negative bool) {
	if rest, ok := bytes.CutSuffix(b, []byte("-")); ok {
		return rest, true
	}
	if len(b) == 0 || isDigit(b[0]) {
		return b, false
	}
	if b[0] == '(' && b[len(b)-1] == ')' {
		return b[1 : len(b)-1], true
	}
	if r, size := utf8.DecodeRune(b); r == '-' || r == '−' || r == '+' {
		return b[size:], r != '+'
	}
	return b, false
}

// appendUngrouped appends the digits of a whole part, and reports whether any groups in it are of three.
func appendUngrouped(digits, whole []byte, groupMark byte) ([]byte, bool) {
	var separator rune
	run := 0
	for _, r := range string(whole) {
		switch r {
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
			digits = append(digits, byte(r))
			run++
		case rune(groupMark), ' ', '\u00a0', '\u202f', '\u2009', '\'', '’':
			startsWell := separator == 0 && run >= 1 && run <= 3 && digits[0] != '0'
			if !startsWell && (r != separator || run != 3) {
				return nil, false
			}
			separator, run = r, 0
		default:
			return nil, false
		}
	}
	return digits, separator == 0 || run == 3
}

// newDecimal keeps 18 digits and 15 places. What it drops is far below a
// metre, and is how a float writes 3 as 3.0000000000000004.
func newDecimal(digits []byte, scale int) Decimal {
	digits = bytes.TrimLeft(digits, "0")
	if len(digits) > 0 && len(digits)-scale > 18 {
		return Decimal{Digits: huge}
	}
	if extra := max(len(digits)-18, scale-maxScale); extra > 0 {
		digits, scale = digits[:max(len(digits)-extra, 0)], scale-extra
	}
	n, _ := Digits(digits)
	if n == 0 {
		return Decimal{}
	}
	if scale < 0 {
		return Decimal{Digits: n * powersOfTen[-scale]}
	}
	return Decimal{n, scale}.withoutTrailingZeros()
}

func (d Decimal) withoutTrailingZeros() Decimal {
	for d.Scale > 0 && d.Digits%10 == 0 {
		d = Decimal{d.Digits / 10, d.Scale - 1}
	}
	return d
}
