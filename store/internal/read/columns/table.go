package columns

import (
	"slices"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/record"
)

// Table says where a file's fields are. The methods of its Header name the columns, and those of its Sample judge them.
type Table struct {
	// View is the sheet or delimiter that holds the table.
	View record.View
	Header
	Sample
	// HeaderRow is nil unless the header is a record of the file.
	HeaderRow *record.Record
	// UnitsRow is nil unless the record under the header gives a unit.
	UnitsRow *record.Record
	// Origins has an entry for each field of the Shape.
	Origins []Origin
	// Where and Refunds are the conditions of those flags.
	Where, Refunds Filter
	// Sales has the columns that the other flags about a till's export name.
	Sales SalesColumns
	// Revisions say where the columns were chosen otherwise than in format 9. The code that chooses so notes it here.
	Revisions Revisions
	// IsUnrevised is set if they must be chosen as in format 9.
	IsUnrevised bool
	// AcrossField names the field that the columns of --across hold, such as scoops. It is empty without that flag.
	AcrossField string

	req      *request
	headings []Heading
	// lineAbove is the line of the last record above the data, or 0.
	lineAbove int
	// filled lists the columns that --fill names.
	filled []int
	// namedByFlags lists those, and the columns that a condition or a flag such as --discount names.
	namedByFlags []int
	// preamble holds the rowText of each record above the header.
	preamble map[string]bool
	// hasSureValues is set if the first record of data has a cell that is surely a value, such as a number.
	hasSureValues bool
	// figures holds what Figures has worked out, by column.
	figures map[int][]float64
}

// Open starts at the first record of data.
func (t *Table) Open() (*Rows, error) {
	records, err := t.View.Open()
	if err != nil {
		return nil, err
	}
	return newRows(t, records), nil
}

// OpenAhead is Open for a caller that will read to the end, and so gains by a second core. It must call stop.
func (t *Table) OpenAhead() (rows *Rows, stop func(), err error) {
	rows, err = t.Open()
	if err != nil || t.View.Sheet != "" {
		return rows, func() {}, err
	}
	ahead := record.NewAhead(rows.records)
	rows.records = ahead
	return rows, ahead.Close, nil
}

// IsFilledDown reports whether --fill names any column.
func (t *Table) IsFilledDown() bool { return t.filled != nil }

// HeaderLine returns the line of the last record above the data, or 0.
func (t *Table) HeaderLine() int { return t.lineAbove }

// Origin returns the origin of the field that has a name. It is empty if the Shape has no such field.
func (t *Table) Origin(field string) *Origin {
	for i := range t.req.shape.Fields {
		if t.req.shape.Fields[i].Name == field {
			return &t.Origins[i]
		}
	}
	return new(Origin)
}

// reads reports whether some field is taken from a column, or is checked against it.
func (t *Table) reads(column int) bool {
	return slices.ContainsFunc(t.Origins, func(o Origin) bool {
		return slices.Contains(o.Columns, column) || slices.Contains(o.equallyGood, column)
	})
}

// Unread returns the columns that no field reads, and that pass a test. The parts of a JSON value are not among them.
func (t *Table) Unread(test func(column int) bool) []int {
	var columns []int
	for column := range len(t.Header) - t.View.Parts {
		if !t.reads(column) && test(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// Headed returns the Unread columns whose header is in a list, with or without its Note, in the order of the list.
func (t *Table) Headed(list language.List) []int {
	place := func(column int) int { return t.headings[column].placeIn(list) }
	columns := t.Unread(func(column int) bool { return place(column) > 0 })
	slices.SortStableFunc(columns, func(a, b int) int { return place(a) - place(b) })
	return columns
}

// Heading returns a column's header, taken apart.
func (t *Table) Heading(column int) Heading { return t.headings[column] }

// Namesakes returns a column and all others with the same header, but for a closing number: "Distance", "Distance.1".
func (t *Table) Namesakes(of int) []int {
	name := t.headings[of].unnumbered()
	if name == "" {
		return nil
	}
	var columns []int
	for column, h := range t.headings {
		if h.unnumbered() == name {
			columns = append(columns, column)
		}
	}
	return columns
}

// IsProse reports whether a record is a line about the report, such as who made it.
func (t *Table) IsProse(r *record.Record) bool {
	if slices.ContainsFunc(r.Cells, endsInColon) {
		return true
	}
	return filled(r) == 1 && countEvidence(t, r).values == 0
}

// askForColumn returns the error that asks which of some columns holds a field. Its remedy suggests the first.
func (t *Table) askForColumn(field string, columns []int) error {
	return severalColumns(t, field, columns, mapByNumber(field, columns[0]))
}
