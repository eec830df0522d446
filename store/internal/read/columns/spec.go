package columns

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/problem"
)

// This file reads a spec, which is how a flag names columns: HEADER, #3, A+B or FIRST..LAST.

// position reads #3 as column 2.
func position(spec string) (column int, ok bool) {
	digits, ok := strings.CutPrefix(strings.TrimSpace(spec), "#")
	n, isNumber := cell.Digits([]byte(digits))
	return int(n) - 1, ok && isNumber
}

// isPositional reports whether a spec names its columns by number alone.
func isPositional(spec string) bool {
	return !slices.ContainsFunc(strings.Split(strings.ReplaceAll(spec, "..", "+"), "+"), func(part string) bool {
		_, ok := position(part)
		return !ok
	})
}

// lookUp returns the columns that HEADER or #3 may mean.
func lookUp(header []string, spec string) (columns []int) {
	if column, ok := position(spec); ok {
		if column < 0 || column >= len(header) {
			return nil
		}
		return []int{column}
	}
	for _, normal := range []func(string) string{cell.Tidy, cell.Key} {
		want := normal(strings.TrimSpace(spec))
		for column, text := range header {
			if text != "" && normal(text) == want {
				columns = append(columns, column)
			}
		}
		if columns != nil {
			break
		}
	}
	return columns
}

// mapped returns the columns that Map gives a field. They are all to be read, unless isChoice says that a header stands twice.
func (m *matcher) mapped(header []string, f Field) (columns []int, isChoice bool) {
	spec := m.Map[f.Name]
	if spec == "" {
		return nil, false
	}
	parts := strings.Split(spec, "+")
	if f.Name == m.Range {
		// A header may end in a point of its own.
		cut := strings.LastIndex(spec, "..")
		parts = []string{spec[:cut], spec[cut+len(".."):]}
	} else if lookUp(header, spec) != nil {
		parts = []string{spec}
	}
	for _, part := range parts {
		found := lookUp(header, part)
		if len(found) != 1 {
			return found, true
		}
		columns = append(columns, found[0])
	}
	if f.Name == m.Range {
		first, last := slices.Min(columns), slices.Max(columns)
		for columns = nil; first <= last; first++ {
			columns = append(columns, first)
		}
	}
	return columns, false
}

// FlagName returns what a flag can call a column: its header or, if that would not do, its number.
func (t *Table) FlagName(column int) string {
	name := t.Header[column]
	if !slices.Equal(lookUp(t.Header, name), []int{column}) || strings.ContainsAny(name, "=~!") || strings.ContainsFunc(name, unicode.IsControl) {
		return "#" + strconv.Itoa(column+1)
	}
	return name
}

// Label names a column in a message.
func (t *Table) Label(column int) string {
	text := "#" + strconv.Itoa(column+1)
	if column < len(t.Header) && t.Header[column] != "" {
		text += " " + cell.Quote([]byte(t.Header[column]))
	}
	return text
}

// Labels returns the Label of each of some columns.
func (t *Table) Labels(columns []int) (labels []string) {
	for _, column := range columns {
		labels = append(labels, t.Label(column))
	}
	return labels
}

// MapWay returns the way out that gives a field a column.
func MapWay(before, field string, column int) problem.Remedy {
	return problem.WithFlag(before, "map", fmt.Sprintf("%s=#%d", field, column+1))
}
