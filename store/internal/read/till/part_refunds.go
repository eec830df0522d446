package till

import (
	"bytes"
	"fmt"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// partRefunds counts the orders that are stored although some of their money was given back. An export of orders does
// not say which items that was for, so nothing can be subtracted.
type partRefunds struct {
	table *columns.Table
	order orderFollower
	// isCounted is set if the latest order is among them.
	isCounted bool
	count     int64
	// firstLine is where the first of them stands, and firstAmount what it has under --order-refund.
	firstLine   int
	firstAmount string
}

// see takes a record. isSold is set if it is stored as a sale, and isMarked if its status says partly refunded.
func (p *partRefunds) see(r *record.Record, isSold, isMarked bool) {
	var amount []byte
	if column := p.table.Sales.OrderRefund; column >= 0 {
		amount = cell.Trim(r.Cell(column))
	}
	if p.order.startsAt(r, p.table.Sales.Order) {
		p.isCounted = false
	}
	hasAmount := bytes.ContainsAny(amount, "123456789")
	isRefunded := isMarked || hasAmount
	if !isSold || !isRefunded || p.isCounted {
		return
	}
	p.isCounted = true
	p.count++
	if p.count > 1 {
		return
	}
	p.firstLine = r.Line
	if hasAmount {
		p.firstAmount = string(amount)
	}
}

func (p *partRefunds) notes() []problem.Problem {
	if p.count == 0 {
		return nil
	}
	cause := "this order had a partial refund"
	if p.firstAmount != "" {
		cause += " of " + p.firstAmount
	}
	if p.count > 1 {
		cause += fmt.Sprintf(", and so had %d more", p.count-1)
	}
	cause += "; the file does not say of which items, so they all count in full"
	return []problem.Problem{{Line: p.firstLine, Cause: cause}}
}
