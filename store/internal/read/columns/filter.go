package columns

import (
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/record"
)

// Filter is the conditions of one flag, bound to their columns. A record must pass all of its tests.
type Filter []columnTest

// columnTest holds either a column's negated conditions, or its plain ones. A cell passes negated conditions if it is
// none of their values, and plain ones if it is any.
type columnTest struct {
	column  int
	negated bool
	// wholes are what a cell may be, and parts what it may hold. Each is a cell.Key.
	wholes, parts []string
}

func (c *columnTest) passes(r *record.Record) bool {
	key := cell.Key(string(r.Cell(c.column)))
	isPart := func(part string) bool { return strings.Contains(key, part) }
	meetsOne := slices.Contains(c.wholes, key) || slices.ContainsFunc(c.parts, isPart)
	return meetsOne != c.negated
}

// newFilter binds the conditions of a flag to the columns of a table.
func newFilter(t *Table, flag string, conditions []Condition) (Filter, error) {
	var filter Filter
	for _, c := range conditions {
		column, err := columnForFlag(t, flag, c.Column, "=VALUE")
		if err != nil {
			return nil, err
		}
		i := filter.indexOf(column, c.Negated)
		if i < 0 {
			i = len(filter)
			filter = append(filter, columnTest{column: column, negated: c.Negated})
		}
		test := &filter[i]
		if c.Holds {
			test.parts = append(test.parts, cell.Key(c.Value))
		} else {
			test.wholes = append(test.wholes, cell.Key(c.Value))
		}
	}
	return filter, nil
}

// Passes reports whether a record meets the conditions. With none, every record does.
func (f Filter) Passes(r *record.Record) bool {
	for i := range f {
		if !f[i].passes(r) {
			return false
		}
	}
	return true
}

// Picks reports whether a condition that is not negated asks for certain values in a column.
func (f Filter) Picks(column int) bool { return f.indexOf(column, false) >= 0 }

// Tests reports whether any condition is about a column.
func (f Filter) Tests(column int) bool {
	return slices.ContainsFunc(f, func(c columnTest) bool { return c.column == column })
}

func (f Filter) indexOf(column int, negated bool) int {
	return slices.IndexFunc(f, func(c columnTest) bool { return c.column == column && c.negated == negated })
}

// asksFor reports whether a condition that is not negated has the whole of a cell for its value.
func (f Filter) asksFor(column int, text []byte) bool {
	i := f.indexOf(column, false)
	return i >= 0 && slices.Contains(f[i].wholes, cell.Key(string(text)))
}
