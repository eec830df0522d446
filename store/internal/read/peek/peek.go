// Package peek looks into a record that may not parse, such as a subtotal or a void sale. It takes a table, and gives
// a Peeker, which returns a record's name, amount and date as far as they can be made out.
//
// Peeking never fails, and what it sees is no evidence of a column's decimal mark, unit or order of dates.
// Start with Peeker.
package peek

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

// Peeker peeks at the records of one table.
type Peeker struct {
	// NameColumns hold the texts that a row cannot do without. The last is that of its flavor, type or page.
	NameColumns []int
	// Amount is nil for a table that has no numbers.
	Amount AmountFunc
	// Money gives a record's cents as they are written. It is nil unless a column holds the money of whole rows.
	Money func(*record.Record) (cents int64, ok bool)

	date, clock *columns.Origin
	references  []*columns.Origin
}

// New returns a Peeker for a table. The last two arguments become its fields.
func New(table *columns.Table, nameColumns []int, amount AmountFunc) *Peeker {
	return &Peeker{
		NameColumns: nameColumns,
		Amount:      amount,
		date:        table.Origin("date"),
		clock:       table.Origin("time"),
		references:  []*columns.Origin{table.Origin("receipt"), table.Origin("activity_id")},
	}
}

// Name returns a record's trimmed flavor, type or page, if a column gives it.
func (p *Peeker) Name(r *record.Record) []byte {
	if len(p.NameColumns) == 0 {
		return nil
	}
	return cell.Trim(r.Cell(p.NameColumns[len(p.NameColumns)-1]))
}

// Cents returns a record's money as it is written, and whether it has any.
func (p *Peeker) Cents(r *record.Record) (int64, bool) {
	if p.Money == nil {
		return 0, false
	}
	return p.Money(r)
}

// Date returns a record's date in some reading, if a column gives it.
func (p *Peeker) Date(r *record.Record) notation.Moment {
	if p.date.Columns == nil {
		return notation.Moment{}
	}
	return notation.GuessDate(p.date.Text(r))
}

// IsDateBlank reports whether no column gives a record anything for its date.
func (p *Peeker) IsDateBlank(r *record.Record) bool {
	return p.date.Columns == nil || len(p.date.Text(r)) == 0
}

// HasIdentifiers reports whether a record has a receipt, an activity's id or a time of day other than midnight.
// A sum of rows has none of them.
func (p *Peeker) HasIdentifiers(r *record.Record) bool {
	for _, reference := range p.references {
		if reference.Columns != nil && !notation.IsMissing(reference.Text(r)) {
			return true
		}
	}
	return p.Date(r).Second != 0 || notation.ReadClock(p.clock.Text(r)).Second != 0
}
