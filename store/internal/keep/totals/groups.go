package totals

import (
	"fmt"
	"iter"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
)

// This file counts figures that are no sums, and from which a row therefore cannot be subtracted. They are kept for
// groups of rows. orders.go and bests.go say what the groups and their figures are, and groups_store.go stores them.

// groupTable describes the table that holds such figures for a log. Each of its rows is a group.
type groupTable struct {
	name string
	// keyColumns hold a groupKey, and figureColumns what cells gives.
	keyColumns, figureColumns []string
	// members is the condition that one of the log's rows is in a group.
	members string
	// merge is the assignments that join a stored group and the one of some new rows, which is named excluded.
	merge string
	// isSpoilt is the condition that the group named kept must be counted again, once the one named gone is taken out.
	isSpoilt string

	// readsDay is set if keyOf and add need a row's date and receipt.
	readsDay bool
	keyOf    func(member) groupKey
	add      func(*group, member)
	// cells returns the stored form of a group's sums, and sums turns that back.
	cells func(Sums) []db.Value
	sums  func([]db.Value) Sums
}

// groupKey is what the rows of a group share: the spelling in the log's first column, and a date or another spelling.
type groupKey struct{ first, other string }

// idRange holds some rows, and perhaps others between them.
type idRange struct{ first, last int64 }

// group is what its rows come to. It has none if sums[Rows] is 0.
type group struct {
	ids  idRange
	sums Sums
	// receipts are for orders: those of the sales with a positive quantity. One may come more than once.
	receipts []Receipt
}

// include widens the group's ids to hold a row that is about to be counted.
func (g *group) include(id int64) {
	if g.sums[Rows] == 0 {
		g.ids = idRange{id, id}
	}
	g.ids = idRange{min(g.ids.first, id), max(g.ids.last, id)}
}

// groups holds a group for each of some keys. Its zero value is ready for use.
type groups[K comparable] struct {
	keys numbering[K]
	list []group
}

// of returns the group of a key. It holds until the next call.
func (all *groups[K]) of(key K) *group {
	number, isNew := all.keys.number(key)
	if isNew {
		all.list = append(all.list, group{})
	}
	return &all.list[number]
}

// finished yields each key with its group, once all the rows are counted.
func (all *groups[K]) finished(yield func(K, *group) bool) {
	for i, key := range all.keys.list {
		g := &all.list[i]
		if g.receipts != nil {
			g.sums[Orders] = countDistinct(g.receipts)
		}
		if !yield(key, g) {
			return
		}
	}
}

// bytesPerGroup is about what a group takes in memory.
const bytesPerGroup = 128

// groups yields the groups that the summary's rows make in its log's groupTable.
func (s *summary) groups() iter.Seq2[groupKey, *group] {
	if s.log == Sales {
		return s.ordersByDay
	}
	return s.bestsByNames
}

// member is a stored row that is to be counted in a group.
type member struct {
	id                  int64
	first, second, date string
	receipt             Receipt
	amount              cell.Quantity
	// extra may be Null.
	extra int64
}

// scanMembers visits some rows. Unless readsDay is set, it leaves their dates and receipts empty.
func scanMembers(t *db.Tx, rows foundRows, readsDay bool, visit func(member)) error {
	const idAt, firstAt, secondAt, amountAt, extraAt, dateAt, receiptAt = 0, 1, 2, 3, 4, 5, 6
	columns := "id, first, second, amount, extra"
	if readsDay {
		columns += ", date, receipt"
	}
	query := fmt.Sprintf("SELECT %s FROM %s WHERE %s", columns, rows.from, rows.condition)
	return t.ScanAll(query, func(r db.Row) error {
		m := member{
			id:     r.Int(idAt),
			first:  r.Text(firstAt),
			second: r.Text(secondAt),
			amount: r.Scoops(amountAt),
			extra:  numberOrNull(r, extraAt),
		}
		if readsDay {
			m.date = r.Text(dateAt)
			m.receipt = ReceiptOf(r.Text(receiptAt))
		}
		visit(m)
		return nil
	})
}
