package columns

import (
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
)

// This file reads a spec, which is how a flag names a column: HEADER, #3 or A+B.

// position reads #3 as column 2.
func position(spec string) (column int, ok bool) {
	digits, ok := strings.CutPrefix(strings.TrimSpace(spec), "#")
	n, isNumber := cell.Digits([]byte(digits))
	return int(n) - 1, ok && isNumber
}

// isPositional reports whether a spec names its columns by number alone.
func isPositional(spec string) bool {
	return !slices.ContainsFunc(strings.Split(spec, "+"), func(part string) bool {
		_, ok := position(part)
		return !ok
	})
}

// lookUp returns the columns that HEADER or #3 may mean.
func lookUp(header []string, spec string) (choices [][]int) {
	if column, ok := position(spec); ok {
		if column < 0 || column >= len(header) {
			return nil
		}
		return [][]int{{column}}
	}
	for _, normal := range []func(string) string{cell.Tidy, cell.Key} {
		want := normal(spec)
		for column, text := range header {
			if text != "" && normal(text) == want {
				choices = append(choices, []int{column})
			}
		}
		if choices != nil {
			break
		}
	}
	return choices
}

// joined is lookUp that also knows A+B.
func joined(header []string, spec string) [][]int {
	if choices := lookUp(header, spec); choices != nil {
		return choices
	}
	var columns []int
	for part := range strings.SplitSeq(spec, "+") {
		choices := lookUp(header, part)
		if len(choices) != 1 {
			return choices
		}
		columns = append(columns, choices[0][0])
	}
	return [][]int{columns}
}
