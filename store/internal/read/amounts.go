package read

import (
	"fmt"
	"math"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/read/watch"
	"github.com/tally/tally/store/internal/tables"
)

// thousandths is the unit in which a row that may be a total gives its number.
const thousandths = 1000

// countStep reads scoops or views.
func (p *parser) countStep(f *tables.Field, origin *columns.Origin) step {
	p.report.Amount = func(r *input.Record) (int64, bool) { return p.glanceAtCount(r, origin) }
	isSale, refunded := p.target == tables.Sales, p.report.RefundedItems()
	if refunded >= 0 {
		origin.Told = p.table.Label(origin.Columns[0]) + " less " + p.table.Label(refunded)
	}
	return func(r *input.Record, v *checked.Value) (err error) {
		switch text, kind := origin.Value(r); {
		case p.Across != "":
			p.written, err = p.readAcross(r, origin)
		case len(text) == 0 && f.Optional && (p.table.View.Named || origin.Columns == nil):
			p.written = 1
		default:
			p.written, err = p.numbers.ReadCount(r.Line, text, kind == input.Number)
			if p.written < 0 && !isSale {
				return fmt.Errorf("%s is negative", cell.Quote(text))
			}
		}
		p.amount = p.signed(p.written)
		if err == nil && refunded >= 0 && p.amount >= 0 {
			var back int64
			back, _, err = p.readCell(r, refunded)
			p.amount -= max(back, -back)
		}
		v.N = p.amount
		return err
	}
}

// signed returns a count of the latest record, as a negative one if that is a refund.
func (p *parser) signed(count int64) int64 {
	if p.isRefund {
		return min(count, -count)
	}
	return count
}

// readCell reads a count that may be left blank.
func (p *parser) readCell(r *input.Record, column int) (count int64, isGiven bool, err error) {
	text := cell.Trim(r.Cell(column))
	if cell.IsMissing(text) {
		return 0, false, nil
	}
	count, err = p.numbers.ReadCount(r.Line, text, r.Kind(column) == input.Number)
	return count, true, err
}

// glanceAtCount returns a row's count in thousandths. It allows more than one
// row may hold, and takes the cell as no evidence of its column's decimal mark.
func (p *parser) glanceAtCount(r *input.Record, origin *columns.Origin) (sum int64, ok bool) {
	for _, column := range origin.Columns {
		text, kind := cell.Trim(r.Cell(column)), r.Kind(column)
		if n, isPlain := cell.Digits(text); isPlain && len(text) < 10 {
			sum, ok = sum+n*thousandths, true
			continue
		}
		if kind == input.NoValue {
			return inThousandths(math.Inf(1)), true
		}
		numbers := p.numbers
		if d, err := numbers.Read(0, text, kind == input.Number); err == nil {
			sum, ok = sum+inThousandths(d.Float()), true
		}
	}
	return sum, ok
}

// inThousandths stops at a number that is beyond any sum, so that it cannot overflow.
func inThousandths(n float64) int64 {
	const beyondAnySum = 1 << 58
	return int64(max(min(math.Round(thousandths*n), beyondAnySum), -beyondAnySum))
}

func (p *parser) revenueStep() step {
	p.revenue = till.NewRevenue(p.report, &p.known, p.mark)
	return func(r *input.Record, v *checked.Value) error {
		cents, ok, err := p.revenue.Read(r, p.amount, p.isRefund)
		if ok {
			v.N = cents
		}
		return err
	}
}

func (p *parser) distanceStep() step {
	p.distances = watch.NewDistances(p.table, &p.numbers, p.Watch)
	p.report.Amount = func(r *input.Record) (int64, bool) {
		if _, kind := p.table.Origin("distance").Value(r); kind == input.NoValue {
			return inThousandths(math.Inf(1)), true
		}
		metres, ok := p.distances.Glance(r)
		return inThousandths(metres), ok
	}
	activity := &p.row[tables.IndexOf(p.fields, tables.What)]
	return func(r *input.Record, v *checked.Value) error {
		metres, isKnown, err := p.distances.Read(r, activity.Word.Text)
		if p.amount, p.written = metres, metres; isKnown {
			v.N = metres
		}
		return err
	}
}

func (p *parser) durationStep() step {
	p.durations = watch.NewDurations(p.table, p.mark, &p.misfit)
	return func(r *input.Record, v *checked.Value) error {
		seconds, err := p.durations.Read(r, p.amount)
		if seconds > 0 {
			v.N = seconds
		}
		return err
	}
}
