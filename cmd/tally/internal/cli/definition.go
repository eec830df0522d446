package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

func isReportFile(arg string) bool { return strings.EqualFold(filepath.Ext(arg), ".sql") }

// definition returns the built-in report of a name, or the report in a FILE.sql.
func (a *app) definition(arg string) (store.Definition, error) {
	if !isReportFile(arg) {
		return store.FindReport(arg)
	}
	if a.store().Owns(arg) {
		return store.Definition{}, usage(arg+" is the database itself", "")
	}
	text, err := os.ReadFile(arg)
	return store.ParseReport(strings.TrimSuffix(filepath.Base(arg), filepath.Ext(arg)), string(text)), fileError(arg, err)
}

func reportNames() (names []string) {
	for _, d := range store.Reports() {
		names = append(names, d.Name)
	}
	return names
}

// reportList describes each built-in report, for a command's help.
func reportList() (list string) {
	for _, d := range store.Reports() {
		help := d.Help
		if help == "" {
			help = d.Title
		}
		if d.Top > 0 {
			help += fmt.Sprintf(" (top %d)", d.Top)
		}
		list += fmt.Sprintf("  %-13s  %s\n", d.Name, help)
	}
	return list
}

// present lays out a result as its report's file says. A column that the file names and the result lacks is passed over.
func present(d store.Definition, s store.Selection, result *store.Result) *render.Table {
	t := &render.Table{Title: d.Title, Empty: d.Empty, OneLine: d.OneLine && s.By == ""}
	// A group's label stands before the report's own columns, and may have the name of one.
	own := min(len(s.By), 1)
	find := func(name string) int {
		if column := slices.Index(result.Columns[own:], name); column >= 0 && name != "" {
			return own + column
		}
		return -1
	}
	for _, name := range d.Subject {
		if column := find(name); column >= 0 {
			t.Subject = append(t.Subject, column)
		}
	}
	if s.By != "" && t.Subject != nil {
		t.Subject = append([]int{0}, t.Subject...)
	}
	if bars, line := find(d.Figure), find(d.Line); bars >= 0 {
		t.Chart = &render.Chart{Caption: d.Caption, Bars: bars, HasLine: line >= 0 && s.By == "", Line: line, LineLabel: cmp.Or(d.LineCaption, d.Line)}
	}
	places := 0
	if d.ShowsDistances() {
		places = 2
	}
	return fill(*t, result, places)
}
