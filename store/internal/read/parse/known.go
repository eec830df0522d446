package parse

import (
	"cmp"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/read/watch"
)

// This file carries what one pass has learnt to the next.

// Known is what the flags, the first records and the passes so far have shown of a table.
type Known struct {
	// decimalMark and dateOrder are Undecided until a flag or a pass settles them.
	decimalMark, dateOrder notation.Reading
	// likelyMark is the decimal mark of the file as a whole, for a column that proves none.
	likelyMark     notation.Reading
	usualDateOrder UsualDateOrder
	// hasTimes is set if midnight is a time of day here, and does not just pad a date.
	hasTimes bool

	revenue   till.KnownRevenue
	durations watch.KnownDurations
}

// NewKnown returns what is known before the first pass.
func NewKnown(table *columns.Table, options Options) *Known {
	return &Known{
		decimalMark:    options.Decimal,
		dateOrder:      options.DateOrder,
		usualDateOrder: options.UsualDateOrder,
		likelyMark:     cmp.Or(options.Decimal, table.DecimalMark()),
		hasTimes:       options.IsAccessLog || table.HasTimes(table.Origin("date")) || table.Origin("time").IsGiven(),
		revenue:        till.KnownRevenue{RememberedPrice: options.RememberedPrice},
	}
}

// LearnCells ends a pass, and reports whether a later cell showed earlier numbers, dates or times to be misread.
func (p *Parser) LearnCells() bool {
	switch {
	case p.numbers.Overturned():
		p.known.decimalMark = p.numbers.Proved()
	case p.times.dates.Overturned():
		p.known.dateOrder = p.times.dates.Proved()
	case p.known.usualDateOrder.settles(&p.times.dates):
		p.known.dateOrder = p.known.usualDateOrder.Order
	case p.times.droppedMidnight():
		p.known.hasTimes = true
	default:
		return false
	}
	return true
}

// LearnDetails is LearnCells for money and durations, which can be judged only once the subtotals are left out.
func (p *Parser) LearnDetails() bool {
	if p.revenue != nil {
		return p.revenue.Learn() || p.revenue.LearnDiscounts()
	}
	return p.durations != nil && p.durations.Learn()
}

// KeepReadings follows the last pass. It makes any further Parser read numbers, dates and money as this one has. The
// Parser of the void sales needs that, since it does not see the records that proved how.
func (p *Parser) KeepReadings() {
	p.known.decimalMark = cmp.Or(p.known.decimalMark, p.numbers.Proved())
	p.known.dateOrder = cmp.Or(p.known.dateOrder, p.times.dates.Proved())
	p.known.hasTimes = p.known.hasTimes || p.times.sawTime
	if p.revenue != nil {
		p.revenue.KeepReading()
	}
}
