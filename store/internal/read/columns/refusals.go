package columns

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

// expected says what kind of table the shape needs.
func (s Shape) expected() string {
	var names []string
	for _, f := range s.Fields {
		if !f.Optional {
			names = append(names, f.Name)
		}
	}
	return fmt.Sprintf("expected one table with a row per %s and a column for %s", s.Row, listed(names, "and"))
}

func listed(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

func (t *Table) listColumns() string {
	const most = 100
	var labels []string
	for column := range min(len(t.Header), most) {
		labels = append(labels, t.Label(column))
	}
	if len(t.Header) > most {
		labels = append(labels, fmt.Sprintf("and %d more", len(t.Header)-most))
	}
	return "the columns are " + strings.Join(labels, ", ")
}

func isGarbled(b []byte) bool { return !utf8.Valid(b) }

// checkText refuses a header that is not UTF-8, or a file whose header may have been missed for that reason.
func (t *Table) checkText(c candidate) error {
	if t.HeaderRow != nil && slices.ContainsFunc(t.HeaderRow.Cells, isGarbled) {
		c.garbled = cell.Example{Line: c.line, Text: string(t.HeaderRow.Cells[slices.IndexFunc(t.HeaderRow.Cells, isGarbled)])}
	} else if c.isComplete() || c.named > 0 || !c.garbled.Found() {
		return nil
	}
	return &input.Error{Line: c.garbled.Line, Cause: cell.Quote([]byte(c.garbled.Text)) + " " + cell.ErrEncoding.Error(), Remedies: input.EncodingRemedies()}
}

func (t *Table) noColumn(c candidate, missing []string) error {
	var names []string
	for _, name := range missing {
		if spec := t.Map[name]; spec != "" {
			name += fmt.Sprintf(" (%q)", spec)
		}
		names = append(names, name)
	}
	fault := &input.Error{Line: c.line, Cause: "no column for " + listed(names, "or"), Hint: t.listColumns()}
	if t.View.Sheet != "" {
		fault.Cause += fmt.Sprintf(" on the sheet %q", t.View.Sheet)
	}
	fault.Cause += ": " + t.expected()
	if t.Suggest != nil {
		fault.Remedies = t.Suggest(t, missing)
	}
	if missing[0] != t.Range {
		fault.Remedies = append(fault.Remedies,
			problem.WithFlag("name a column by its header or number with", "map", missing[0]+"=HEADER"),
			problem.WithFlag("or give a constant with", "set", missing[0]+"=VALUE"))
	}
	if c.named == 0 && t.HeaderRow != nil {
		fault.Remedies = append(fault.Remedies, problem.WithFlag("if the file has no header, add", "no-header", ""))
	}
	return fault
}

// SeveralColumns returns the question which of some columns a field is. It suggests the first.
func (t *Table) SeveralColumns(field string, columns []int) error {
	return t.severalColumns(field, columns, MapWay("", field, columns[0]))
}

func (t *Table) severalColumns(what string, columns []int, way problem.Remedy) error {
	way.Before = "choose by number, as in"
	cause := fmt.Sprintf("%s could be column %s", what, listed(t.Labels(columns), "or"))
	return &input.Error{Line: t.skip, Cause: cause, Hint: t.listColumns(), Remedies: []problem.Remedy{way}}
}

func severalSheets(found []candidate) error {
	var names []string
	for _, c := range found {
		names = append(names, strconv.Quote(c.view.Sheet))
	}
	return &input.Error{
		Cause:    "the sheets " + listed(names, "and") + " each hold such a table",
		Remedies: []problem.Remedy{problem.WithFlag("load them one at a time, as with", "sheet", found[0].view.Sheet)},
	}
}

func noSuchSheet(name string, views []input.View) error {
	var names []string
	for _, view := range views {
		names = append(names, strconv.Quote(view.Sheet))
	}
	return &input.Error{Cause: fmt.Sprintf("no sheet is named %q", name), Hint: "the sheets are " + listed(names, "and")}
}

func (t *Table) stacked(line int, what string) error {
	return &input.Error{Line: line, Cause: what + ": " + t.expected(), Hint: "save each table as a file of its own"}
}
