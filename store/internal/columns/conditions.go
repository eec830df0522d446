package columns

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

// filter holds one column's conditions: those that are negated, or those that are not.
// A cell passes by meeting any of the latter, or none of the former.
type filter struct {
	column int
	// keys are what a cell may be, and parts what it may hold.
	keys, parts []string
	negated     bool
}

func (f *filter) passes(r *input.Record) bool {
	key := cell.Key(string(r.Cell(f.column)))
	meets := slices.Contains(f.keys, key) || slices.ContainsFunc(f.parts, func(part string) bool { return strings.Contains(key, part) })
	return meets != f.negated
}

func passesAll(filters []filter, r *input.Record) bool {
	for i := range filters {
		if !filters[i].passes(r) {
			return false
		}
	}
	return true
}

// bindFlags finds the columns that --where, --refunds and --fill name.
func (t *Table) bindFlags(header *match) (err error) {
	t.filters, err = bindConditions(header, "--where", t.matcher.Where)
	if err != nil {
		return err
	}
	t.refunds, err = bindConditions(header, "--refunds", t.matcher.Refunds)
	if err != nil {
		return err
	}
	for _, name := range t.matcher.Fill {
		column, err := namedColumn(header, name, "--fill", "--fill '#%d'")
		if err != nil {
			return err
		}
		if !slices.Contains(t.fills, column) {
			t.fills = append(t.fills, column)
		}
	}
	return nil
}

func bindConditions(header *match, flag string, conditions []Condition) (filters []filter, err error) {
	for _, c := range conditions {
		column, err := namedColumn(header, c.Column, flag, flag+" '#%d=VALUE'")
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(filters, func(f filter) bool { return f.column == column && f.negated == c.Negated })
		if i < 0 {
			i = len(filters)
			filters = append(filters, filter{column: column, negated: c.Negated})
		}
		if f := &filters[i]; c.Holds {
			f.parts = append(f.parts, cell.Key(c.Value))
		} else {
			f.keys = append(f.keys, cell.Key(c.Value))
		}
	}
	return filters, nil
}

func namedColumn(header *match, name, flag, byNumber string) (int, error) {
	choices := lookUp(header.header, name)
	switch {
	case len(choices) > 1:
		return 0, severalColumns(header, fmt.Sprintf("%q in %s", name, flag), byNumber, choices)
	case len(choices) == 0:
		return 0, &input.Error{Line: header.line, Cause: fmt.Sprintf("no column is %q, which %s names", name, flag), Hint: listColumns(header.header)}
	}
	return choices[0][0], nil
}

// isNamedByFlag reports whether --where, --refunds or --fill names a column.
func (t *Table) isNamedByFlag(column int) bool {
	return slices.Contains(t.fills, column) || slices.ContainsFunc(slices.Concat(t.filters, t.refunds), func(f filter) bool { return f.column == column })
}

// IsRefund reports whether a row meets the conditions of --refunds.
func (t *Table) IsRefund(r *input.Record) bool { return t.refunds != nil && passesAll(t.refunds, r) }

// AsksFor reports whether --where keeps a row for its value in a column, or --refunds picks it.
func (t *Table) AsksFor(r *input.Record, column int) bool {
	isOnColumn := func(f filter) bool { return f.column == column && !f.negated }
	return slices.ContainsFunc(t.filters, isOnColumn) || slices.ContainsFunc(t.refunds, isOnColumn) && t.IsRefund(r)
}

// FlagName returns what a flag can call a column: its header or, if that would not do, its number.
func (t *Table) FlagName(column int) string {
	name := t.Header[column]
	if choices := lookUp(t.Header, name); len(choices) != 1 || choices[0][0] != column || strings.ContainsAny(name, "=~!") {
		return fmt.Sprintf("#%d", column+1)
	}
	return name
}

// HasFills reports whether --fill names a column.
func (t *Table) HasFills() bool { return len(t.fills) > 0 }
