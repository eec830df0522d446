// Package present turns the results of store into the tables of render.
package present

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// Result returns a result as a bare table. Its rows can be read once.
func Result(result *store.Result) *render.Table {
	return &render.Table{Columns: result.Columns, Rows: rows(result, 0)}
}

// Report lays out a result as its report's file says. grouped says that the
// first column is the label that --by adds. A column that the file names and
// the result lacks is passed over.
func Report(d store.Definition, result *store.Result, grouped bool) *render.Table {
	t := Result(result)
	t.Title, t.Empty = d.Title, d.Empty
	t.OneLine = d.OneLine && !grouped
	if d.HasFractions() {
		t.Rows = rows(result, 2)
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

// Row returns the cells for some values.
func Row(values []store.Value) []render.Cell { return cells(values, 0) }

func rows(result *store.Result, places int) iter.Seq2[[]render.Cell, error] {
	return func(yield func([]render.Cell, error) bool) {
		for values, err := range result.Rows {
			if !yield(cells(values, places), err) {
				return
			}
		}
	}
}

// cells gives fractions so many decimal places, or as many as they need if places is 0.
func cells(values []store.Value, places int) []render.Cell {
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
		case v.Kind == store.Real && places > 0:
			row[i].Text = strconv.FormatFloat(v.Real, 'f', places, 64)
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
