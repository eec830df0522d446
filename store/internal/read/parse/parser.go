// Package parse turns records into checked rows. It takes a table that package columns has found, and its records one
// by one, and gives the rows or the reason why a record is bad.
//
// Start with Parser, which has a step for each field. A later cell may show that earlier ones were misread, as 13/02
// does for 01/02. The Parser then notes that in Known (known.go), and the caller makes another pass.
package parse

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/read/watch"
	"github.com/tally/tally/store/internal/tables"
)

// Options say how to read a table's cells.
type Options struct {
	// Own are the columns that the user added to the table.
	Own []tables.Field
	// Split stands between the flavors in one cell.
	Split string

	Decimal, DateOrder notation.Reading
	UsualDateOrder     UsualDateOrder
	Clock              Clock
	// Zone is nil unless --timezone names one. Without it, LocalZone is called for the zone, if it is set.
	Zone      *time.Location
	LocalZone func() *time.Location
	Watch     watch.Options
	// PageCode turns an address into a page's code.
	PageCode    func(address string) string
	IsAccessLog bool
	// RememberedPrice is what another file has proved a price to mean, or "".
	RememberedPrice evidence.Meaning
}

// Parser turns a table's records into rows, during one pass.
type Parser struct {
	// Fields are those of a row: the table's, and then the user's own.
	Fields []tables.Field
	// Peeker reads numbers as the Parser would at the time.
	Peeker *peek.Peeker

	table *columns.Table
	known *Known
	// steps has one for each field, and row holds what they made of the latest record.
	steps []step
	row   row
	// reference is the row's receipt or id. It is nil in a catalogue.
	reference *checked.Value

	// numbers reads the scoops, distances or views.
	numbers notation.Numbers
	times   *times
	// Only sales have revenue, and only a diary has distances and durations.
	revenue   *till.Revenue
	distances *watch.Distances
	durations *watch.Durations
	// parts is nil unless a record gives several rows.
	parts *partWriter
	// across is nil unless --across is given.
	across *across

	omissions omissions
	roundings roundings
	// hasMultiples is set once a sale has had a quantity other than one.
	hasMultiples bool
}

// New starts a pass over a table, whose records are to be rows of the target. It completes the table's origins with
// the columns of money and durations.
func New(table *columns.Table, target *tables.Table, options Options, known *Known) *Parser {
	p := &Parser{Fields: target.Fields, table: table, known: known}
	if options.Own != nil {
		p.Fields = slices.Concat(target.Fields, options.Own)
	}
	p.row.values = make([]checked.Value, len(p.Fields))
	if i := tables.IndexOf(p.Fields, tables.Reference); i >= 0 {
		p.reference = &p.row.values[i]
	}
	p.numbers = notation.Numbers{
		Doubt:   notation.Doubt{Fixed: known.decimalMark},
		Likely:  known.likelyMark,
		Grouped: target != tables.Diary,
		// A semicolon between cells suggests a decimal comma. Views are whole, and a distance is asked about.
		CommaIsFraction: target == tables.Sales && table.View.Delimiter == ';',
	}
	p.times = newTimes(table, p.Fields, newZoneRule(table, options), known)

	if table.AcrossField != "" {
		p.across = newAcross(table, p.Fields)
	}

	var amount peek.AmountFunc
	if target == tables.Diary {
		p.distances = watch.NewDistances(table, &p.numbers, options.Watch)
		amount = p.distances.Peek
	} else if i := tables.IndexOf(p.Fields, tables.HowMuch); i >= 0 {
		amount = peek.Counts(&table.Origins[i], &p.numbers)
	}
	p.Peeker = peek.New(table, nameColumns(table, p.Fields), amount)

	for i := range p.Fields {
		p.steps = append(p.steps, p.newStep(&p.Fields[i], &table.Origins[i], target, options))
	}
	if p.across != nil || options.Split != "" {
		p.parts = newPartWriter(p.Fields, p.across != nil)
	}
	return p
}

// nameColumns returns the columns of the names and page codes, in the order of their fields.
func nameColumns(table *columns.Table, fields []tables.Field) (all []int) {
	for i, f := range fields {
		if f.Type == tables.Name || f.Type == tables.Page {
			all = append(all, table.Origins[i].Columns...)
		}
	}
	return all
}

