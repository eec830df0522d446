// Package tables describes the five tables. Each is a list of fields, and a field has a column, a type and a
// role. Both reading and keeping go by these lists. Start with tables.go.
package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/problem"
)

// All lists the five tables.
var All = []*Table{Flavors, Sales, Diary, Pages, Visits}

// Table is one of the five. A log starts with two texts, an amount and a date. A catalogue has only texts.
type Table struct {
	Name string
	// Row is what one row is called.
	Row string
	// Fields are what a record gives, in the order in which they are checked and shown.
	Fields []Field
	// Catalogue is the table that lists what a log's rows name, if there is one.
	Catalogue *Table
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

// Named is Find for a name that a user gave. It fails with ErrBadOption.
func Named(name string) (*Table, error) {
	if table := Find(name); table != nil {
		return table, nil
	}
	return nil, problem.BadOption(fmt.Sprintf("no table is named %q", name), "the tables are "+strings.Join(Names(), ", "))
}

// Names lists the names of the five tables.
func Names() (names []string) {
	for _, table := range All {
		names = append(names, table.Name)
	}
	return names
}
