package load

import (
	"strconv"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/tables"
)

// sums returns what a file's rows come to, and from which columns.
func (f *file) sums() api.FileSums {
	if f.Count == 0 {
		return api.FileSums{}
	}
	if f.table.IsCatalogue() {
		return api.FileSums{Amount: f.sumOf(tables.What), Detail: f.sumOf(tables.Detail)}
	}
	sums := api.FileSums{Amount: f.sumOf(tables.HowMuch), Detail: f.sumOf(tables.Detail)}
	if days := f.Sum(tables.IndexOf(f.Fields, tables.When)); days.HasValues {
		sums.First = cell.Day(days.Least).String()
		sums.Last = cell.Day(days.Most).String()
	}
	return sums
}

// sumOf sums the field that has a role, or counts it if it is text.
func (f *file) sumOf(role tables.Role) (sum api.FileSum) {
	place := tables.IndexOf(f.Fields, role)
	if place < 0 {
		return sum
	}
	if f.Outline != nil {
		sum.From = f.Outline.InShort(place)
	}
	field, values := f.Fields[place], f.Sum(place)
	switch {
	case field.Type.IsText():
		sum.Figure = strconv.FormatInt(f.Count, 10)
	case values.HasValues && !values.Overflowed:
		sum.Figure = field.Figure(values.Total)
	}
	return sum
}
