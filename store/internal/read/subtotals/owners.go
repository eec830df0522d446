package subtotals

import (
	"bytes"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/record"
)

// ownerRun follows the latest rows that have one kiosk or runner, so that "Ada Total" below them is known for theirs.
// Any other label in that column may be a name, as Total Wine is a shop's.
type ownerRun struct {
	// column holds the kiosk or runner. It is -1 if the table has no other column of names, or is read as in format 9.
	column int
	name   []byte
	sums   amounts
}

func newOwnerRun(table *columns.Table, nameColumns []int) *ownerRun {
	if len(nameColumns) <= 1 || table.IsUnrevised {
		return &ownerRun{column: -1}
	}
	return &ownerRun{column: nameColumns[0]}
}

// seeRow takes a record that is no subtotal.
func (o *ownerRun) seeRow(r *record.Record, own amounts) {
	if o.column < 0 {
		return
	}
	if name := cell.Trim(r.Cell(o.column)); !bytes.Equal(name, o.name) {
		o.name = append(o.name[:0], name...)
		o.sums = amounts{}
	}
	o.sums.written += own.written
	o.sums.stored += own.stored
}

// isNamedBy reports whether a label is for the kiosk or runner of the rows.
func (o *ownerRun) isNamedBy(l label) bool {
	return l.group != "" && l.group == phrase(plainWords(string(o.name)))
}

// comesTo reports whether the rows add up to an amount.
func (o *ownerRun) comesTo(amount int64) bool {
	return amount == o.sums.written || amount == o.sums.stored
}
