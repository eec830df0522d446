package columns

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

// Table is where a file's fields are.
type Table struct {
	View input.View
	// Header has an entry for each column. Without a header row they are empty.
	Header []string
	// Sample holds the first rows, by which the columns are judged.
	Sample []*input.Record
	// HeaderRow is nil unless the header is a row of the file, and UnitsRow unless a row under it gives a unit.
	HeaderRow, UnitsRow *input.Record
	// Origins has an entry for each field of the shape.
	Origins []Origin
	// Where and Refunds are the conditions of those flags.
	Where, Refunds Filter
	// Notes are warnings about the columns.
	Notes []input.Error

	*matcher
	headings []heading
	skip     int // the line of the last row above the data
	fills    []int
	// preamble holds the rowText of the rows above the header.
	preamble map[string]bool
	// hasPlainValues is set if the first row holds something that is plainly a value.
	hasPlainValues bool
}

// Origin is where a field's value comes from. With neither columns nor a constant, the file lacks the field.
type Origin struct {
	Columns  []int
	Constant []byte
	// Flagged is set if --map or --set gave it.
	Flagged bool
	// Note is what qualifies the header or stands under it: the km of "Distance (km)".
	Note string
	// Told, if set, says for --dry-run how the value is come by.
	Told string

	// twins were as good a choice, and must hold the same values.
	twins  []int
	joined []byte
}

// IsGiven reports whether the file or a flag gives the field a value.
func (s *Origin) IsGiven() bool { return s.Columns != nil || len(s.Constant) > 0 }

// Value returns the field's trimmed cell in a record, and its kind. It is valid until the next call.
func (s *Origin) Value(r *input.Record) ([]byte, input.Kind) {
	if len(s.Columns) == 1 {
		return cell.Trim(r.Cell(s.Columns[0])), r.Kind(s.Columns[0])
	}
	value, kind := append(s.joined[:0], s.Constant...), input.Text
	for _, column := range s.Columns {
		value = append(append(value, ' '), cell.Trim(r.Cell(column))...)
		if r.Kind(column) == input.NoValue {
			kind = input.NoValue
		}
	}
	s.joined = value
	return cell.Trim(value), kind
}

// Text is Value without the kind.
func (s *Origin) Text(r *input.Record) []byte {
	value, _ := s.Value(r)
	return value
}

// Origin returns that of the field with a name. It is empty if the shape has no such field.
func (t *Table) Origin(field string) *Origin {
	if i := slices.IndexFunc(t.Fields, func(f Field) bool { return f.Name == field }); i >= 0 {
		return &t.Origins[i]
	}
	return new(Origin)
}

// table settles the columns under a candidate, or says why it is no such table.
func (m *matcher) table(file *input.File, c candidate) (*Table, error) {
	if m.Bare && file.Format == input.CSV && len(c.header) == 1 {
		c.view = file.WholeLines()
	}
	t := &Table{View: c.view, Header: c.header, matcher: m, headings: c.headings, skip: c.line, preamble: map[string]bool{}}
	if m.NoHeader && !c.view.Named {
		t.skip--
	}
	above, err := t.takeSample()
	if err != nil {
		return nil, err
	}
	if err := t.checkText(c); err != nil {
		return nil, err
	}
	if err := t.chooseSources(c); err != nil {
		return nil, err
	}
	if err := t.bindFlags(); err != nil {
		return nil, err
	}
	if c.named == 0 && t.HeaderRow != nil && t.looksLikeData(t.HeaderRow) {
		return nil, &input.Error{Line: c.line, Cause: "the first row does not look like a header, and would be lost as one", Remedies: []problem.Remedy{
			problem.WithFlag("if it is data, add", "no-header", ""),
			problem.WithFlag("if it is a header, name a column by it, as in", "map", "FIELD=HEADER"),
		}}
	}
	t.trimHeader()
	if len(t.Sample) > 0 {
		pass, _ := t.fitting(t.Sample[0])
		t.hasPlainValues = pass > 0
		t.takeUnitsRow(t.Sample[0])
	}
	return t, t.checkAbove(above)
}

// trimHeader ends the header at its last name, or at the last column that is read or that a flag numbers.
func (t *Table) trimHeader() {
	for last := len(t.Header) - 1; last >= 0 && t.Header[last] == "" && t.HeaderRow != nil && !t.reads(last) && !t.isNamedByFlag(last); last-- {
		t.Header = t.Header[:last]
	}
}

// takeUnitsRow passes over a row under the header that gives a column's unit,
// or that holds only signs, as the rule under a header does.
func (t *Table) takeUnitsRow(r *input.Record) {
	if t.HeaderRow == nil || slices.ContainsFunc(r.Cells, isFigure) {
		return
	}
	if r.Fault == "" && strings.Trim(rowText(r), "\x00 -=:+#%$€£") == "" {
		t.skip = r.Line
	}
	for i, s := range t.Origins {
		if w := Words(string(s.Text(r))); len(s.Columns) == 1 && t.Fields[i].Fits != nil && len(w) == 1 && isUnit(w[0]) {
			t.Origins[i].Note, t.UnitsRow, t.skip = w[0], r, r.Line
		}
	}
}

// Outline says where a Table was found. It is small, so that a command can keep one for each of its files.
type Outline struct {
	Sheet     string
	Delimiter byte
	// HeaderLine is 0 unless the header is a row of the file.
	HeaderLine int
	// Origins says in words where each field comes from, and is empty for one that the file lacks.
	Origins []string
}

// Outline describes the table and its first fields.
func (t *Table) Outline(fields int) *Outline {
	o := &Outline{Sheet: t.View.Sheet, Delimiter: t.View.Delimiter}
	if t.HeaderRow != nil {
		o.HeaderLine = t.HeaderRow.Line
	}
	for i := range fields {
		o.Origins = append(o.Origins, t.Describe(&t.Origins[i]))
	}
	return o
}

// Describe says in words where a field comes from.
func (t *Table) Describe(s *Origin) string {
	if s.Told == "" && len(s.Constant) > 0 {
		return "set to " + cell.Quote(s.Constant)
	}
	return cmp.Or(s.Told, strings.Join(t.Labels(s.Columns), " + "))
}

// HeaderLine returns the line of the last row above the data, or 0.
func (t *Table) HeaderLine() int { return t.skip }
