package columns

import (
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/record"
)

// This file finds the columns that the flags about a till's export name. Package till reads them.

// SalesOptions are those flags.
type SalesOptions struct {
	// A record that meets any condition of Void is void, and one that meets any of NoSale is no sale.
	Void, NoSale []Condition
	// Each of these names a column, or is empty.
	Order, Discount, OrderDiscount, OrderRefund string
}

// SalesColumns are SalesOptions, bound to a table.
type SalesColumns struct {
	Void, NoSale AnyOf
	// Each of these is a column, or -1.
	Order, Discount, OrderDiscount, OrderRefund int
}

func bindSales(t *Table, options SalesOptions) (s SalesColumns, err error) {
	for _, named := range []struct {
		flag, header string
		column       *int
	}{
		{"order", options.Order, &s.Order},
		{"discount", options.Discount, &s.Discount},
		{"order-discount", options.OrderDiscount, &s.OrderDiscount},
		{"order-refund", options.OrderRefund, &s.OrderRefund},
	} {
		*named.column = -1
		if named.header == "" {
			continue
		}
		*named.column, err = columnForFlag(t, named.flag, named.header, "")
		if err != nil {
			return s, err
		}
	}
	s.Void, err = newAnyOf(t, "void", options.Void)
	if err != nil {
		return s, err
	}
	s.NoSale, err = newAnyOf(t, "no-sale", options.NoSale)
	return s, err
}

// AnyOf is some conditions of which a record need meet only one. It has an entry for each column that they are about.
type AnyOf []*columnConditions

type columnConditions struct {
	column int
	// conditions have a cell.Key for their Value.
	conditions []Condition
	answers    cell.Memo[bool]
}

func newAnyOf(t *Table, flag string, conditions []Condition) (all AnyOf, err error) {
	byColumn := map[int]*columnConditions{}
	for _, c := range conditions {
		column, err := columnForFlag(t, flag, c.Column, "=VALUE")
		if err != nil {
			return nil, err
		}
		if byColumn[column] == nil {
			byColumn[column] = &columnConditions{column: column}
			all = append(all, byColumn[column])
		}
		c.Value = cell.Key(c.Value)
		byColumn[column].conditions = append(byColumn[column].conditions, c)
	}
	return all, nil
}

// Has reports whether a record meets a condition. A cell that the wanted filter asks for by its whole value meets
// none. So --where 'Status=Void' keeps the records that --void would leave out.
func (a AnyOf) Has(r *record.Record, wanted Filter) bool {
	for _, c := range a {
		text := r.Cell(c.column)
		if c.answers.Of(text, c.isMetBy) && !wanted.asksFor(c.column, text) {
			return true
		}
	}
	return false
}

func (c *columnConditions) isMetBy(text string) bool {
	key := cell.Key(text)
	for _, condition := range c.conditions {
		if fits(key, condition) != condition.Negated {
			return true
		}
	}
	return false
}

// fits reports whether a cell's key is a condition's value, holds it or, if the value is *TEXT, ends in that text.
func fits(key string, c Condition) bool {
	ending, isEnding := strings.CutPrefix(c.Value, "*")
	switch {
	case c.Holds:
		return strings.Contains(key, c.Value)
	case isEnding && ending != "":
		return strings.HasSuffix(key, ending)
	}
	return key == c.Value
}
