package cell

import (
	"bytes"
	"fmt"
	"math/bits"
	"strings"
	"unicode"

	"golang.org/x/text/currency"

	"github.com/tally/tally/store/internal/language"
)

// maxCents is the most money in one row. Nine million such rows can be summed.
const maxCents = 1e12

var currencyNames = language.About("currencies")

// isHundredth reports whether a text stands for pence or cents. The rouble's р is another letter.
func isHundredth(text string) bool { return text == "p" || text == "¢" }

// IsCurrency reports whether a text is a currency's sign, as in $ and R$, or its ISO code or short name.
func IsCurrency(text string) bool {
	if isHundredth(text) {
		return false
	}
	if sign := []rune(strings.TrimFunc(text, unicode.IsUpper)); len(sign) == 1 && unicode.Is(unicode.Sc, sign[0]) {
		return true
	}
	_, err := currency.ParseISO(text)
	return err == nil || currencyNames.Has(text)
}

// Money reads the amounts of one column, as tills write them: $1,200.00, -$2.50, (2.50), 1.000,00 €, 5,- or 50p.
type Money struct {
	Numbers
	// signs remembers what may stand before or after the digits, as -1 or 1. Anything else is 0.
	signs Memo[int64]
}

// Read returns the value of a trimmed cell, without its currency.
func (m *Money) Read(line int, b []byte, typed bool) (Decimal, error) {
	b = narrow(b)
	start, end := 0, len(b)
	for start < end && !isDigit(b[start]) {
		start++
	}
	for end > start && !isDigit(b[end-1]) {
		end--
	}
	// The point of .50 is part of the number, and that of Rs.50 is not.
	if start > 0 && b[start-1] == '.' && !bytes.ContainsFunc(b[:start], unicode.IsLetter) {
		start--
	}
	if end < len(b) && isHundredth(string(Trim(b[end:]))) {
		if whole, ok := Digits(bytes.TrimPrefix(b[:end], []byte("-"))); ok {
			return Decimal{whole * signOf(string(b[:start])), 2}.withoutTrailingZeros(), nil
		}
	}
	before, after := int64(1), int64(1)
	if start > 0 {
		before = m.signs.Of(b[:start], signOf)
	}
	if end < len(b) {
		after = m.signs.Of(b[end:], signOf)
	}
	// A spreadsheet's format for accounts shows nothing as "$ -".
	if start == len(b) && before < 0 {
		return Decimal{}, nil
	}
	if before != 0 && after != 0 {
		if d, err := m.Numbers.Read(line, b[start:end], typed); err == nil {
			d.Digits *= min(before, after)
			return d, nil
		}
	}
	return Decimal{}, fmt.Errorf("%s is not an amount of money", Quote(b))
}

// signOf returns -1 if the text beside an amount makes it negative, 1 if not, and 0 if it has no place there.
func signOf(text string) int64 {
	// The dash of 5,- stands for no cents.
	for _, noCents := range []string{",--", ".--", ",-", ".-", ",–", ".–"} {
		text = strings.TrimPrefix(text, noCents)
	}
	name := strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-−–+()'.", r) })
	switch {
	case name != "" && !IsCurrency(name):
		return 0
	case strings.ContainsAny(text, "-−–("):
		return -1
	}
	return 1
}

// Cents returns d times a count in hundredths, rounded half away from zero. It fails if that is over ten billion.
func (d Decimal) Cents(count int64) (int64, bool) {
	const centsInOne = 100
	unit := uint64(powersOfTen[d.Scale])
	high, low := bits.Mul64(uint64(max(d.Digits, -d.Digits)), uint64(max(count, -count))*centsInOne)
	if high >= unit {
		return 0, false
	}
	cents, rest := bits.Div64(high, low, unit)
	if cents > maxCents {
		return 0, false
	}
	if 2*rest >= unit {
		cents++
	}
	if d.Digits < 0 != (count < 0) {
		return -int64(cents), true
	}
	return int64(cents), true
}
