package cell

import "math/big"

// Decimal is the exact number Digits / 10^Scale. Its fraction does not end in a zero, so equal numbers are ==.
type Decimal struct {
	Digits int64
	// Scale counts the places after the decimal mark.
	Scale int
}

const (
	// maxDigits is the most digits that always fit in an int64.
	maxDigits = 18
	// maxScale is the most places that are kept. Any more are a float's error, as in 3.0000000000000004.
	maxScale = 15
	// tooLarge stands for every number of more than maxDigits. It is over the limit of every field.
	tooLarge = 1e18
)

var powersOfTen = [maxDigits + 1]int64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
}

// NewDecimal returns digits / 10^scale. The scale is from 0 to 15.
func NewDecimal(digits int64, scale int) Decimal {
	for scale > 0 && digits%10 == 0 {
		digits /= 10
		scale--
	}
	return Decimal{Digits: digits, Scale: scale}
}

// Denominator returns 10^Scale, which Digits is divided by.
func (d Decimal) Denominator() int64 { return powersOfTen[d.Scale] }

// Floor returns the whole part of a number that is not negative.
func (d Decimal) Floor() int64 { return d.Digits / d.Denominator() }

// A number that is within 1/noiseOneIn of a round number counts as that number. A
// spreadsheet's formula can leave 2.9999999 where it shows 3.
const noiseOneIn = 100_000

// Whole returns the nearest whole number, and whether d is within 0.00001 of it.
func (d Decimal) Whole() (int64, bool) { return d.Nearest(0) }

// Nearest returns the digits of the nearest number that has so many places, and whether d is within 0.00001 of that. A
// half is rounded away from zero. Those digits must fit in an int64.
func (d Decimal) Nearest(places int) (digits int64, isNear bool) {
	if d.Scale <= places {
		return d.Digits * powersOfTen[places-d.Scale], true
	}
	step := powersOfTen[d.Scale-places]
	size := max(d.Digits, -d.Digits)
	nearest := (size + step/2) / step
	distance := max(size-nearest*step, nearest*step-size)
	if d.Digits < 0 {
		nearest = -nearest
	}
	return nearest, distance <= d.Denominator()/noiseOneIn
}

// String returns the number with a point, and all the places of its Scale.
func (d Decimal) String() string {
	return new(big.Rat).SetFrac64(d.Digits, d.Denominator()).FloatString(d.Scale)
}

// Float returns the nearest float.
func (d Decimal) Float() float64 { return float64(d.Digits) / float64(d.Denominator()) }
