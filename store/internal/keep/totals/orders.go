package totals

import (
	"hash/maphash"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
)

// This file counts orders, and orders_answer.go answers from them. An order is a kiosk, date and receipt that has a
// sale with a positive quantity. A group is the sales with a receipt that share a kiosk and a date, which may be empty.

// Orders takes the place of Amount in a total of orders, whose other measures are of the sales that have a receipt.
const Orders = Amount

// hasReceipt is the condition that a sale has one.
const hasReceipt = "receipt <> ''"

var ordersTable = &groupTable{
	name:          "tally_orders",
	keyColumns:    []string{"kiosk", "date"},
	figureColumns: []string{"rows", "orders", "cents", "priced"},
	members:       hasReceipt + " AND second NOT IN main." + omittedTable,
	// A sale that comes or goes may share its receipt with one that is stored.
	merge:    "is_stale = 1",
	isSpoilt: "true",

	readsDay: true,
	keyOf:    dayOf,
	add:      func(g *group, sale member) { g.addSale(sale.id, sale.receipt, sale.amount, sale.extra) },
	cells: func(s Sums) []db.Value {
		return []db.Value{db.Int(s[Rows]), db.Int(s[Orders]), db.Int(s[Extra]), db.Int(s[Known])}
	},
	sums: func(cells []db.Value) (s Sums) {
		for measure, c := range cells {
			s[measure] = c.Integer
		}
		return s
	},
}

func dayOf(sale member) groupKey { return groupKey{first: sale.first, other: sale.date} }

// omittedTable lists the spellings of flavors whose sales the stored orders leave out.
const omittedTable = "tally_omitted_flavors"

// readOmitted returns what omittedTable lists, in order.
func readOmitted(t *db.Tx) ([]string, error) {
	return db.All[string](t, "SELECT flavor FROM main."+omittedTable+" ORDER BY flavor")
}

// OmitFlavors has the stored orders leave out the sales of just some spellings, which must be in order. If they left
// out others, it counts them all again. They serve only an OrdersQuery that excludes the same spellings.
func OmitFlavors(t *db.Tx, spellings []string) error {
	omitted, err := readOmitted(t)
	if err != nil || slices.Equal(omitted, spellings) {
		return err
	}
	// The stored orders must be those of the rows as they were summed, so this waits until the edits are taken in.
	state, err := StateOf(t, Sales.Name)
	if err != nil || state.Edited {
		return err
	}
	if err := t.Exec("DELETE FROM main." + omittedTable); err != nil {
		return err
	}
	const insert = "INSERT INTO main." + omittedTable + " SELECT value FROM json_each(?)"
	if err := t.Exec(insert, db.JSON(spellings)); err != nil {
		return err
	}
	return CountGroupsAgain(t, Sales)
}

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

// addSale counts a sale that has a receipt. Its cents may be Null.
func (g *group) addSale(id int64, receipt Receipt, scoops cell.Quantity, cents int64) {
	g.include(id)
	g.sums[Rows]++
	g.sums[Extra] += orZero(cents)
	g.sums[Known] += oneIf(cents != Null)

	isPositive := scoops.Whole > 0 || scoops.Whole == 0 && scoops.Thousandths > 0
	isRepeated := len(g.receipts) > 0 && g.receipts[len(g.receipts)-1] == receipt
	if isPositive && !isRepeated {
		g.receipts = append(g.receipts, receipt)
	}
}

func countDistinct(receipts []Receipt) int64 {
	seen := make(map[Receipt]struct{}, len(receipts))
	for _, receipt := range receipts {
		seen[receipt] = struct{}{}
	}
	return int64(len(seen))
}

// bytesPerReceipt is what each sale in a group takes in memory.
const bytesPerReceipt = 8

// addOrders counts those of some sales that have a receipt, unless their flavor is among the omitted.
func (s *summary) addOrders(rows []Row, omitted map[string]bool) {
	before := len(s.orders.list)
	flavors := s.words[1].list
	for i := range rows {
		if row := &rows[i]; row.Receipt != NoReceipt && !omitted[flavors[row.Words[1]]] {
			words := [2]int32{row.Words[0], row.Words[DateColumn]}
			s.orders.of(words).addSale(row.ID, row.Receipt, row.Amount, row.Extra)
			s.bytes += bytesPerReceipt
		}
	}
	s.bytes += bytesPerGroup * (len(s.orders.list) - before)
}

// ordersByDay yields what addOrders has counted.
func (s *summary) ordersByDay(yield func(groupKey, *group) bool) {
	for words, g := range s.orders.finished {
		if !yield(groupKey{first: s.words[0].list[words[0]], other: s.words[DateColumn].list[words[1]]}, g) {
			return
		}
	}
}

func setOf(spellings []string) map[string]bool {
	set := make(map[string]bool, len(spellings))
	for _, spelling := range spellings {
		set[spelling] = true
	}
	return set
}
