package cell

import "strings"

// PlainCode returns a row's reference in the form by which references are compared. That undoes what a spreadsheet
// does to a number: 01001, 1001.0 and 1,001 all give 1001.
func PlainCode(code string) string {
	if mayBeGrouped(code) {
		d, ok := parseAsGrouped(code)
		if ok && d.Scale == 0 && d.Digits < tooLarge {
			return d.String()
		}
	}
	return strings.TrimLeft(code, "0")
}

// mayBeGrouped reports whether a code has a mark or a space that may stand among the digits of a number.
func mayBeGrouped(code string) bool {
	// This is several times quicker than strings.ContainsAny, and a load may ask millions of times.
	for _, c := range code {
		switch c {
		case '.', ',', '\'', ' ', '\u00a0', '\u202f':
			return true
		}
	}
	return false
}

// parseAsGrouped reads a number with either decimal mark. Where both would do, as in 1,001 and 1.001, it takes the mark
// to group the digits.
func parseAsGrouped(number string) (Decimal, bool) {
	marks := [...]byte{',', '.'}
	if strings.Contains(number, ",") {
		marks = [...]byte{'.', ','}
	}
	for _, mark := range marks {
		if d, ok := ParseDecimal([]byte(number), mark); ok {
			return d, true
		}
	}
	return Decimal{}, false
}
