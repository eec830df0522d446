// Package dataset describes the five tables. Each is a list of fields, and a field
// has the headers that name it, the type that says how it is parsed, and its column.
package dataset

import (
	"slices"

	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/till"
	"github.com/tally/tally/store/internal/watch"
)

// All lists the five tables.
var All = []*Table{Flavors, Sales, Diary, Pages, Visits}

// Table is one of the five. A log starts with two texts, an amount and a date. A catalogue has only texts.
type Table struct {
	Name string
	// Row is what one row is called.
	Row string
	// Fields are what a record gives, in the order in which they are staged and shown.
	Fields []Field
	// Unstored are fields that only go into others, as a price goes into revenue.
	Unstored []Field
	// Catalogue is the table that lists what a log's rows name, if there is one.
	Catalogue *Table
	// Counted is the layout of the table's counted file, if it has one.
	Counted *Counted
}

// Counted is the layout of a counted file: a line of counts, a block of lines
// for each, and perhaps a query.
type Counted struct {
	// CatalogueFirst is set if the block of the table's Catalogue comes before its own.
	CatalogueFirst bool
	// Fields are the places of the fields on a line.
	Fields []int
	// Query is the kind of name in the closing list, if there is one.
	Query string
}

// Find returns the table of a name, or nil.
func Find(name string) *Table {
	if i := slices.IndexFunc(All, func(t *Table) bool { return t.Name == name }); i >= 0 {
		return All[i]
	}
	return nil
}

// IsCatalogue reports whether the table lists things rather than logs them.
func (t *Table) IsCatalogue() bool { return IndexOf(t.Fields, When) < 0 }

// Shape returns what to look for in a file: the table's fields, then some columns of the user's own, then the Unstored.
func (t *Table) Shape(own []Field) columns.Shape {
	shape := columns.Shape{Row: t.Row, Bare: len(t.Fields) == 1}
	for _, f := range slices.Concat(t.Fields, own, t.Unstored) {
		shape.Fields = append(shape.Fields, f.Field)
	}
	switch t {
	case Sales:
		shape.Suggest = till.SuggestAcross
	case Diary:
		shape.Ends = watch.HeadsSamples
	}
	return shape
}
