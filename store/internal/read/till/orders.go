package till

import (
	"bytes"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
)

// mostPrices bounds each set of prices that an orderCheck or a pricedSales keeps, and so its memory.
const mostPrices = 100_000

// orderCheck tells whether a column of totals holds the money of each order, and not of each line.
// An order's total is blank or repeated on its further lines.
type orderCheck struct {
	peeker                      *peek.Peeker
	total, receipt, clock, date *columns.Origin

	latest order
	// sawBlank is set once a further line has had no total, and sawOwn once one has had a total of its own.
	sawBlank, sawOwn bool
	// Two lines may have one total by chance. They then have prices that orders of a single line have too.
	singlePrices, repeatedPrices map[int64]bool
}

// order is what has been seen of one order.
type order struct {
	// key is its receipt or else its time, and total is the cell on its first line.
	key, total []byte
	lines      int
	// lastPrice is what the total on its latest line comes to for each item.
	lastPrice int64
}

func newOrderCheck(table *columns.Table, peeker *peek.Peeker, total *columns.Origin) *orderCheck {
	return &orderCheck{
		peeker:         peeker,
		total:          total,
		receipt:        table.Origin("receipt"),
		clock:          table.Origin("time"),
		date:           table.Origin("date"),
		singlePrices:   map[int64]bool{},
		repeatedPrices: map[int64]bool{},
	}
}

func (c *orderCheck) see(r *record.Record) {
	// One further line with a total of its own shows that the totals are those of lines.
	if c.sawOwn {
		return
	}
	total := c.total.Text(r)
	price := c.priceOf(r, total)
	key, isFurtherLine := c.orderOf(r, total)
	if isFurtherLine {
		c.seeFurtherLine(total, price)
	} else {
		c.endOrder()
		c.latest.key = append(c.latest.key[:0], key...)
		c.latest.total = append(c.latest.total[:0], total...)
		c.latest.lines = 0
	}
	c.latest.lastPrice = price
	c.latest.lines++
}

// priceOf returns the cents that a total comes to for each item of a record, whatever the signs.
func (c *orderCheck) priceOf(r *record.Record, total []byte) int64 {
	unsigned := bytes.TrimFunc(total, func(r rune) bool { return !unicode.IsDigit(r) })
	amount, _ := new(notation.Money).Read(notation.NoLine, unsigned, false)
	// The quantity is in thousandths, so the cents must be too.
	cents, _ := notation.Cents(amount, peek.One)
	quantity, _ := c.peeker.Amount(r)
	return cents / max(quantity, -quantity, 1)
}

// orderOf returns a record's receipt or else its time, and whether it is a further line of the latest order.
func (c *orderCheck) orderOf(r *record.Record, total []byte) (key []byte, isFurtherLine bool) {
	if c.receipt.Columns != nil {
		key = c.receipt.Text(r)
		hasNoOtherReceipt := len(key) == 0 || bytes.Equal(key, c.latest.key)
		return key, hasNoOtherReceipt && len(c.latest.key) > 0 && len(c.peeker.Name(r)) > 0
	}
	key = c.clock.Text(r)
	if len(key) == 0 {
		key = c.date.Text(r)
	}
	hasTime := bytes.IndexByte(key, ':') >= 0 && !bytes.Contains(key, []byte("00:00:00"))
	// Two customers may buy the same in one minute, so a repeated total shows nothing without a receipt.
	return key, hasTime && bytes.Equal(key, c.latest.key) && !bytes.Equal(total, c.latest.total)
}

func (c *orderCheck) seeFurtherLine(total []byte, price int64) {
	switch {
	case len(total) == 0:
		if len(c.latest.total) > 0 {
			c.sawBlank = true
		}
	case !bytes.Equal(total, c.latest.total):
		c.sawOwn = true
	case len(c.repeatedPrices) < mostPrices:
		c.repeatedPrices[price] = true
		c.repeatedPrices[c.latest.lastPrice] = true
	}
}

func (c *orderCheck) endOrder() {
	if c.latest.lines == 1 && len(c.singlePrices) < mostPrices {
		c.singlePrices[c.latest.lastPrice] = true
	}
}

// finish ends the last order, and reports whether the totals are those of orders.
func (c *orderCheck) finish() bool {
	c.endOrder()
	if c.sawOwn {
		return false
	}
	for price := range c.repeatedPrices {
		if price != 0 && !c.singlePrices[price] {
			return true
		}
	}
	return c.sawBlank
}

// orderFollower tells where each order starts, by the column that --order names.
type orderFollower struct{ latest []byte }

// startsAt reports whether a record is its order's first. With no column, which is -1, each record is an order.
func (o *orderFollower) startsAt(r *record.Record, column int) bool {
	if column < 0 {
		return true
	}
	order := cell.Trim(r.Cell(column))
	if len(order) == 0 || bytes.Equal(order, o.latest) {
		return false
	}
	o.latest = append(o.latest[:0], order...)
	return true
}