func (p *Parser) newStep(f *tables.Field, origin *columns.Origin, target *tables.Table, options Options) step {
	switch {
	case f.Type == tables.FreeText:
		return textStep(f, origin)
	case f.Role == tables.What && p.across != nil && !p.across.hasDates:
		return leaveToAcross
	case f.Role == tables.HowMuch && p.across != nil:
		return p.across.step(p.amountIn, &p.times.dates)
	case f.Column == "flavor" && options.Split != "":
		return splitStep(f, origin, options.Split)
	case f.Type.IsText():
		return wordStep(NewWords(f, options.PageCode), origin)
	case f.Type == tables.Day:
		return p.times.readDate
	case f.Type == tables.Clock:
		return p.times.readTime
	case f.Column == "distance":
		return distanceStep(p.distances, tables.IndexOf(p.Fields, tables.What))
	case f.Column == "seconds":
		p.durations = watch.NewDurations(p.table, &p.known.durations, options.Watch, p.known.likelyMark)
		return durationStep(p.durations)
	case f.Column == "cents":
		p.revenue = till.NewRevenue(p.table, p.Peeker, &p.known.revenue, p.known.likelyMark)
		return revenueStep(p.revenue)
	case target == tables.Sales:
		return scoopsStep(p.table, p.Peeker, &p.numbers)
	}
	return viewsStep(p.table, &p.numbers)
}

// See must be shown every record that has cells, before it is parsed or left out.
func (p *Parser) See(r *record.Record) {
	if p.revenue != nil {
		p.revenue.See(r)
	}
}

// Parse reads a record, or returns why it is bad: a *FieldError, if one field is to blame.
// A field that a row can do without is left NULL if it cannot be read. A refund's scoops and money are made negative.
func (p *Parser) Parse(r *record.Record, isRefund bool) error {
	if r.Fault != "" {
		return errors.New(r.Fault)
	}
	if r.Multiline {
		if err := p.checkStrayQuotes(r); err != nil {
			return err
		}
	}
	p.row.isRefund = isRefund
	p.row.omitted = nil
	p.row.unrounded = cell.Decimal{}
	for i, read := range p.steps {
		value := &p.row.values[i]
		*value = checked.Value{Number: checked.Null}
		cause := read(r, &p.row, value)
		if cause == nil {
			continue
		}
		f := &p.Fields[i]
		err := &FieldError{Index: i, name: f.Name, cause: cause}
		// A date and views are optional too, but a row that lost them would be counted wrongly.
		canDoWithout := f.Optional && f.Role.MayBeLacked()
		if !canDoWithout {
			return err
		}
		if p.row.omitted == nil {
			p.row.omitted = err
		}
	}
	return nil
}

// checkStrayQuotes refuses a name that has swallowed other records.
func (p *Parser) checkStrayQuotes(r *record.Record) error {
	for _, column := range p.Peeker.NameColumns {
		name := r.Cell(column)
		if bytes.ContainsAny(name, "\r\n") && bytes.IndexByte(name, p.table.View.Delimiter) >= 0 {
			return fmt.Errorf("%s runs over several rows, as happens between two stray quotes", cell.Quote(name))
		}
	}
	return nil
}

// Thousandths returns the scoops, metres or views of the record that was just parsed, as written and as stored. They
// are in the unit of a Peeker's Amount.
func (p *Parser) Thousandths() (written, stored int64) {
	if isSale := p.revenue != nil; isSale {
		return p.row.written, p.row.stored
	}
	return peek.One * p.row.written, peek.One * p.row.stored
}

// IsRounded reports whether the record that was just parsed has a quantity with more than three decimals.
func (p *Parser) IsRounded() bool { return p.row.isRounded() }

// Cents returns the money of the record that was just parsed, or 0.
func (p *Parser) Cents() int64 { return p.row.cents }

// HasDate reports whether the record that was just parsed has a date.
func (p *Parser) HasDate() bool { return p.times.latest.Day != 0 }

// Reference returns the receipt or id of the log's record that was just parsed. The caller may set it before Write.
func (p *Parser) Reference() *checked.Value { return p.reference }

// Write adds the row or rows of the record that was just parsed.
func (p *Parser) Write(w *checked.Writer, r *record.Record) error {
	if p.row.omitted != nil {
		p.omissions.add(r.Line, p.row.omitted)
	}
	if p.revenue != nil {
		p.seeSale(r)
	}
	if p.parts != nil {
		return p.parts.write(w, r.Line, &p.row)
	}
	return w.Add(r.Line, p.row.values)
}

func (p *Parser) seeSale(r *record.Record) {
	if p.row.isRounded() {
		p.roundings.add(r.Line, p.row.unrounded)
	}
	if p.row.stored != cell.PerScoop && p.row.stored != -cell.PerScoop {
		p.hasMultiples = true
	}
	// Where refunded items were subtracted, the money may be for either quantity.
	if p.row.stored == p.row.written {
		p.revenue.SeeSale(r, p.row.stored)
	}
}
