// Package till knows what a till's export holds besides plain sales. Each kind of lore has one type,
// which a pass over the file shows its records:
//
//   - Totals finds the rows that sum others, in a report of any table;
//   - Statuses finds voids and refunds;
//   - Revenue finds and reads the money.
//
// Some of this shows only at the end of a file. Learn then adds it to Known, and the file is read again.
package till

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
)

// Report is a table, with the means to glance at a row that may not parse.
type Report struct {
	*columns.Table
	// Names are the columns of the texts that a row cannot do without. The last is that of its flavor, type or page.
	Names []int
	// Amount returns a row's number as written, in thousandths, if it has one. It is nil for a table of no numbers.
	Amount func(*input.Record) (int64, bool)
}

// Known is what earlier passes over a file have shown. Its zero value is ready.
type Known struct {
	// headings and totals are sets of lines. Each is nil until a pass has looked for them.
	headings, totals map[int]bool
	totalNotes       []input.Error
	// refunded holds the keys of the flavors that have refund rows.
	refunded map[string]bool
	// counts lists the columns whose 1 proved to be no yes, and orderTotals those that hold an order's money.
	counts, orderTotals []int
	moneyMark           cell.Reading
}

// ForgetSums is for a file whose numbers are to be read in another way.
func (k *Known) ForgetSums() { k.headings, k.totals = nil, nil }

// name returns a row's trimmed flavor, type or page, if a column gives it.
func (p *Report) name(r *input.Record) []byte {
	if len(p.Names) == 0 {
		return nil
	}
	return cell.Trim(r.Cell(p.Names[len(p.Names)-1]))
}

// isMarked reports whether a row has a time of day or a receipt, which a sum of rows cannot have.
func (p *Report) isMarked(r *input.Record) bool {
	for _, field := range []string{"receipt", "activity_id"} {
		if s := p.Origin(field); s.Columns != nil && !cell.IsMissing(s.Text(r)) {
			return true
		}
	}
	return p.date(r).Second != 0 || cell.ReadClock(p.Origin("time").Text(r)).Second != 0
}

// date returns a row's date in some reading, if a column gives it.
func (p *Report) date(r *input.Record) cell.Moment {
	if s := p.Origin("date"); s.Columns != nil {
		return cell.Glance(s.Text(r))
	}
	return cell.Moment{}
}
