package notation

import (
	"bytes"
	"fmt"
	"math/bits"
	"strings"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
)

// Unit is a unit of distance. Its value is its length in tenths of a millimetre, which is whole for each of them.
type Unit uint64

// These are the units of distance. The zero Unit is none.
const (
	Metre     Unit = 1_0000
	Kilometre Unit = 1000_0000
	Mile      Unit = 1609_3440
	Yard      Unit = 9144
)

var distanceUnits = []struct {
	unit   Unit
	symbol string
	names  language.List
}{
	{Metre, "m", language.About("metres")},
	{Kilometre, "km", language.About("kilometres")},
	{Mile, "mi", language.About("miles")},
	{Yard, "yd", language.About("yards")},
}

// String returns the unit's symbol, or "" for none.
func (u Unit) String() string {
	for _, known := range distanceUnits {
		if known.unit == u {
			return known.symbol
		}
	}
	return ""
}

// UnitNamed returns the unit of distance that has a symbol or name, in any case and language, or 0.
func UnitNamed(name string) Unit {
	name = strings.TrimSuffix(name, ".")
	if !isWord(name) {
		return 0
	}
	folded := language.Fold(name)
	for _, known := range distanceUnits {
		if known.names.PlaceOfFolded(folded) > 0 {
			return known.unit
		}
	}
	return 0
}

// CutUnit splits a trimmed cell such as "5.1 km" or "5k". With no known unit, it returns the whole cell and 0.
func CutUnit(b []byte) (number []byte, unit Unit) {
	if len(b) == 0 || endsInDigit(b) {
		return b, 0
	}
	number = bytes.TrimRightFunc(bytes.TrimSuffix(b, []byte(".")), unicode.IsLetter)
	unit = unitInCell(string(b[len(number):]))
	if unit == 0 || len(number) == 0 {
		return b, 0
	}
	return cell.Trim(number), unit
}

// unitInCell also knows the k of a runner's 5k, which in a header would mean thousands.
func unitInCell(name string) Unit {
	if len(name) <= len("к") && language.Fold(name) == "k" {
		return Kilometre
	}
	return UnitNamed(name)
}

// maxMetres is the longest distance in one row. No workout is longer, so a greater number is a mistake.
const maxMetres = 10_000_000

// Metres converts a distance exactly, and rounds half up. It fails for one that is negative or over 10,000 km, with an
// error that quotes text.
func Metres(d cell.Decimal, unit Unit, text []byte) (int64, error) {
	if d.Digits < 0 {
		return 0, fmt.Errorf("%s is negative", cell.Quote(text))
	}
	divisor := uint64(d.Denominator()) * uint64(Metre)
	// The product is taken in 128 bits. The quotient fits in 64 only if the high half is less than the divisor.
	high, low := bits.Mul64(uint64(d.Digits), uint64(unit))
	if high >= divisor {
		return 0, tooFar(text)
	}
	metres, remainder := bits.Div64(high, low, divisor)
	// Rounding up a quotient that is far over the limit could wrap it round to 0.
	if metres <= maxMetres && remainder >= divisor/2 {
		metres++
	}
	if metres > maxMetres {
		return 0, tooFar(text)
	}
	return int64(metres), nil
}

func tooFar(text []byte) error {
	return fmt.Errorf("%s is over the limit of 10,000 km", cell.Quote(text))
}
