// Package dataset describes the five tables, a file each: their fields, the
// headers that name them, how a value is parsed, and what a row adds to.
package dataset

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/language"
)

// All lists the five tables.
var All = []*Table{Flavors, Sales, Diary, Pages, Visits}

// Table is one of the five. Each has one or two texts. A log also has an amount and a
// date, and a catalogue has neither.
type Table struct {
	Name string
	// Row is what one row is called.
	Row string
	// Fields are what a record gives, in the order in which they are staged and shown.
	Fields []Field
	Texts  []Text
	Amount Amount
	// Totals are the derived tables that sum the rows.
	Totals []Total
	// Catalogue is the table that lists what a log's rows name, if there is one.
	Catalogue *Table
	// Counted is the layout of the table's counted file, if it has one.
	Counted *Counted
	// Requests is set if the rows may come from a web server's log.
	Requests *RequestHeaders
}

// Text is a field of text. Its name is also its column in the database.
type Text struct {
	columns.Field
	// Kind is the field's kind in the names table, if it is a name.
	Kind string
	// Lists is set if a row adds its name to the log's catalogue.
	Lists bool
	// Synonym is another name for the field in --map and --set.
	Synonym string
	// IsAddress marks a page code, which a table may give as a URL.
	IsAddress bool
	// IsFree marks text that seldom repeats and may be blank.
	IsFree bool
}

// Amount is the number in a log's row: a count, or metres, which may be unknown.
type Amount struct {
	columns.Field
	// Signed lets a table hold negative counts.
	Signed bool
}

// Part is something that a total is grouped by.
type Part int

// The parts of a row. The texts are also indexes into Table.Texts.
const (
	FirstText Part = iota
	SecondText
	Date
	// Month is the first seven characters of the date.
	Month
)

// Total is a derived table: its key, then rows, then the sum of the amount.
// A month comes first in a key. Of those that can answer a question, the first listed is used.
type Total struct {
	Table string
	Key   []Part
	// Since is the first format that has the table, if format 5 lacks it.
	Since int
}

// periodsFormat is the format that brought totals by month.
const periodsFormat = 8

// TotalsIn returns the totals that a format has.
func (t *Table) TotalsIn(format int) []Total {
	return slices.DeleteFunc(slices.Clone(t.Totals), func(total Total) bool { return total.Since > format })
}

// Sums returns the columns that follow a total's key. "known" counts the rows that have an amount.
func (t *Table) Sums() []string {
	if t.Amount.IsDistance {
		return []string{"rows", "known", t.Amount.Name}
	}
	return []string{"rows", t.Amount.Name}
}

// Counted is the layout of a counted file: a line of counts, a block of lines
// for each, and perhaps a query.
type Counted struct {
	// Catalogue is the table of the file's other block, if it has two.
	Catalogue      *Table
	CatalogueFirst bool
	// Fields are the texts on a line. The amount follows, unless it is optional.
	Fields []Part
	// Query is the kind of name in the closing list, if there is one.
	Query string
}

// Find returns the table of a name, or nil.
func Find(name string) *Table {
	for _, t := range All {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// IsCatalogue reports whether the table lists things rather than logs them.
func (t *Table) IsCatalogue() bool { return t.Amount.Name == "" }

// Column returns the column that holds a part.
func (t *Table) Column(part Part) string {
	switch part {
	case Date:
		return date.Name
	case Month:
		return "month"
	}
	return t.Texts[part].Name
}

// Shape returns the fields: the texts, then a log's amount and date.
func (t *Table) Shape() columns.Shape {
	shape := columns.Shape{Row: t.Row, Bare: len(t.Texts) == 1}
	for _, text := range t.Texts {
		shape.Fields = append(shape.Fields, text.Field)
	}
	if !t.IsCatalogue() {
		shape.Fields = append(shape.Fields, t.Amount.Field, date)
	}
	return shape
}

// RuleKind returns the kind that rules for names give the field, or "".
func (t *Text) RuleKind() string {
	if t.IsAddress {
		return "page"
	}
	return t.Kind
}

// Parse returns a cell as it is stored. An address is left for the caller.
func (t *Text) Parse(b []byte) (string, error) {
	if t.Kind != "" {
		return cell.Name(b)
	}
	s, err := cell.Text(b)
	if err == nil && s == "" && !t.IsFree {
		err = cell.ErrBlank
	}
	return s, err
}

var date = columns.Field{
	Name:     "date",
	Optional: true,
	Words:    language.For(language.Date),
	Holds:    holdsDates,
	Shows:    cell.IsPlainDate,
	Fits:     cell.LooksLikeDate,
}
