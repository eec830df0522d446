package columns

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
)

// This file reads a spec, which is how a flag names columns: HEADER, #3, A+B, A|B or FIRST..LAST.

// Number returns what flags and messages call a column: #3 for the one with the index 2.
func Number(column int) string { return "#" + strconv.Itoa(column+1) }

// parseColumnNumber is the reverse of Number.
func parseColumnNumber(spec string) (column int, ok bool) {
	digits, hasSign := strings.CutPrefix(strings.TrimSpace(spec), "#")
	n, isNumber := cell.Digits([]byte(digits))
	return int(n) - 1, hasSign && isNumber
}

// isByNumber reports whether a spec names all its columns by number.
func isByNumber(spec string) bool {
	joined := strings.ReplaceAll(strings.ReplaceAll(spec, "..", "+"), "|", "+")
	for part := range strings.SplitSeq(joined, "+") {
		if _, ok := parseColumnNumber(part); !ok {
			return false
		}
	}
	return true
}

// lookUp returns the columns that HEADER or #3 may mean. A header in the same letter case beats those in another.
func lookUp(header Header, name string) []int {
	if column, ok := parseColumnNumber(name); ok {
		if column < 0 || column >= len(header) {
			return nil
		}
		return []int{column}
	}
	if exact := lookUpBy(cell.Tidy, header, name); exact != nil {
		return exact
	}
	return lookUpBy(cell.Key, header, name)
}

// lookUpBy returns the columns whose header has the same normal form as a name.
func lookUpBy(normalForm func(string) string, header Header, name string) []int {
	want := normalForm(strings.TrimSpace(name))
	var columns []int
	for column, text := range header {
		if text != "" && normalForm(text) == want {
			columns = append(columns, column)
		}
	}
	return columns
}

// lookUpEach returns the one column of each name. If a name has none, it returns nil. If a name has several, it returns
// those and sets isAmbiguous.
func lookUpEach(header Header, names ...string) (columns []int, isAmbiguous bool) {
	for _, name := range names {
		found := lookUp(header, name)
		if len(found) != 1 {
			return found, len(found) > 1
		}
		columns = append(columns, found[0])
	}
	return columns, false
}

// lookUpJoined is lookUpEach for HEADER, #3, A+B or A|B. Of A|B, the header need have only one.
func lookUpJoined(header Header, spec string) (columns []int, isAmbiguous bool) {
	// A header may hold a plus sign of its own.
	if lookUp(header, spec) != nil {
		return lookUpEach(header, spec)
	}
	if areAlternatives(header, spec) {
		isAbsent := func(name string) bool { return lookUp(header, name) == nil }
		return lookUpEach(header, slices.DeleteFunc(strings.Split(spec, "|"), isAbsent)...)
	}
	return lookUpEach(header, strings.Split(spec, "+")...)
}

// areAlternatives reports whether a spec is A|B.
func areAlternatives(header Header, spec string) bool {
	return strings.Contains(spec, "|") && lookUp(header, spec) == nil
}

// AreSame reports whether two specs name the same columns.
func (h Header) AreSame(spec, other string) bool {
	columns, _ := lookUpJoined(h, spec)
	others, _ := lookUpJoined(h, other)
	return slices.Equal(columns, others)
}

// lookUpRange is lookUpEach for FIRST..LAST. It returns those two columns and all between them, from left to right.
func lookUpRange(header Header, spec string) (columns []int, isAmbiguous bool) {
	// The first header may end in a point of its own, as in "Choc...Mint".
	cut := strings.LastIndex(spec, "..")
	ends, isAmbiguous := lookUpEach(header, spec[:cut], spec[cut+len(".."):])
	if ends == nil || isAmbiguous {
		return ends, isAmbiguous
	}
	for column := slices.Min(ends); column <= slices.Max(ends); column++ {
		columns = append(columns, column)
	}
	return columns, false
}
