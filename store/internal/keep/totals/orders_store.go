package totals

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
)

// This file keeps tally_orders, which has the orders of each kiosk on each day. A day that is new is stored as it was
// counted. One that gains or loses a sale is marked stale, and is counted again from its rows before the write ends.

// OrdersTable is the name of that table.
const OrdersTable = "tally_orders"

// storeOrders stores the orders of some sales that have been added.
func storeOrders(t *db.Tx, counts iter.Seq2[tradingDay, *orderCount]) error {
	const upsert = `
		INSERT INTO main.tally_orders (date, kiosk, first_id, last_id, rows, orders, cents, priced)
		` + db.ValuesList + `
		ON CONFLICT DO UPDATE SET
		  first_id = min(first_id, excluded.first_id), last_id = max(last_id, excluded.last_id), is_stale = 1`
	const width = 8
	var cells []db.Value
	for day, c := range counts {
		cells = append(cells, db.Str(day.date), db.Str(day.kiosk), db.Int(c.ids.first), db.Int(c.ids.last),
			db.Int(c.sums[Rows]), db.Int(c.sums[Orders]), db.Int(c.sums[Extra]), db.Int(c.sums[Known]))
	}
	_, err := t.BulkValues(upsert, width, cells)
	return err
}

// markOrdersStale marks the days of one of the relations of rows of Sales.
func markOrdersStale(t *db.Tx, rows string) error {
	return t.Exec(`
		UPDATE main.tally_orders SET is_stale = 1
		WHERE (date, kiosk) IN (SELECT coalesce(date, ''), first FROM ` + rows + `)`)
}

// recountStaleOrders counts the stale days again. One that has no receipt left goes.
func recountStaleOrders(t *db.Tx) error {
	stale, err := readOrders(t, "is_stale")
	if err != nil || len(stale) == 0 {
		return err
	}
	var counts orderCounts[tradingDay]
	err = scanSalesOf(t, stale, func(s receiptedSale) { s.addTo(counts.of(s.day)) })
	if err != nil {
		return err
	}
	if err := t.Exec("DELETE FROM main.tally_orders WHERE is_stale"); err != nil {
		return err
	}
	return storeOrders(t, counts.finished)
}

// CountOrdersAgain fills tally_orders from the rows.
func CountOrdersAgain(t *db.Tx) error {
	counts, err := countAllOrders(t)
	if err != nil {
		return err
	}
	if err := t.Exec("DELETE FROM main.tally_orders"); err != nil {
		return err
	}
	return storeOrders(t, counts.finished)
}

func countAllOrders(t *db.Tx) (*orderCounts[tradingDay], error) {
	var counts orderCounts[tradingDay]
	return &counts, scanSales(t, "main.sales AS log", "true", func(s receiptedSale) { s.addTo(counts.of(s.day)) })
}

// ordersAreRight reports whether tally_orders agrees with the rows, of which none may have been edited.
func ordersAreRight(t *db.Tx) (bool, error) {
	stored, err := readOrders(t, "true")
	if err != nil {
		return false, err
	}
	counts, err := countAllOrders(t)
	if err != nil {
		return false, err
	}
	for day, count := range counts.finished {
		s := stored[day]
		if s.sums != count.sums || s.ids.first > count.ids.first || s.ids.last < count.ids.last {
			return false, nil
		}
	}
	return len(stored) == len(counts.counts), nil
}

// storedOrders is some rows of tally_orders. Their counts have no receipts.
type storedOrders map[tradingDay]orderCount

func readOrders(t *db.Tx, condition string) (storedOrders, error) {
	const dateAt, kioskAt, firstAt, lastAt, measuresAt = 0, 1, 2, 3, 4
	stored := storedOrders{}
	query := "SELECT date, kiosk, first_id, last_id, rows, orders, cents, priced FROM main.tally_orders WHERE "
	return stored, t.ScanAll(query+condition, func(r db.Row) error {
		count := orderCount{ids: idRange{r.Int(firstAt), r.Int(lastAt)}}
		for measure := range Known + 1 {
			count.sums[measure] = r.Int(measuresAt + int32(measure))
		}
		stored[tradingDay{date: r.Text(dateAt), kiosk: r.Text(kioskAt)}] = count
		return nil
	})
}

// idRanges returns ranges that hold all the sales of the days, and that do not overlap.
func (stored storedOrders) idRanges() (ranges []idRange) {
	byFirstID := func(a, b orderCount) int { return cmp.Compare(a.ids.first, b.ids.first) }
	for _, count := range slices.SortedFunc(maps.Values(stored), byFirstID) {
		if last := len(ranges) - 1; last >= 0 && count.ids.first <= ranges[last].last {
			ranges[last].last = max(ranges[last].last, count.ids.last)
		} else {
			ranges = append(ranges, count.ids)
		}
	}
	return ranges
}

// receiptedSale is a row of sales that has a receipt.
type receiptedSale struct {
	id      int64
	day     tradingDay
	flavor  string
	receipt Receipt
	scoops  cell.Quantity
	// cents may be Null.
	cents int64
}

func (s receiptedSale) addTo(count *orderCount) { count.add(s.id, s.receipt, s.scoops, s.cents) }

// scanSalesOf visits the sales with a receipt on some stored days.
func scanSalesOf(t *db.Tx, days storedOrders, visit func(receiptedSale)) error {
	for _, ids := range days.idRanges() {
		within := fmt.Sprintf("id BETWEEN %d AND %d", ids.first, ids.last)
		err := scanSales(t, "main.sales AS log", within, func(s receiptedSale) {
			if _, isWanted := days[s.day]; isWanted {
				visit(s)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// scanSales visits the sales that have a receipt and meet a condition. The FROM clause gives them the name log.
func scanSales(t *db.Tx, from, condition string, visit func(receiptedSale)) error {
	const idAt, dateAt, kioskAt, flavorAt, receiptAt, scoopsAt, centsAt = 0, 1, 2, 3, 4, 5, 6
	query := "SELECT log.id, log.date, log.kiosk, log.flavor, log.receipt, log.scoops, log.cents FROM " + from +
		" WHERE " + condition + " AND log.receipt <> ''"
	return t.ScanAll(query, func(r db.Row) error {
		visit(receiptedSale{
			id:      r.Int(idAt),
			day:     tradingDay{date: r.Text(dateAt), kiosk: r.Text(kioskAt)},
			flavor:  r.Text(flavorAt),
			receipt: ReceiptOf(r.Text(receiptAt)),
			scoops:  r.Scoops(scoopsAt),
			cents:   numberOrNull(r, centsAt),
		})
		return nil
	})
}
