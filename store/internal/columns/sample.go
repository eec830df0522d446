package columns

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

// Sample is a table's header and first rows, by which its columns are judged.
type Sample struct {
	Header []string
	Rows   []*input.Record
	// Read lists the columns that fields read. It is empty while those are being chosen.
	Read []int
}

// Values returns a column's trimmed cells, without those that are missing.
func (s Sample) Values(column int) (values [][]byte) {
	for _, r := range s.Rows {
		if value := cell.Trim(r.Cell(column)); !cell.IsMissing(value) {
			values = append(values, value)
		}
	}
	return values
}

// Words returns the words of a column's header, in lower case.
func (s Sample) Words(column int) []string { return words(s.Header[column]) }

// Mostly reports whether over two thirds of a column's values pass a test.
func (s Sample) Mostly(column int, test func([]byte) bool) bool {
	values, passed := s.Values(column), 0
	for _, value := range values {
		if test(value) {
			passed++
		}
	}
	return passed*3 > len(values)*2
}

func (s Sample) firstFits(f Field, column int) bool {
	values := s.Values(column)
	return f.Fits == nil || len(values) == 0 || f.Fits(values[0])
}

// findUnused warns of each optional field that has no column, although one seems to hold it.
func (t *Table) findUnused(below []*input.Record) {
	s := Sample{Header: t.Header, Rows: below}
	for _, source := range t.Sources {
		s.Read = append(s.Read, source.Columns...)
	}
	for i, f := range t.matcher.Fields {
		if f.Holds == nil || t.Sources[i].IsGiven() {
			continue
		}
		if at := slices.IndexFunc(t.Others, func(column int) bool { return f.Holds(s, column) }); at >= 0 {
			t.Notes = append(t.Notes, input.Error{
				Cause: fmt.Sprintf("no column is known to hold %s, though %s might", f.Name, label(t.Header, t.Others[at])),
				Hint:  fmt.Sprintf("use it with --map '%[1]s=#%[2]d', or do without by --set %[1]s=", f.Name, t.Others[at]+1),
			})
		}
	}
}
