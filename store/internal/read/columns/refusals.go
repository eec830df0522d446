package columns

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// This file words the errors for a file whose table cannot be found, or can be found in two ways.

// MapChoice returns the remedy "condition, add --map field=#3", which gives a field a column.
func MapChoice(condition, field string, column int) problem.Remedy {
	return problem.ChoiceOfFlags(condition, []problem.Flag{mapByNumber(field, column)})
}

func mapByNumber(field string, column int) problem.Flag {
	return problem.Flag{Name: "map", Value: field + "=" + Number(column)}
}

// Unfound is the error for a table that lacks a column for some fields.
type Unfound struct {
	*problem.Problem
	// Missing names those fields.
	Missing []string
	// IsOfSheet is set if the table is in a workbook or an archive, which may hold more like it.
	IsOfSheet bool
	// Proposal holds the flags that seem to give the table those fields, or is nil. They have not been tried on the
	// whole file.
	Proposal []problem.Flag
}

func (e *Unfound) Unwrap() error { return e.Problem }

func noColumnForFields(t *Table, header *headerMatch, missing []string) error {
	var names []string
	for _, name := range missing {
		if spec := t.req.options.Map[name]; spec != "" {
			name += fmt.Sprintf(" (%q)", spec)
		}
		names = append(names, name)
	}
	cause := "no column for " + listed(names, "or")
	if t.View.Sheet != "" {
		cause += fmt.Sprintf(" on the sheet %q", t.View.Sheet)
	}
	cause += ": " + cmp.Or(whyRuledOut(t, missing), whyNested(t), expected(t.req.shape))

	var remedies []problem.Remedy
	if suggest := t.req.shape.Suggest; suggest != nil {
		remedies = suggest(t, missing)
	}
	// A field that --across gives can take no other flag.
	if first := missing[0]; first != t.AcrossField {
		remedies = append(remedies,
			problem.WithFlag("name a column by its header or number with", "map", first+"=HEADER"),
			problem.WithFlag("or give a constant with", "set", first+"=VALUE"))
	}
	if header.found() == 0 && t.HeaderRow != nil && mayBeData(t) {
		remedies = append(remedies, problem.Choice("if the file has no header", "no-header", ""))
	}
	refusal := &problem.Problem{Line: header.line, Cause: cause, Hint: t.columnsHint(), Remedies: remedies}
	return &Unfound{Problem: refusal, Missing: missing, IsOfSheet: t.View.Sheet != "", Proposal: propose(t, missing)}
}

// mayBeData reports whether a table's header row could be its first row of data. It could not if it has only words,
// and the record below it has figures.
func mayBeData(t *Table) bool {
	return len(t.Sample) == 0 || holdsValue(t.HeaderRow, t.req) || !holdsValue(t.Sample[0], t.req)
}

// whyRuledOut says why a column whose header names the one missing field was not taken. It returns "" if there is none.
func whyRuledOut(t *Table, missing []string) string {
	f := t.req.field(missing[0])
	if len(missing) > 1 || f.Unless == nil {
		return ""
	}
	for _, column := range t.Unread(func(column int) bool { return f.rank(t.headings[column]) > unnamed }) {
		if why := f.Unless(t, column); why != "" {
			return t.Label(column) + " " + why
		}
	}
	return ""
}

// whyNested says where the rows are, if a file is one JSON object with a list of lists or of objects in it.
// It returns "" for any other.
func whyNested(t *Table) string {
	if len(t.Sample) != 1 {
		return ""
	}
	object := t.Sample[0]
	for column, value := range object.Cells {
		items, isList := bytes.CutPrefix(value, []byte("["))
		items = bytes.TrimSpace(items)
		holdsRows := bytes.HasPrefix(items, []byte("[")) || bytes.HasPrefix(items, []byte("{"))
		if object.Kind(column) == record.NoValue && isList && holdsRows {
			return fmt.Sprintf("the file is one object, and its rows seem to be within %q: "+
				"save them as an array of objects, or as CSV", t.Header[column])
		}
	}
	return ""
}

func noColumnForFlag(t *Table, flag, name string) error {
	return &problem.Problem{
		Line:  t.lineAbove,
		Flag:  problem.Flag{Name: flag},
		Cause: fmt.Sprintf("names %q, and no column is called so", name),
		Hint:  t.columnsHint(),
	}
}

// severalColumns asks which of some columns a field's name or a header means. It suggests a flag that chooses one.
func severalColumns(t *Table, name string, columns []int, suggested problem.Flag) error {
	return &problem.Problem{
		Line:     t.lineAbove,
		Cause:    fmt.Sprintf("%s could be column %s", name, listed(t.Labels(columns), "or")),
		Hint:     t.columnsHint(),
		Remedies: []problem.Remedy{{Before: "choose by number, as in", Flags: []problem.Flag{suggested}}},
	}
}

func headerLooksLikeData(line int) error {
	return &problem.Problem{
		Line:  line,
		Cause: "the first row does not look like a header, and would be lost as one",
		Remedies: []problem.Remedy{
			problem.Choice("if it is data", "no-header", ""),
			problem.WithFlag("if it is a header, name a column by it, as in", "map", "FIELD=HEADER"),
		},
	}
}

func notUTF8(line int, text []byte) error {
	return &problem.Problem{
		Line:     line,
		Cause:    cell.Quote(text) + " " + cell.ErrEncoding.Error(),
		Remedies: content.EncodingRemedies(),
	}
}

func severalTables(t *Table, line int, cause string) error {
	return &problem.Problem{
		Line:  line,
		Cause: cause + ": " + expected(t.req.shape),
		Hint:  "save each table as a file of its own",
	}
}

func severalSheets(complete []candidate) error {
	var names []string
	for _, c := range complete {
		names = append(names, strconv.Quote(c.view.Sheet))
	}
	remedy := problem.WithFlag("load them one at a time, as with", "sheet", complete[0].view.Sheet)
	return &problem.Problem{
		Cause:    "the sheets " + listed(names, "and") + " each hold such a table",
		Remedies: []problem.Remedy{remedy},
	}
}

func noSuchSheet(name string, views []record.View) error {
	var names []string
	for _, view := range views {
		names = append(names, strconv.Quote(view.Sheet))
	}
	return &problem.Problem{
		Cause: fmt.Sprintf("no sheet is named %q", name),
		Hint:  "the sheets are " + listed(names, "and"),
	}
}

// expected says what kind of table a shape needs.
func expected(shape Shape) string {
	var names []string
	for _, f := range shape.Fields {
		if !f.Optional {
			names = append(names, f.Name)
		}
	}
	return fmt.Sprintf("expected one table with a row per %s and a column for %s", shape.Row, listed(names, "and"))
}

// listed joins items as a sentence does: "a, b and c".
func listed(items []string, conjunction string) string {
	if len(items) <= 1 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}
