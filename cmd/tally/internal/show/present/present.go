// Package present turns the results of store into the tables of render.
package present

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/show/render"
	"github.com/tally/tally/store"
)

// Report lays out a result, whose rows can be read once, as its report's file says. grouped says that the
// first column is the label that --by adds. A column that the file names and
// the result lacks is passed over.
func Report(d store.Definition, result *store.Result, grouped bool) *render.Table {
	t := &render.Table{Title: d.Title, Empty: d.Empty, OneLine: d.OneLine && !grouped, Columns: result.Columns}
	hasFractions := d.HasFractions()
	t.Rows = func(yield func([]render.Cell, error) bool) {
		for values, err := range result.Rows {
			if !yield(Row(values, hasFractions), err) {
				return
			}
		}
	}

	// The label may have the name of one of the report's own columns, so the search starts behind it.
	first := 0
	if grouped {
		first = 1
	}
	find := func(name string) int {
		if column := slices.Index(result.Columns[first:], name); column >= 0 && name != "" {
			return first + column
		}
		return -1
	}
	for _, name := range d.Subject {
		if column := find(name); column >= 0 {
			t.Subject = append(t.Subject, column)
		}
	}
	if grouped && t.Subject != nil {
		t.Subject = append([]int{0}, t.Subject...)
	}
	if bars := find(d.Figure); bars >= 0 {
		line := find(d.Line)
		t.Chart = &render.Chart{
			Caption:   d.Caption,
			Bars:      bars,
			HasLine:   line >= 0 && !grouped,
			Line:      line,
			LineLabel: cmp.Or(d.LineCaption, d.Line),
		}
	}
	return t
}

// Row returns the cells for some values. A fraction gets two decimal places if twoPlaces is set, or else as many as it needs.
func Row(values []store.Value, twoPlaces bool) []render.Cell {
	row := make([]render.Cell, len(values))
	for i, v := range values {
		row[i] = render.Cell{Kind: render.Number, Text: v.String()}
		switch {
		case v.Kind == store.Null:
			row[i].Kind = render.Null
		case v.Kind == store.Text || v.Kind == store.Blob:
			row[i].Kind = render.Text
		case math.IsInf(v.Real, 1):
			// JSON has no word for infinity, but reads this as it.
			row[i].Text = "9e999"
		case math.IsInf(v.Real, -1):
			row[i].Text = "-9e999"
		case v.Kind == store.Real && twoPlaces:
			row[i].Text = strconv.FormatFloat(v.Real, 'f', 2, 64)
		}
	}
	return row
}

// Notes returns the text of each of a report's notes.
func Notes(report *store.Report) (texts []string) {
	for _, note := range report.Notes {
		texts = append(texts, note.Text)
	}
	return texts
}

// Lacks returns a warning for each note that counts rows without revenue or time, since most formats show no notes.
func Lacks(report *store.Report) (warnings []store.Problem) {
	for _, note := range report.Notes {
		if note.Kind == store.NoteMissing {
			warnings = append(warnings, store.Problem{Cause: strings.ToLower(note.Text[:1]) + note.Text[1:]})
		}
	}
	return warnings
}
