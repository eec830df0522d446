package render

import (
	"fmt"
	"strconv"
	"strings"
)

// Plural returns a count with its noun: "1 row", "2 rows".
func Plural[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Figure returns a number for people: to so many places, with commas between its thousands.
func Figure(n float64, places int) string {
	return Cell{Kind: Number, Text: strconv.FormatFloat(n, 'f', places, 64)}.WithCommas()
}

// WithCommas returns the cell's text, with commas between the thousands of a number.
func (c Cell) WithCommas() string {
	if c.Kind != Number {
		return c.Text
	}
	digits := strings.TrimPrefix(c.Text, "-")
	sign := len(c.Text) - len(digits)
	// An exponent's digits are not thousands.
	whole := len(digits) - len(strings.TrimLeft(digits, "0123456789"))
	text := c.Text
	for at := whole - 3; at > 0; at -= 3 {
		text = text[:sign+at] + "," + text[sign+at:]
	}
	return text
}
