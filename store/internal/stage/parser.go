package stage

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
)

// parser turns a table's records into rows.
type parser struct {
	target  *dataset.Table
	rows    *columns.Rows
	batcher *batcher

	amountField, dateField int
	// field is the one that parse last read, and so the one at fault if it failed.
	field  int
	marker marker
	// unitColumn gives the unit of each distance. It is -1 if no column does.
	unitColumn int
	// nameColumns hold the texts that a row cannot do without.
	nameColumns []int

	numbers   cell.Numbers
	dates     cell.Dates
	zone      cell.Zone
	distances distances

	// Rows in order of time repeat their date, which is then parsed once.
	lastDate   []byte
	lastMoment cell.Moment
}

func newParser(s *Spool, rows *columns.Rows, target *dataset.Table, options Options) *parser {
	p := &parser{target: target, rows: rows, amountField: len(target.Texts), dateField: len(target.Texts) + 1, unitColumn: -1}
	p.batcher = newBatcher(s, target, options.Web.pageCode)
	p.marker = newMarker(rows.Table, target)
	p.numbers = cell.Numbers{Doubt: cell.Doubt{Fixed: options.Decimal}, Grouped: !target.Amount.IsDistance}
	p.dates = cell.Dates{Doubt: cell.Doubt{Fixed: options.DateOrder}, From1904: rows.View.From1904}
	p.zone = cell.Zone{To: options.Zone, FromUTC: isUTC(rows.Table, p.dateField)}
	if target.Amount.IsDistance {
		p.distances = newDistances(&p.numbers, rows.Sources[p.amountField], options)
		p.unitColumn = unitColumn(rows.Table, p.amountField)
	}
	for i, t := range target.Texts {
		if !t.IsFree {
			p.nameColumns = append(p.nameColumns, rows.Sources[i].Columns...)
		}
	}
	return p
}

// parse fills row from a record, or returns why that is bad.
func (p *parser) parse(r *input.Record, row *parsed) (err error) {
	if r.Fault != "" {
		return errors.New(r.Fault)
	}
	if r.Spans {
		if err := p.refuseSwallowedRows(r); err != nil {
			return err
		}
	}
	for i := range p.target.Texts {
		p.field = i
		value, kind := p.rows.Value(r, i)
		row.texts[i], err = p.batcher.lexicons[i].parse(value)
		if kind == input.NoValue {
			err = fmt.Errorf("%s is not a plain value", cell.Quote(value))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", p.target.Texts[i].Name, err)
		}
	}
	if !p.target.IsCatalogue() {
		p.field = p.amountField
		amount, err := p.amount(r, row.texts[1])
		row.amount = int32(amount)
		if err != nil {
			return fmt.Errorf("%s: %w", p.target.Amount.Name, err)
		}
		p.field = p.dateField
		row.Moment, err = p.date(r)
		if err != nil {
			return fmt.Errorf("date: %w", err)
		}
	}
	row.line = r.Line
	p.marker.read(r, row)
	return nil
}

func (p *parser) refuseSwallowedRows(r *input.Record) error {
	for _, column := range p.nameColumns {
		name := r.Cell(column)
		if bytes.ContainsAny(name, "\r\n") && bytes.IndexByte(name, p.rows.View.Delimiter) >= 0 {
			return fmt.Errorf("%s runs over several rows, as happens between two stray quotes", cell.Quote(name))
		}
	}
	return nil
}

// readsLastCell reports whether a field's value ends a record.
func (p *parser) readsLastCell(r *input.Record, field int) bool {
	return field < len(p.rows.Sources) && slices.Contains(p.rows.Sources[field].Columns, len(r.Cells)-1)
}

func (p *parser) amount(r *input.Record, activity *word) (int64, error) {
	value, kind := p.rows.Value(r, p.amountField)
	if p.target.Amount.IsDistance {
		var unit cell.Unit
		if p.unitColumn >= 0 {
			unit = cell.ParseUnit(string(cell.Trim(r.Cell(p.unitColumn))))
		}
		return p.distances.read(r.Line, value, kind, unit, activity)
	}
	if len(value) == 0 && p.target.Amount.Optional && (p.rows.View.Named || p.rows.Sources[p.amountField].Columns == nil) {
		return 1, nil
	}
	n, err := p.numbers.ReadCount(r.Line, value, kind == input.Number)
	if n < 0 && !p.target.Amount.Signed {
		return 0, fmt.Errorf("%s is negative", cell.Quote(value))
	}
	if n > 0 && p.rows.IsRefund(r) {
		n = -n
	}
	return n, err
}

const (
	// thousand is the number of thousandths in 1.
	thousand = 1000
	// beyondAnySum stands for an amount that is too large or unknown.
	beyondAnySum = 1 << 62
)

// roughAmount reads, in thousandths, the amount of a row that may be a total. It allows
// more than one row may hold, and works on a copy of p.numbers, so that the cell is no
// evidence of its column's decimal mark.
func (p *parser) roughAmount(r *input.Record) (int64, bool) {
	value, kind := p.rows.Value(r, p.amountField)
	if kind == input.NoValue {
		return beyondAnySum, true
	}
	numbers := p.numbers
	value, unit := cell.CutUnit(value)
	d, err := numbers.Read(r.Line, value, kind == input.Number)
	if !p.target.Amount.IsDistance {
		amount := int64(max(min(math.Round(thousand*d.Float()), beyondAnySum), -beyondAnySum))
		if amount > 0 && p.rows.IsRefund(r) {
			amount = -amount
		}
		return amount, err == nil && p.rows.Sources[p.amountField].Columns != nil
	}
	metres, tooFar := cell.Metres(d, max(p.distances.unit(unit, nil), cell.Metre), value)
	if tooFar != nil && d.Digits > 0 {
		return beyondAnySum, err == nil
	}
	return thousand * metres, err == nil
}

// roughDate is like roughAmount for the date. It is zero if that cannot be read.
func (p *parser) roughDate(r *input.Record) cell.Moment {
	value, _ := p.rows.Value(r, p.dateField)
	dates := p.dates
	moment, _ := dates.Read(r.Line, value)
	return moment
}

func (p *parser) date(r *input.Record) (cell.Moment, error) {
	value, _ := p.rows.Value(r, p.dateField)
	if bytes.Equal(value, p.lastDate) {
		return p.lastMoment, nil
	}
	m, err := p.dates.Read(r.Line, value)
	if err == nil {
		m = p.zone.Move(m, value)
		p.lastDate = append(p.lastDate[:0], value...)
		p.lastMoment = m
	}
	return m, err
}
