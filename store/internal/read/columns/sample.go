package columns

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

// Sample holds the first records of a table's data, by which its columns are judged.
type Sample []*record.Record

// Values returns a column's trimmed cells, without those that are missing.
func (s Sample) Values(column int) [][]byte {
	var values [][]byte
	for _, r := range s {
		if value := cell.Trim(r.Cell(column)); !notation.IsMissing(value) {
			if values == nil {
				values = make([][]byte, 0, len(s))
			}
			values = append(values, value)
		}
	}
	return values
}

// A column passes a test if fewer than one value in tolerance fails it. That leaves room for subtotals and slips of the
// hand.
const tolerance = 3

// Mostly reports whether over two thirds of a column's values pass a test. It is false if there are none.
func (s Sample) Mostly(column int, test func([]byte) bool) bool {
	values := s.Values(column)
	failed := 0
	for _, value := range values {
		if test(value) {
			continue
		}
		failed++
		if failed*tolerance >= len(values) {
			return false
		}
	}
	return len(values) > 0
}

// maxUsesOfAnID is how often each value may stand, on average, in a column that Repeats still takes for ids. An export
// may list some of its rows twice.
const maxUsesOfAnID = 2

// Repeats reports whether under half of a column's values are distinct.
func (s Sample) Repeats(column int) bool {
	return len(s.Values(column)) > maxUsesOfAnID*s.Distinct(column)
}

// Distinct counts the different values in a column.
func (s Sample) Distinct(column int) int {
	distinct := map[string]bool{}
	for _, value := range s.Values(column) {
		distinct[string(value)] = true
	}
	return len(distinct)
}

// CountsRows reports whether a column has several values that count up by one, as a row's running number does.
func (s Sample) CountsRows(column int) bool {
	values := s.Values(column)
	for i := 1; i < len(values); i++ {
		above, _ := cell.Digits(values[i-1])
		n, _ := cell.Digits(values[i])
		if n != above+1 {
			return false
		}
	}
	return len(values) > 1
}

// HasTimes reports whether some of a field's dates have a time of day other than midnight.
func (s Sample) HasTimes(dates *Origin) bool {
	return slices.ContainsFunc(s, func(r *record.Record) bool { return notation.GuessDate(dates.Text(r)).Second != 0 })
}

// DecimalMark returns the mark that the cells of all columns prove, if they prove just one. A cell that its format
// stores as a number proves nothing.
func (s Sample) DecimalMark() notation.Reading {
	var cells [][]byte
	for _, r := range s {
		for column, text := range r.Cells {
			if r.Kind(column) == record.Text {
				cells = append(cells, cell.Trim(text))
			}
		}
	}
	return notation.MarkShownBy(cells)
}
