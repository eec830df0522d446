package parse

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/read/subtotals"
	"github.com/tally/tally/store/internal/tables"
)

// across turns a record into several rows: one for each column of --across that it fills. Each is called a part, and
// takes its flavor, type or date from the column's header.
type across struct {
	table    *columns.Table
	columns  []acrossColumn
	hasDates bool
	// names parses the headers, unless they are dates. nameIndex is the place of their field.
	names     *Words
	nameIndex int
}

type acrossColumn struct {
	index int
	// header is without the unit, in a diary.
	header string
	unit   notation.Unit
	// part is what the header gives, once isRead is set.
	part   part
	isRead bool
}

// newAcross takes any column of totals out of a table's origin of amounts, and describes the origins.
func newAcross(table *columns.Table, fields []tables.Field) *across {
	a := &across{table: table, hasDates: table.HasDatesAcross(), nameIndex: tables.IndexOf(fields, tables.What)}
	a.names = NewWords(&fields[a.nameIndex], nil)
	amounts := table.Origin(table.AcrossField)
	holdsTotals := func(column int) bool { return subtotals.IsBareLabel(table.Header[column]) }
	amounts.Columns = slices.DeleteFunc(amounts.Columns, holdsTotals)
	if last := len(amounts.Columns) - 1; last > 0 {
		amounts.Description = table.Label(amounts.Columns[0]) + " to " + table.Label(amounts.Columns[last])
	}
	// The first column's unit is not that of the others.
	amounts.Note = ""
	for _, column := range amounts.Columns {
		header, unit := table.Header[column], notation.Unit(0)
		if table.AcrossField == "distance" {
			header, unit = table.WithoutUnit(column)
		}
		a.columns = append(a.columns, acrossColumn{index: column, header: header, unit: unit})
	}
	fromHeaders := &table.Origins[a.nameIndex]
	if a.hasDates {
		fromHeaders = table.Origin("date")
	}
	fromHeaders.Description = "the header of each count"
	return a
}

// leaveToAcross is the step for a field that the headers give.
func leaveToAcross(*record.Record, *row, *checked.Value) error { return nil }

// amountReader reads the amount that a record has for a name in a column, and reports whether it has one.
type amountReader func(r *record.Record, c *acrossColumn, name string) (amount int64, isGiven bool, err error)

// step returns the step that makes a row's parts, and gives the row their sum.
func (a *across) step(amountIn amountReader, dates *notation.Dates) step {
	return func(r *record.Record, row *row, value *checked.Value) error {
		row.parts = row.parts[:0]
		row.written = 0
		for i := range a.columns {
			c := &a.columns[i]
			if err := a.takeColumn(r, c, row, amountIn, dates); err != nil {
				return fmt.Errorf("%w, under %s", err, a.table.Label(c.index))
			}
		}
		row.stored = row.signed(row.written)
		value.Number = row.stored
		return nil
	}
}

func (a *across) takeColumn(
	r *record.Record, c *acrossColumn, row *row, amountIn amountReader, dates *notation.Dates,
) error {
	// Every header is read, since one date may show the order of the others.
	headerErr := a.readHeader(c, dates)
	name := c.header
	if a.hasDates {
		name = row.values[a.nameIndex].Entry.Text
	}
	amount, isGiven, err := amountIn(r, c, name)
	if !isGiven || err != nil {
		return err
	}
	if headerErr != nil {
		return headerErr
	}
	one := c.part
	one.amount = row.signed(amount)
	row.parts = append(row.parts, one)
	row.written += amount
	return nil
}

func (a *across) readHeader(c *acrossColumn, dates *notation.Dates) error {
	if c.isRead {
		return nil
	}
	if a.hasDates {
		moment, err := dates.Read(a.table.HeaderLine(), []byte(c.header))
		if err != nil || moment.Day == 0 {
			return cmp.Or(err, errNoDate)
		}
		c.part.day = moment.Day
	} else {
		name, err := a.names.Parse([]byte(c.header))
		if err != nil {
			return err
		}
		c.part.name = &name.Entry
	}
	c.isRead = true
	return nil
}

var (
	errNoDate   = errors.New("the header is no date")
	errNegative = errors.New("it is negative")
)

// amountIn is the amountReader for the Parser's table. In a diary, a 0 is a day without that workout.
func (p *Parser) amountIn(r *record.Record, c *acrossColumn, name string) (amount int64, isGiven bool, err error) {
	if p.distances != nil {
		amount, _, err = p.distances.ReadColumn(r, c.index, c.unit, name)
		return amount, amount > 0, err
	}
	if isSale := p.revenue != nil; isSale {
		return readOptionalScoops(r, c.index, &p.numbers, &p.row)
	}
	text := cell.Trim(r.Cell(c.index))
	if notation.IsMissing(text) {
		return 0, false, nil
	}
	amount, err = p.numbers.ReadCount(r.Line, text, r.Kind(c.index) == record.Number)
	if amount < 0 {
		return 0, false, errNegative
	}
	return amount, true, err
}
