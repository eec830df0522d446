package columns

import (
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/problem"
)

// This file is about a table that has a column of amounts for each day, flavor or type.

// IsDated reports whether a column's header is a date.
func (h Header) IsDated(column int) bool { return notation.IsPlainDate([]byte(h[column])) }

// HasDatesAcross reports whether most of the columns of --across are headed by dates. The rest may be totals.
func (t *Table) HasDatesAcross() bool {
	all := t.Origin(t.AcrossField).Columns
	undated := slices.DeleteFunc(slices.Clone(all), t.IsDated)
	return 2*len(undated) < len(all)
}

// WithoutUnit splits a column's header into a name and the unit of distance after it: "Run (km)" or "Run km".
// The unit is 0 if it has none.
func (h Header) WithoutUnit(column int) (name string, unit notation.Unit) {
	header := h[column]
	if before, inside, ok := cutBrackets(header); ok {
		name, unit = before, notation.UnitNamed(withoutUnitLead(inside))
	} else if gap := strings.LastIndexAny(header, " _"); gap > 0 {
		name, unit = header[:gap], notation.UnitNamed(header[gap+1:])
	}
	if unit == 0 {
		return header, 0
	}
	return strings.TrimRight(name, " ,"), unit
}

// Across is a run of columns that seem to hold a table's amounts.
type Across struct {
	Columns []int
	// Amount names the field that they hold, and Headers the one that their headers give.
	Amount, Headers string
}

// takeAcross gives a draft its columns of amounts, and returns the flag that does so.
func (t *Table) takeAcross(across *Across) problem.Flag {
	t.Origin(across.Amount).Columns = across.Columns
	first, last := across.Columns[0], across.Columns[len(across.Columns)-1]
	return problem.Flag{Name: "across", Value: t.FlagName(first) + ".." + t.FlagName(last)}
}
