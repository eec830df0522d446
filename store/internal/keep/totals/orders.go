package totals

import (
	"hash/maphash"

	"github.com/tally/tally/store/internal/cell"
)

// This file counts orders in memory. An order is a kiosk, date and receipt that has a sale with a positive quantity.
// That is no sum of rows, so orders have a table of their own: see orders_store.go and orders_answer.go.

// Orders takes the place of Amount in a total of orders, whose other measures are of the sales that have a receipt.
const Orders = Amount

// Receipt is a digest of a sale's receipt, which holds for one run of the program.
type Receipt uint64

// NoReceipt is the Receipt of a sale that has none.
const NoReceipt Receipt = 0

var receiptSeed = maphash.MakeSeed()

// ReceiptOf returns the digest of a receipt's text.
func ReceiptOf(text string) Receipt {
	if text == "" {
		return NoReceipt
	}
	return Receipt(maphash.String(receiptSeed, text) | 1)
}

// tradingDay names one row of tally_orders: a date, which may be empty, and the spelling of a kiosk.
type tradingDay struct{ date, kiosk string }

// idRange holds some rows, and perhaps others between them.
type idRange struct{ first, last int64 }

// orderCount gathers the sales with a receipt that share a kiosk and a date.
type orderCount struct {
	ids  idRange
	sums Sums
	// receipts are those of the sales with a positive quantity. One may come more than once.
	receipts []Receipt
}

func (c *orderCount) add(id int64, receipt Receipt, scoops cell.Quantity, cents int64) {
	if c.sums[Rows] == 0 {
		c.ids = idRange{id, id}
	}
	c.ids = idRange{min(c.ids.first, id), max(c.ids.last, id)}
	c.sums[Rows]++
	c.sums[Extra] += orZero(cents)
	c.sums[Known] += oneIf(cents != Null)

	isPositive := scoops.Whole > 0 || scoops.Whole == 0 && scoops.Thousandths > 0
	isRepeated := len(c.receipts) > 0 && c.receipts[len(c.receipts)-1] == receipt
	if isPositive && !isRepeated {
		c.receipts = append(c.receipts, receipt)
	}
}

// orderCounts holds an orderCount for each of some keys. Its zero value is ready for use.
type orderCounts[K comparable] struct {
	keys   numbering[K]
	counts []orderCount
}

// of returns the count for a key. It holds until the next call.
func (all *orderCounts[K]) of(key K) *orderCount {
	number, isNew := all.keys.number(key)
	if isNew {
		all.counts = append(all.counts, orderCount{})
	}
	return &all.counts[number]
}

// finished yields each key with its count, in which Orders is set.
func (all *orderCounts[K]) finished(yield func(K, *orderCount) bool) {
	for i, key := range all.keys.list {
		count := &all.counts[i]
		count.sums[Orders] = countDistinct(count.receipts)
		if !yield(key, count) {
			return
		}
	}
}

func countDistinct(receipts []Receipt) int64 {
	seen := make(map[Receipt]struct{}, len(receipts))
	for _, receipt := range receipts {
		seen[receipt] = struct{}{}
	}
	return int64(len(seen))
}

// What an orderCount takes in memory, and each sale in it.
const (
	bytesPerOrderCount = 128
	bytesPerReceipt    = 8
)

// addOrders counts those of some sales that have a receipt.
func (s *summary) addOrders(rows []Row) {
	before := len(s.orders.counts)
	for i := range rows {
		if row := &rows[i]; row.Receipt != NoReceipt {
			words := [2]int32{row.Words[DateColumn], row.Words[0]}
			s.orders.of(words).add(row.ID, row.Receipt, row.Amount, row.Extra)
			s.bytes += bytesPerReceipt
		}
	}
	s.bytes += bytesPerOrderCount * (len(s.orders.counts) - before)
}

// ordersByDay yields what addOrders has counted.
func (s *summary) ordersByDay(yield func(tradingDay, *orderCount) bool) {
	for words, count := range s.orders.finished {
		if !yield(tradingDay{date: s.words[DateColumn].list[words[0]], kiosk: s.words[0].list[words[1]]}, count) {
			return
		}
	}
}
