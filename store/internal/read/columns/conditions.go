package columns

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

// Filter is the conditions of one flag, bound to their columns. A row must pass all of its tests.
type Filter []test

// test holds one column's conditions: those that are negated, or those that are not.
// A cell passes by meeting any of the latter, or none of the former.
type test struct {
	column int
	// keys are what a cell may be, and parts what it may hold.
	keys, parts []string
	negated     bool
}

// Passes reports whether a record meets the conditions. With none, every record does.
func (f Filter) Passes(r *input.Record) bool {
	for _, t := range f {
		key := cell.Key(string(r.Cell(t.column)))
		meets := slices.Contains(t.keys, key) || slices.ContainsFunc(t.parts, func(part string) bool { return strings.Contains(key, part) })
		if meets == t.negated {
			return false
		}
	}
	return true
}

// Picks reports whether a condition asks for certain values in a column.
func (f Filter) Picks(column int) bool {
	return slices.ContainsFunc(f, func(t test) bool { return t.column == column && !t.negated })
}

// bindFlags finds the columns that --where, --refunds and --fill name.
func (t *Table) bindFlags() (err error) {
	t.Where, err = t.bind("where", t.Options.Where)
	if err != nil {
		return err
	}
	t.Refunds, err = t.bind("refunds", t.Options.Refunds)
	if err != nil {
		return err
	}
	for _, name := range t.Fill {
		column, err := t.namedColumn(name, "fill", "")
		if err != nil {
			return err
		}
		if !slices.Contains(t.fills, column) {
			t.fills = append(t.fills, column)
		}
	}
	return nil
}

func (t *Table) bind(flag string, conditions []Condition) (f Filter, err error) {
	for _, c := range conditions {
		column, err := t.namedColumn(c.Column, flag, "=VALUE")
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(f, func(t test) bool { return t.column == column && t.negated == c.Negated })
		if i < 0 {
			i = len(f)
			f = append(f, test{column: column, negated: c.Negated})
		}
		if c.Holds {
			f[i].parts = append(f[i].parts, cell.Key(c.Value))
		} else {
			f[i].keys = append(f[i].keys, cell.Key(c.Value))
		}
	}
	return f, nil
}

// namedColumn returns the column that a flag names. rest is what follows the name in that flag's value.
func (t *Table) namedColumn(name, flag, rest string) (int, error) {
	switch columns := lookUp(t.Header, name); len(columns) {
	case 0:
		return 0, &input.Error{Line: t.skip, Flag: problem.Flag{Name: flag}, Cause: fmt.Sprintf("names %q, and no column is called so", name), Hint: t.listColumns()}
	case 1:
		return columns[0], nil
	default:
		return 0, t.severalColumns(strconv.Quote(name), columns, problem.WithFlag("", flag, fmt.Sprintf("#%d%s", columns[0]+1, rest)))
	}
}

// isNamedByFlag reports whether --where, --refunds or --fill names a column.
func (t *Table) isNamedByFlag(column int) bool {
	return slices.Contains(t.fills, column) || slices.ContainsFunc(slices.Concat(t.Where, t.Refunds), func(t test) bool { return t.column == column })
}
