// Package tables describes the five tables. Each is a list of fields, and a field has a column, a type and a role.
// Both reading and keeping go by these lists. Find takes a table's name and gives the table. Start with tables.go.
package tables

import (
	"fmt"
	"strings"

	"github.com/tally/tally/store/problem"
)

// Table is a log or a catalogue. The fields of a log start with two texts, an amount and a date, in that order. A
// catalogue has only texts.
type Table struct {
	Name string
	// Row is what a message calls one row, such as "sale".
	Row string
	// Fields are what a record gives, in the order in which they are checked and shown.
	Fields []Field
	// Catalogue is the table that lists what a log's rows name, if there is one.
	Catalogue *Table
}

// IsCatalogue reports whether the table lists things. If not, it is a log of things that happened.
func (t *Table) IsCatalogue() bool { return IndexOf(t.Fields, When) < 0 }

// Find returns the table that has a name, or nil.
func Find(name string) *Table {
	for _, table := range All {
		if table.Name == name {
			return table
		}
	}
	return nil
}

// Named is Find for a name that a user gave. It fails with problem.ErrBadOption.
func Named(name string) (*Table, error) {
	table := Find(name)
	if table == nil {
		cause := fmt.Sprintf("no table is named %q", name)
		return nil, problem.BadOption(cause, "the tables are "+strings.Join(Names(), ", "))
	}
	return table, nil
}

// Names lists the names of the five tables.
func Names() []string {
	var names []string
	for _, table := range All {
		names = append(names, table.Name)
	}
	return names
}
