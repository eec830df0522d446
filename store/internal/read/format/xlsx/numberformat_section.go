package xlsx

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/read/notation"
)

const (
	// general stands in place of a run of places, for the number as it is.
	general = "general"
	// significantDigits is how many digits of a number a spreadsheet keeps.
	significantDigits = 15
)

// section is the part of a format code between semicolons.
type section struct {
	// comparison and limit are those of a condition such as [>=1000]. With no condition, comparison is empty.
	comparison string
	limit      float64
	// placeRuns are the runs of places for digits, such as 00 and #.0.
	placeRuns []string
	// prefixes has the text before each run, and suffix is the text after the last.
	prefixes []string
	suffix   string
	// thousands counts the commas after the last place, each of which divides by 1,000.
	thousands int
	isPercent bool
	// isIrregular is set for an exponent or a fraction, whose digits are not the number's own.
	isIrregular bool
}

func (s section) hasCondition() bool { return s.comparison != "" }

func (s section) meetsCondition(n float64) bool {
	switch {
	case n < s.limit:
		return strings.Contains(s.comparison, "<")
	case n > s.limit:
		return strings.Contains(s.comparison, ">")
	}
	return n == s.limit && strings.Contains(s.comparison, "=")
}

// scaled returns a number in the section's per cent or thousands.
func (s section) scaled(n float64) float64 {
	if s.isPercent {
		n *= 100
	}
	return n / math.Pow10(3*s.thousands)
}

// rounded writes a number to the section's places. It rounds half up, as a spreadsheet does.
func (s section) rounded(n float64) string {
	wholePlaces, decimalPlaces, hasPoint := strings.Cut(strings.Join(s.placeRuns, ""), ".")
	scale := math.Pow10(min(len(decimalPlaces), significantDigits))
	// Dropping the insignificant digits first makes 1.005 a half, although its float is less.
	n = math.Round(significant(s.scaled(n)*scale)) / scale

	whole, decimals, _ := strings.Cut(strings.TrimLeft(generalText(n), "0"), ".")
	whole = missingZeros(wholePlaces, whole) + whole
	if !hasPoint {
		return whole
	}
	return whole + "." + decimals + missingZeros(decimalPlaces, decimals)
}

// show deals a number's digits out among the runs of places, from the right, and adds the section's texts.
// The first run takes all that the others have no room for.
func (s section) show(number string) string {
	shown := s.suffix
	for i, places := range slices.Backward(s.placeRuns) {
		start := 0
		if i > 0 {
			start = max(len(number)-len(places), 0)
		}
		shown = s.prefixes[i] + number[start:] + shown
		number = number[:start]
	}
	return strings.TrimSpace(shown)
}

// unit returns the unit of distance that stands after or before the number, or "".
func (s section) unit() string {
	if len(s.placeRuns) == 0 || s.isPercent {
		return ""
	}
	for _, text := range []string{s.suffix, s.prefixes[0]} {
		text = strings.ToLower(strings.Trim(text, " \u00a0\u202f()[]:+-"))
		if s.isUnit(text) {
			return text
		}
	}
	return ""
}

// isUnit reports whether a text beside the number is the unit that the number is in.
func (s section) isUnit(text string) bool {
	unit := notation.UnitNamed(text)
	if unit == notation.Metre {
		// The M of 0.0,,"M" is millions.
		return s.thousands == 0
	}
	// With text among its digits, as in 0\.000" km", the number is in metres.
	if strings.TrimSpace(strings.Join(s.prefixes[1:], "")) != "" {
		return false
	}
	// Feet are no unit of tally's, but must not pass for metres.
	return unit != 0 || text == "ft" || text == "feet"
}

// missingZeros returns the zeros that pad some digits to as many as the places demand.
func missingZeros(places, digits string) string {
	return strings.Repeat("0", max(strings.Count(places, "0")-len(digits), 0))
}

// significant rounds a number to significantDigits.
func significant(n float64) float64 {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'e', significantDigits-1, 64), 64)
	return n
}

// generalText writes the significant digits of a number, with no exponent.
func generalText(n float64) string { return strconv.FormatFloat(significant(n), 'f', -1, 64) }
