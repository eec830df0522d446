package cell

import (
	"bytes"
	"fmt"
	"math/bits"
	"strings"
	"sync"
	"unicode"

	"github.com/tally/tally/store/internal/language"
)

// Unit is a unit of distance, as its length in tenths of a millimetre.
type Unit uint64

// The units of distance. The zero Unit is none.
const (
	Metre     Unit = 1_0000
	Kilometre Unit = 1000_0000
	Mile      Unit = 1609_3440
	Yard      Unit = 9144
)

// MaxDistance is the longest distance, in metres.
const MaxDistance = 10_000_000

var unitNames = sync.OnceValue(func() map[string]Unit {
	names := map[string]Unit{}
	for topic, unit := range map[string]Unit{"metres": Metre, "kilometres": Kilometre, "miles": Mile, "yards": Yard} {
		for _, name := range language.Written(topic) {
			names[language.Fold(name)] = unit
		}
	}
	return names
})

// String returns the unit's symbol.
func (u Unit) String() string {
	return map[Unit]string{Metre: "m", Kilometre: "km", Mile: "mi", Yard: "yd"}[u]
}

// ParseUnit reads a unit's symbol or name, in any case and language, or returns 0.
func ParseUnit(s string) Unit {
	s = strings.TrimSuffix(s, ".")
	if strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return 0
	}
	return unitNames()[language.Fold(s)]
}

// CutUnit splits a trimmed cell such as "5.1 km". With no known unit at its
// end, it returns the whole cell and 0.
func CutUnit(b []byte) ([]byte, Unit) {
	if len(b) == 0 || isDigit(b[len(b)-1]) {
		return b, 0
	}
	number := bytes.TrimRightFunc(bytes.TrimSuffix(b, []byte(".")), unicode.IsLetter)
	if unit := ParseUnit(string(b[len(number):])); unit != 0 && len(number) > 0 {
		return Trim(number), unit
	}
	return b, 0
}

// Metres converts d exactly, and rounds half up. text is for the message.
func Metres(d Decimal, unit Unit, text []byte) (int64, error) {
	if d.Digits < 0 {
		return 0, fmt.Errorf("%s is negative", Quote(text))
	}
	divisor := uint64(powersOfTen[d.Scale]) * uint64(Metre)
	if high, low := bits.Mul64(uint64(d.Digits), uint64(unit)); high < divisor {
		metres, rest := bits.Div64(high, low, divisor)
		if metres <= MaxDistance && rest >= divisor/2 {
			metres++
		}
		if metres <= MaxDistance {
			return int64(metres), nil
		}
	}
	return 0, fmt.Errorf("%s is over the limit of 10,000 km", Quote(text))
}
