package input

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
)

// name returns a stored number as the sheet shows it, but without padding or
// the grouping of digits, which depends on the reader's locale.
func (f *numberFormat) name(stored string) string {
	n, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	// An id of over 15 digits would not survive as a float.
	if strings.Trim(stored, "0123456789") != "" {
		stored = generalText(n)
	}
	s := f.sectionFor(n)
	switch {
	case s.isIrregular || n < 0 || n >= 1e15:
		return stored
	case slices.Contains(s.digits, general):
		return s.show(stored)
	}
	return cmp.Or(s.show(s.rounded(n)), stored)
}

// generalText writes the 15 digits that a spreadsheet keeps, with no exponent.
func generalText(n float64) string {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'e', 14, 64), 64)
	return strconv.FormatFloat(n, 'f', -1, 64)
}

func (s section) scaled(n float64) float64 {
	if s.percent {
		n *= 100
	}
	return n / math.Pow10(3*s.thousands)
}

// rounded writes a number to the section's places. It rounds half up, as a spreadsheet does.
func (s section) rounded(n float64) string {
	wholePlaces, places, hasPoint := strings.Cut(strings.Join(s.digits, ""), ".")
	scale := math.Pow10(min(len(places), 15))
	// Going through 15 digits makes 1.005 a half, although its float is less.
	n, _ = strconv.ParseFloat(generalText(s.scaled(n)*scale), 64)
	whole, fraction, _ := strings.Cut(strings.TrimLeft(generalText(math.Round(n)/scale), "0"), ".")
	zeros := func(places, digits string) string {
		return strings.Repeat("0", max(strings.Count(places, "0")-len(digits), 0))
	}
	if !hasPoint {
		return zeros(wholePlaces, whole) + whole
	}
	return zeros(wholePlaces, whole) + whole + "." + fraction + zeros(places, fraction)
}

// show deals a number's digits out among the section's texts. The first run takes all that the others have no room for.
func (s section) show(number string) string {
	shown := s.tail
	for i, places := range slices.Backward(s.digits) {
		cut := 0
		if i > 0 {
			cut = max(len(number)-len(places), 0)
		}
		shown, number = s.texts[i]+number[cut:]+shown, number[:cut]
	}
	return strings.TrimSpace(shown)
}

// distance returns a stored number, unrounded, with the unit that the sheet
// shows beside it, if any: 7512 in the format 0.0,"km" is 7.512 km.
func (f *numberFormat) distance(stored string) string {
	n, err := strconv.ParseFloat(stored, 64)
	candidates := []section{f.sectionFor(n)}
	// Sections for signs share one unit. Those with conditions often do not.
	if !slices.ContainsFunc(f.sections, func(s section) bool { return s.comparison != "" }) {
		candidates = append(candidates, f.sections...)
	}
	for _, s := range candidates {
		switch unit := s.unit(); {
		case unit == "" || err != nil:
		case s.thousands > 0:
			return generalText(s.scaled(n)) + " " + unit
		default:
			return stored + " " + unit
		}
	}
	return stored
}

// unit returns the unit of distance that stands after or before the number, or "".
func (s section) unit() string {
	if s.digits == nil || s.percent {
		return ""
	}
	isSplit := strings.TrimSpace(strings.Join(s.texts[1:], "")) != ""
	for _, text := range []string{s.tail, s.texts[0]} {
		text = strings.ToLower(strings.Trim(text, " \u00a0\u202f()[]:+-"))
		switch unit := cell.ParseUnit(text); {
		case unit == cell.Metre && s.thousands > 0: // the M of 0.0,,"M" is millions
		case unit != cell.Metre && isSplit: // 0\.000" km" shows metres
		// Feet are no unit of tally's, and must not pass for metres.
		case unit != 0, text == "ft", text == "feet":
			return text
		}
	}
	return ""
}
