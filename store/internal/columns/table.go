package columns

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/language"
)

// Table is where a file's fields are.
type Table struct {
	View input.View
	// Header has an entry for each column. Without a header row they are empty.
	Header []string
	// HeaderRow is nil unless the header is a row of the file.
	HeaderRow *input.Record
	// UnitsRow is nil unless a row under the header gives a unit.
	UnitsRow *input.Record
	// Sources has an entry for each field of the shape.
	Sources []Source
	// Others are the columns that no field reads.
	Others []int
	// Notes warn of values of a field that seem to stand in one of the Others.
	Notes []input.Error

	matcher *matcher
	skip    int // the line of the last row above the data
	filters []filter
	refunds []filter
	fills   []int
	// preamble holds the rowText of the rows above the header.
	preamble map[string]bool
	// hasPlainValues is set if the first row holds something that is plainly a value.
	hasPlainValues bool
}

// Source is where a field's value comes from. With neither columns nor a
// constant, the file lacks the field.
type Source struct {
	Columns  []int
	Constant []byte
	// Note is what qualifies the header or stands under it: the km of "Distance (km)".
	Note string
	// InMetres is set if another column of the same distances shows that these are metres.
	InMetres bool
	// Displaced is set if the core headers alone would fill the field otherwise: from Core, which may be nil.
	Displaced bool
	Core      []int
}

// IsGiven reports whether the file or a flag gives the field.
func (s Source) IsGiven() bool { return s.Columns != nil || s.Constant != nil }

func (m *matcher) table(file *input.File, c candidate) (*Table, error) {
	if m.Bare && file.Format == input.CSV && len(c.header) == 1 {
		c.view = file.WholeLines()
	}
	t := &Table{View: c.view, Header: c.header, matcher: m, skip: c.line, preamble: map[string]bool{}}
	if m.NoHeader && !c.view.Named {
		t.skip--
	}
	above, below, err := t.sample()
	if err != nil {
		return nil, err
	}
	if err := t.chooseSources(c, below); err != nil {
		return nil, err
	}
	t.trimHeader()
	for column := range len(t.Header) - t.View.Parts {
		if !t.reads(column) {
			t.Others = append(t.Others, column)
		}
	}
	if len(below) > 0 {
		t.takeUnitsRow(below[0])
		pass, _ := t.fitting(below[0])
		t.hasPlainValues = pass > 0
		t.findUnused(below)
	}
	return t, t.checkAbove(above)
}

// trimHeader ends the header at its last name, or at the last column that a flag numbers.
func (t *Table) trimHeader() {
	width := len(t.Header)
	for width > 0 && t.Header[width-1] == "" && t.HeaderRow != nil && !t.reads(width-1) && !t.isNamedByFlag(width-1) {
		width--
	}
	t.Header = t.Header[:width]
}

func (t *Table) reads(column int) bool {
	return slices.ContainsFunc(t.Sources, func(s Source) bool { return slices.Contains(s.Columns, column) })
}

// sample returns the first rows of the file above the header, and the first below it.
// It sets HeaderRow and preamble on its way.
func (t *Table) sample() (above, below []*input.Record, err error) {
	const mostRows, mostBytes = 100, 4 << 20
	reader, err := t.View.Open()
	for size := 0; err == nil && len(below) < mostRows && size < mostBytes; {
		var r *input.Record
		r, err = reader.Next()
		switch {
		case err != nil || isBlank(r):
		case r.Line == t.skip && !t.View.Named && !t.matcher.NoHeader:
			t.HeaderRow = r.Clone()
		case r.Line > t.skip && r.Line > 0:
			below = append(below, r.Clone())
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
	return above, below, err
}

func (t *Table) chooseSources(c candidate, below []*input.Record) error {
	if err := t.chooseColumns(c, below); err != nil {
		return err
	}
	if err := t.bindFlags(c.match); err != nil {
		return err
	}
	if c.named == 0 && t.HeaderRow != nil && t.looksLikeData(t.HeaderRow, below) {
		return &input.Error{
			Line:  c.line,
			Cause: "the first row does not look like a header, and would be lost as one",
			Hint:  "add --no-header if it is data; if it is a header, name a column by it, as in --map FIELD=HEADER",
		}
	}
	return nil
}

// takeUnitsRow passes over a row under the header that gives a column's unit,
// or that holds only signs, as the rule under a header does.
func (t *Table) takeUnitsRow(r *input.Record) {
	if t.HeaderRow == nil || slices.ContainsFunc(r.Cells, isFigure) {
		return
	}
	if r.Fault == "" && filled(r) > 0 && strings.Trim(rowText(r), "\x00 -=:+#%$€£") == "" {
		t.skip = r.Line
	}
	for i, s := range t.Sources {
		if len(s.Columns) != 1 || t.matcher.Fields[i].Fits == nil {
			continue
		}
		if w := words(string(r.Cell(s.Columns[0]))); len(w) == 1 && isUnit(w[0]) {
			t.Sources[i].Note = w[0]
			t.UnitsRow = r
			t.skip = r.Line
		}
	}
}

var idClues = language.About(language.IDClues)

// HasIDs reports whether a column that no field reads seems to number the rows.
func (t *Table) HasIDs() bool {
	return slices.ContainsFunc(t.Others, func(column int) bool {
		return slices.ContainsFunc(words(t.Header[column]), idClues.Has)
	})
}

// ColumnKey returns a column's header without case, spaces or punctuation, or
// its number if it has none. Stored hashes depend on it.
func (t *Table) ColumnKey(column int) string {
	if key := runTogether(t.Header[column]); key != "" {
		return key
	}
	return label(nil, column)
}
