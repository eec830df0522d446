package show

import (
	"strconv"
	"strings"
)

// Kind is what a Cell holds.
type Kind int

// The kinds of cell.
const (
	Null Kind = iota
	Number
	Text
)

// infinity is the text of an infinite Number. JSON has no word for it, but reads this as it.
const infinity = "9e999"

// Cell is one value. A Number's text is valid in JSON.
type Cell struct {
	Kind Kind
	Text string
	// Annotation is nil but for some cells of the dashboard.
	Annotation *Annotation
}

// Annotation is what a page shows with a cell's text.
type Annotation struct {
	// Warning and Aside follow the text, in small print.
	Warning, Aside string
	// Class is "up" or "down" for a change, and gives it its colour.
	Class string
}

// TextCell returns a Text, or a Null if the text is empty.
func TextCell(text string) Cell {
	if text == "" {
		return Cell{}
	}
	return Cell{Kind: Text, Text: text}
}

// IntCell returns a Number.
func IntCell(n int64) Cell { return Cell{Kind: Number, Text: strconv.FormatInt(n, 10)} }

// Float returns the value of a Number, and 0 for any other cell.
func (c Cell) Float() float64 {
	if c.Kind != Number {
		return 0
	}
	n, _ := strconv.ParseFloat(c.Text, 64)
	return n
}

// WithCommas returns the cell's text, with commas between the thousands of a number.
func (c Cell) WithCommas() string {
	if c.Kind != Number {
		return c.Text
	}
	return groupThousands(c.Text)
}

// groupThousands puts commas among the digits that a number starts with, and none in its fraction or exponent.
func groupThousands(number string) string {
	const groupSize = 3
	unsigned := strings.TrimPrefix(number, "-")
	afterDigits := strings.TrimLeft(unsigned, "0123456789")
	start := len(number) - len(unsigned)
	end := len(number) - len(afterDigits)
	for at := end - groupSize; at > start; at -= groupSize {
		number = number[:at] + "," + number[at:]
	}
	return number
}

// textRow returns a row of Text cells.
func textRow(texts ...string) []Cell {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i] = Cell{Kind: Text, Text: text}
	}
	return cells
}

// isNumberColumn reports whether some rows hold a number in a column, and no text.
func isNumberColumn(rows [][]Cell, column int) bool {
	hasNumber := false
	for _, row := range rows {
		switch row[column].Kind {
		case Text:
			return false
		case Number:
			hasNumber = true
		}
	}
	return hasNumber
}
