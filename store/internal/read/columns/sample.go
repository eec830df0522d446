package columns

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/input"
)

// takeSample fills Sample, HeaderRow and preamble, and returns the first rows above the header.
func (t *Table) takeSample() (above []*input.Record, err error) {
	const mostRows, mostBytes = 100, 4 << 20
	reader, err := t.View.Open()
	for size := 0; err == nil && len(t.Sample) < mostRows && size < mostBytes; {
		var r *input.Record
		r, err = reader.Next()
		switch {
		case err != nil || isBlank(r):
		case r.Line == t.skip && !t.View.Named && !t.NoHeader:
			t.HeaderRow = r.Clone()
		case r.Line > t.skip && t.Ends != nil && t.Ends(r):
			err = io.EOF
		case r.Line > t.skip && r.Line > 0:
			if !t.isHeader(r) {
				t.Sample = append(t.Sample, r.Clone())
			}
			size += len(rowText(r)) + 32*len(r.Cells)
		case len(above) < mostRows && len(r.Cells) < 1000 && len(rowText(r)) < mostBytes/mostRows && !t.View.Named:
			above = append(above, r.Clone())
			t.preamble[rowText(r)] = true
		}
	}
	// A fault further down is reported when the rows are read.
	if errors.Is(err, io.EOF) || input.IsFault(err) {
		err = nil
	}
	return above, err
}

// Values returns a column's trimmed cells in the sample, without those that are missing.
func (t *Table) Values(column int) (values [][]byte) {
	for _, r := range t.Sample {
		if value := cell.Trim(r.Cell(column)); !cell.IsMissing(value) {
			values = append(values, value)
		}
	}
	return values
}

// Mostly reports whether over two thirds of a column's values pass a test.
func (t *Table) Mostly(column int, test func([]byte) bool) bool {
	values, failed := t.Values(column), 0
	for i := 0; i < len(values) && failed*3 < len(values); i++ {
		if !test(values[i]) {
			failed++
		}
	}
	return failed*3 < len(values)
}

// HasTimes reports whether some of a field's first dates have a time of day other than midnight.
func (t *Table) HasTimes(dates *Origin) bool {
	return slices.ContainsFunc(t.Sample, func(r *input.Record) bool { return cell.Glance(dates.Text(r)).Second != 0 })
}

// CountsRows reports whether a column's values count up by one, as a row's running number does.
func (t *Table) CountsRows(column int) bool {
	values := t.Values(column)
	for i := 1; i < len(values); i++ {
		above, _ := cell.Digits(values[i-1])
		if n, _ := cell.Digits(values[i]); n != above+1 {
			return false
		}
	}
	return len(values) > 1
}

// DecimalMark returns the mark that the text in the sample's columns proves, if it proves just one.
func (t *Table) DecimalMark() cell.Reading {
	var cells [][]byte
	for _, r := range t.Sample {
		for column, c := range r.Cells {
			if r.Kind(column) == input.Text {
				cells = append(cells, cell.Trim(c))
			}
		}
	}
	return cell.MarkShownBy(cells)
}

func (t *Table) reads(column int) bool {
	return slices.ContainsFunc(t.Origins, func(s Origin) bool { return slices.Contains(s.Columns, column) || slices.Contains(s.twins, column) })
}

// Unread returns the columns that no field reads, and that pass a test. The parts of a JSON value are not among them.
func (t *Table) Unread(test func(column int) bool) (columns []int) {
	for column := range len(t.Header) - t.View.Parts {
		if !t.reads(column) && test(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// Headed returns the unread columns whose header is in a list, with or without a Note, in the order of the list.
func (t *Table) Headed(list language.List) []int {
	place := func(column int) int {
		h := t.headings[column]
		return cmp.Or(list.PlaceOfFolded(h.whole), list.PlaceOfFolded(h.stem))
	}
	columns := t.Unread(func(column int) bool { return place(column) > 0 })
	slices.SortStableFunc(columns, func(a, b int) int { return place(a) - place(b) })
	return columns
}

// Note returns what qualifies a column's header: the km of "Distance (km)" and of "distance_km".
func (t *Table) Note(column int) string { return parseHeading(t.Header[column]).note }

// Namesakes returns the columns whose headers differ from one's by a closing number at most, that one included.
func (t *Table) Namesakes(of int) (columns []int) {
	for column, h := range t.headings {
		if name := h.unnumbered(); name != "" && name == t.headings[of].unnumbered() {
			columns = append(columns, column)
		}
	}
	return columns
}

// Repeats reports whether under half of a column's values are distinct.
func (t *Table) Repeats(column int) bool {
	values := t.Values(column)
	slices.SortFunc(values, bytes.Compare)
	return len(values) > 2*len(slices.CompactFunc(values, bytes.Equal))
}
