package till

import (
	"math/bits"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/record"
)

// discounts works out what --discount and --order-discount take off each record, during one pass. An order's discount
// can be shared only once all its lines are seen, so the shares serve the next pass.
type discounts struct {
	flags *columns.SalesColumns
	// cents reads a column of money, whatever its sign. A blank is 0.
	cents func(r *record.Record, column int) (int64, error)
	// known holds each line's share of its order's discount, by the line. It is nil until a pass has found some.
	known map[int]int64

	order orderFollower
	// lines are those of the latest order. rest is the order's discount, less those that its lines have of their own.
	lines []orderLine
	rest  int64
	// hasWhole is set once the latest order's discount is read. It may be repeated on each line.
	hasWhole bool
	shares   map[int]int64
}

// orderLine is a line of the file, with its cents after its own discount.
type orderLine struct {
	line  int
	cents int64
}

// subtractFrom returns a record's cents less its discounts. Those of a refund come nearer to 0 too.
func (d *discounts) subtractFrom(cents int64, r *record.Record) (int64, error) {
	if _, err := d.cents(r, d.flags.OrderDiscount); err != nil {
		return 0, err
	}
	own, err := d.cents(r, d.flags.Discount)
	if cents < 0 {
		return cents + own, err
	}
	return cents - own - d.known[r.Line], err
}

// areToBeShared reports whether this pass is to find the shares.
func (d *discounts) areToBeShared() bool { return d.flags.OrderDiscount >= 0 && d.known == nil }

// see takes a record that comes to some cents before any discount.
func (d *discounts) see(r *record.Record, cents int64) {
	if d.order.startsAt(r, d.flags.Order) {
		d.endOrder()
	}
	if whole, _ := d.cents(r, d.flags.OrderDiscount); whole > 0 && !d.hasWhole {
		d.rest += whole
		d.hasWhole = true
	}
	own, _ := d.cents(r, d.flags.Discount)
	d.rest -= own
	if cents > own {
		d.lines = append(d.lines, orderLine{line: r.Line, cents: cents - own})
	}
}

// endOrder shares the rest of the latest order's discount by price. No line's money falls below 0.
func (d *discounts) endOrder() {
	var sum int64
	for _, line := range d.lines {
		sum += line.cents
	}
	if rest := min(d.rest, sum); rest > 0 {
		d.share(rest, sum)
	}
	d.lines = d.lines[:0]
	d.rest = 0
	d.hasWhole = false
}

// share gives each line its part of some cents, rounded down, and the odd cents to the first that have room for them.
func (d *discounts) share(cents, sum int64) {
	if d.shares == nil {
		d.shares = map[int]int64{}
	}
	odd := cents
	for _, line := range d.lines {
		// The product may not fit in 64 bits, but the share does.
		high, low := bits.Mul64(uint64(cents), uint64(line.cents))
		share, _ := bits.Div64(high, low, uint64(sum))
		d.shares[line.line] = int64(share)
		odd -= int64(share)
	}
	for _, line := range d.lines {
		more := min(odd, line.cents-d.shares[line.line])
		d.shares[line.line] += more
		odd -= more
	}
}

// finish ends a pass, and returns the shares that it has found, or nil.
func (d *discounts) finish() map[int]int64 {
	d.endOrder()
	return d.shares
}
