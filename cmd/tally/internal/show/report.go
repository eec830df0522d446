package show

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/store"
)

// ReportTable lays out a result as its report's file says. The table's rows can be read once.
// isGrouped says that the first column is the label that --by adds.
func ReportTable(report store.Definition, result *store.Result, isGrouped bool) *Table {
	t := Layout(report, result.Columns, isGrouped)
	rounding := RoundingOf(report, result.Columns)
	t.Rows = func(yield func([]Cell, error) bool) {
		for values, err := range result.Rows {
			if !yield(Row(values, rounding), err) {
				return
			}
		}
	}
	return t
}

// Layout is ReportTable for a caller that supplies the Rows. A column that the report's file names, and that is
// not among columns, is passed over.
func Layout(report store.Definition, columns []string, isGrouped bool) *Table {
	t := &Table{
		Title:   report.Title,
		Empty:   report.Empty,
		Columns: columns,
		OneLine: report.OneLine && !isGrouped,
	}
	for _, name := range report.Subject {
		if column, ok := findColumn(columns, name, isGrouped); ok {
			t.Subject = append(t.Subject, column)
		}
	}
	if isGrouped && t.Subject != nil {
		t.Subject = slices.Insert(t.Subject, 0, labelColumn)
	}
	if barColumn, ok := findColumn(columns, report.Figure, isGrouped); ok {
		lineColumn, hasLine := findColumn(columns, report.Line, isGrouped)
		t.Chart = &Chart{
			Caption:    report.Caption,
			BarColumn:  barColumn,
			HasLine:    hasLine && !isGrouped,
			LineColumn: lineColumn,
			LineLabel:  cmp.Or(report.LineCaption, report.Line),
		}
	}
	return t
}

// WithUnits returns the headings of a report's columns for people, in which a distance or a pace names its unit.
func WithUnits(columns []string, report store.Definition, selection store.Selection) []string {
	headings := slices.Clone(columns)
	for i, column := range columns {
		headings[i] = withUnit(column, report.UnitOf(column, selection))
	}
	return headings
}

func withUnit(heading, unit string) string {
	if unit == "" {
		return heading
	}
	return heading + " (" + unit + ")"
}

// labelColumn is where --by puts each group's label.
const labelColumn = 0

// findColumn returns the index of one of a report's own columns. A group's label may have the same name.
func findColumn(columns []string, name string, isGrouped bool) (column int, ok bool) {
	if name == "" {
		return 0, false
	}
	for i, candidate := range columns {
		isLabel := isGrouped && i == labelColumn
		if candidate == name && !isLabel {
			return i, true
		}
	}
	return 0, false
}

// Rounding says how many decimal places the fractions of a result get. In its zero value, each has as many as it needs.
type Rounding struct {
	// isOn is set for a report of money or distances. Even there, the scoops in scoopsColumns keep their decimals.
	isOn          bool
	scoopsColumns []int
	// perCentColumns have one place.
	perCentColumns []int
}

// RoundingOf returns the rounding of a report whose result has some columns.
func RoundingOf(report store.Definition, columns []string) Rounding {
	r := Rounding{isOn: report.HasFractions()}
	for i, name := range columns {
		if r.isOn && report.HoldsScoops(name) {
			r.scoopsColumns = append(r.scoopsColumns, i)
		}
		if report.HoldsPerCent(name) {
			r.perCentColumns = append(r.perCentColumns, i)
		}
	}
	return r
}

// asNeeded stands for as many decimal places as a fraction needs.
const asNeeded = -1

func (r Rounding) places(column int, fraction float64) int {
	if slices.Contains(r.perCentColumns, column) {
		return 1
	}
	// A mean may be named scoops too, and has more than three decimals.
	isQuantity := slices.Contains(r.scoopsColumns, column) && fraction == math.Round(fraction*1000)/1000
	if r.isOn && !isQuantity {
		return 2
	}
	return asNeeded
}

// Row returns the cells for some values.
func Row(values []store.Value, rounding Rounding) []Cell {
	row := make([]Cell, len(values))
	for i, v := range values {
		row[i] = cellOf(v, rounding.places(i, v.Real))
	}
	return row
}

func cellOf(v store.Value, places int) Cell {
	switch {
	case v.Kind == store.Null:
		return Cell{Kind: Null, Text: v.String()}
	case v.Kind == store.Text || v.Kind == store.Blob:
		return Cell{Kind: Text, Text: v.String()}
	case math.IsInf(v.Real, 1):
		return Cell{Kind: Number, Text: infinity}
	case math.IsInf(v.Real, -1):
		return Cell{Kind: Number, Text: "-" + infinity}
	case v.Kind == store.Real && places != asNeeded:
		return Cell{Kind: Number, Text: strconv.FormatFloat(v.Real, 'f', places, 64)}
	}
	return Cell{Kind: Number, Text: v.String()}
}

// NoteTexts returns the text of each of a report's notes.
func NoteTexts(report *store.Report) []string {
	var texts []string
	for _, note := range report.Notes {
		texts = append(texts, note.Text)
	}
	return texts
}

// MissingDataWarnings returns a warning for each note that counts rows without revenue or time, since most formats
// show no notes.
func MissingDataWarnings(report *store.Report) []store.Problem {
	var warnings []store.Problem
	for _, note := range report.Notes {
		if note.Kind == store.NoteMissing {
			cause := strings.ToLower(note.Text[:1]) + note.Text[1:]
			warnings = append(warnings, store.Problem{Cause: cause})
		}
	}
	return warnings
}
