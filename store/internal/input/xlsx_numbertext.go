package input

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
)

// This file writes a stored number as its format has it: as a name, or as a distance.

// name returns a stored number as the sheet shows it, but without padding or
// the grouping of digits, which depends on the reader's locale.
func (f *numberFormat) name(stored string) string {
	n, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	plain := stored
	// An id of over 15 digits would not survive as a float.
	if strings.Trim(stored, "0123456789") != "" {
		plain = generalText(n)
	}
	s := f.sectionFor(n)
	if s == nil || s.isIrregular || n < 0 || n >= 1e15 {
		return plain
	}
	if shown := strings.TrimSpace(s.show(n, plain)); shown != "" {
		return shown
	}
	return plain
}

// generalText writes the 15 digits that a spreadsheet keeps, with no exponent.
func generalText(n float64) string {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'e', 14, 64), 64)
	return strconv.FormatFloat(n, 'f', -1, 64)
}

func (s *section) scaled(n float64) float64 {
	if s.percent {
		n *= 100
	}
	return n / math.Pow10(3*s.thousands)
}

// show fills the section with a number that is not negative. plain is the same in the General format.
func (s *section) show(n float64, plain string) string {
	point := slices.IndexFunc(s.pieces, func(p piece) bool { return p.symbol == pointSymbol })
	if point < 0 {
		point = len(s.pieces)
	}
	wholePlaces, places := countDigits(s.pieces[:point]), countDigits(s.pieces[point:])
	whole, fraction := roundedDigits(s.scaled(n), places)
	var out strings.Builder
	for i, p := range s.pieces {
		var digits string
		switch {
		case p.symbol == generalSymbol:
			out.WriteString(plain)
		case p.symbol == pointSymbol:
			out.WriteString(whole + ".")
			whole = ""
		case !p.isDigit():
			out.WriteString(p.text)
		case i < point:
			// The first place takes all the digits that the others have no room for.
			wholePlaces--
			cut := max(len(whole)-wholePlaces, 0)
			digits, whole = whole[:cut], whole[cut:]
		default:
			digits, fraction = cutRune(fraction)
		}
		if digits == "" && p.symbol == '0' {
			digits = "0"
		}
		out.WriteString(digits)
	}
	return out.String()
}

func countDigits(pieces []piece) (n int) {
	for _, p := range pieces {
		if p.isDigit() {
			n++
		}
	}
	return n
}

// roundedDigits rounds half up, as a spreadsheet does, and leaves out leading and trailing zeros.
func roundedDigits(n float64, places int) (whole, fraction string) {
	scale := math.Pow10(min(places, 15))
	// Going through 15 digits makes 1.005 a half, although its float is less.
	n, _ = strconv.ParseFloat(generalText(n*scale), 64)
	whole, fraction, _ = strings.Cut(generalText(math.Round(n)/scale), ".")
	return strings.TrimLeft(whole, "0"), fraction
}

// distance returns a stored number, unrounded, with the unit that the sheet
// shows beside it, if any: 7512 in the format 0.0,"km" is 7.512 km.
func (f *numberFormat) distance(stored string) string {
	n, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	s := f.sectionFor(n)
	// Sections for signs share one unit. Those with conditions often do not.
	for i := 0; i < len(f.sections) && !f.hasConditions() && s.unit() == ""; i++ {
		s = &f.sections[i]
	}
	if s == nil || s.unit() == "" {
		return stored
	}
	if s.thousands > 0 {
		stored = generalText(s.scaled(n))
	}
	return stored + " " + s.unit()
}

// unit returns the unit of distance that stands after or before the number, or "".
func (s *section) unit() string {
	var before, after string
	// isSplit is set if text stands between the digits.
	hasNumber, isSplit := false, false
	for _, p := range s.pieces {
		if p.symbol == 0 {
			after += p.text
			continue
		}
		if !hasNumber {
			before, after = after, ""
		}
		hasNumber = true
		isSplit = isSplit || strings.TrimSpace(after) != ""
		after = ""
	}
	for _, text := range []string{after, before} {
		text = strings.ToLower(strings.Trim(text, " \u00a0\u202f()[]:+-"))
		switch unit := cell.ParseUnit(text); {
		case !hasNumber || s.percent:
		case unit == cell.Metre && s.thousands > 0: // the M of 0.0,,"M" is millions
		case unit != cell.Metre && isSplit: // 0\.000" km" shows metres
		// Feet are no unit of tally's, and must not pass for metres.
		case unit != 0, text == "ft", text == "feet":
			return text
		}
	}
	return ""
}
