package till

import (
	"bytes"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
)

// orders tells the total of an order from that of a line. The former is blank or repeated on an order's further lines.
type orders struct {
	// key is the receipt or time of the latest order, total is the cell on its first line, and lines counts them.
	key, total []byte
	lines      int
	// price is what the latest line's total comes to for each item.
	price int64
	// Two lines may have one total by chance. They then have a price that some order of a single line has too.
	alone, shared map[int64]bool
	// hasBlank is set once a further line has had no total, and differs once one has had its own.
	hasBlank, differs bool
}

// See notes a row's order. It must be shown every row, also those that are passed over.
func (v *Revenue) See(r *input.Record) {
	o := &v.orders
	if v.meaning != ofRowOrOrder || o.differs {
		return
	}
	if o.alone == nil {
		o.alone, o.shared = map[int64]bool{}, map[int64]bool{}
	}
	total := v.origin.Text(r)
	amount, _ := new(cell.Money).Read(0, bytes.TrimFunc(total, func(r rune) bool { return !unicode.IsDigit(r) }), false)
	cents, _ := amount.Cents(1000)
	quantity, _ := v.Amount(r)
	price := cents / max(quantity, -quantity, 1)
	switch key, continues := v.orderOf(r); {
	case !continues:
		o.end()
		o.key, o.total, o.lines = append(o.key[:0], key...), append(o.total[:0], total...), 0
	case len(total) == 0:
		o.hasBlank = o.hasBlank || len(o.total) > 0
	case !bytes.Equal(total, o.total):
		o.differs = true
	case len(o.shared) < mostCandidates:
		o.shared[price], o.shared[o.price] = true, true
	}
	o.price = price
	o.lines++
}

// orderOf returns a row's receipt or else its time, and whether it is a further line of the order above.
func (v *Revenue) orderOf(r *input.Record) (key []byte, continues bool) {
	if receipt := v.Origin("receipt"); receipt.Columns != nil {
		key = receipt.Text(r)
		return key, len(v.orders.key) > 0 && len(v.name(r)) > 0 && (len(key) == 0 || bytes.Equal(key, v.orders.key))
	}
	if key = v.Origin("time").Text(r); len(key) == 0 {
		key = v.Origin("date").Text(r)
	}
	// Two customers may share a minute, so only a blank total says more than that.
	isTime := bytes.IndexByte(key, ':') >= 0 && !bytes.Contains(key, []byte("00:00:00"))
	return key, isTime && bytes.Equal(key, v.orders.key) && !bytes.Equal(v.origin.Text(r), v.orders.total)
}

func (o *orders) end() {
	if o.lines == 1 && len(o.alone) < mostCandidates {
		o.alone[o.price] = true
	}
}

// haveTotals ends the last order, and reports whether the totals are those of orders.
func (o *orders) haveTotals() bool {
	o.end()
	for price := range o.shared {
		o.hasBlank = o.hasBlank || !o.alone[price] && price != 0
	}
	return o.hasBlank && !o.differs
}
