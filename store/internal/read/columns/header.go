package columns

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
)

// Header holds the tidied header of each column. A column without one has "".
type Header []string

// Note returns what qualifies a column's header: the km of "Distance (km)" and of "distance_km".
func (h Header) Note(column int) string { return parseHeading(h[column]).note }

// UnitOrNote returns a column's Note or, if it has none, the one word within its header that is a unit, as in
// "Km covered". isUnit may be nil.
func (h Header) UnitOrNote(column int, isUnit func(word string) bool) string {
	heading := parseHeading(h[column])
	if isUnit == nil || heading.note != "" {
		return heading.note
	}
	units := slices.DeleteFunc(heading.words, func(word string) bool { return !isUnit(word) })
	if len(units) != 1 {
		return ""
	}
	return units[0]
}

// Label names a column in a message, as in #3 "Qty".
func (h Header) Label(column int) string {
	label := Number(column)
	if column < len(h) && h[column] != "" {
		label += " " + cell.Quote([]byte(h[column]))
	}
	return label
}

// Labels returns the Label of each of some columns.
func (h Header) Labels(columns []int) []string {
	var labels []string
	for _, column := range columns {
		labels = append(labels, h.Label(column))
	}
	return labels
}

// FlagName returns what a flag can call a column: its header or, if that would not do, its number.
func (h Header) FlagName(column int) string {
	name := h[column]
	isUnique := slices.Equal(lookUp(h, name), []int{column})
	holdsOperator := strings.ContainsAny(name, "=~!")
	if !isUnique || holdsOperator || strings.ContainsFunc(name, unicode.IsControl) {
		return Number(column)
	}
	return name
}

// maxListed is the most columns that a hint lists. That covers the widest real exports, and a file may have 20,000.
const maxListed = 100

// columnsHint lists the columns, so that the user can name one in a flag.
func (h Header) columnsHint() string {
	var labels []string
	for column := range h {
		labels = append(labels, h.Label(column))
	}
	return "the columns are " + cell.ListFirst(labels, maxListed)
}
