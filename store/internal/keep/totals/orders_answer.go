package totals

import (
	"fmt"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
)

// OrdersQuery is some sales whose orders are to be counted.
type OrdersQuery struct {
	// By may have First, Second and Weekday. By Second, an order counts for each of its flavors.
	By     Parts
	Period calendar.Period
	// Kiosk and Flavor return the name that a spelling counts as, or "" if its sales are left out. Flavor is nil if all
	// count and By lacks Second. Only then can the stored orders be used.
	Kiosk, Flavor func(spelling string) string
	// Only is as in a Query. It spares those functions the rows that they would leave out.
	Only [2][]string
}

// orderKey is what the sales of one orderCount share.
type orderKey struct {
	day    tradingDay
	flavor string
}

// orderAnswer adds up the orders of a query.
type orderAnswer struct {
	query   OrdersQuery
	counted orderCounts[orderKey]
	totals  map[Key]Sums
}

// Orders returns a total of orders for each key that has a sale with a receipt, in no order. The keys have names, and
// not spellings. It is right after any edit.
func (s *Snapshot) Orders(q OrdersQuery) ([]Total, error) {
	state, err := s.State(Sales.Name)
	if err != nil {
		return nil, err
	}
	a := &orderAnswer{query: q, totals: map[Key]Sums{}}
	switch {
	case !state.IsTrusted():
		err = a.scan(s, rowSet{log: Sales, rows: Sales.allRows()}, a.count)
	case q.Flavor == nil:
		err = a.addStored(s, state)
	default:
		err = a.addRows(s, state)
	}
	return a.finish(), err
}

// scan visits those of some sales that have a receipt, and that the query may want.
func (a *orderAnswer) scan(s *Snapshot, set rowSet, visit func(receiptedSale)) error {
	rows, err := s.find(set, a.query.Period)
	if err != nil {
		return err
	}
	const asSales = "id, date, first AS kiosk, second AS flavor, receipt, amount AS scoops, extra AS cents"
	from := "(SELECT " + asSales + " FROM " + rows.from + " WHERE " + rows.withOnly(a.query.Only) + ") AS log"
	return scanSales(s.tx, from, "true", visit)
}

// unedited returns the sales that are still as they were summed.
func (a *orderAnswer) unedited(state State) rowSet {
	// The blocks find only rows that have a date.
	set := rowSet{log: Sales, rows: Sales.allRows(), inBlocks: a.query.Period.IsSet()}
	if state.Edited {
		set.rows = Sales.uneditedRows(state)
	}
	return set
}

// addRows counts the orders from the rows.
func (a *orderAnswer) addRows(s *Snapshot, state State) error {
	if _, err := a.addEdits(s, state); err != nil {
		return err
	}
	return a.scan(s, a.unedited(state), a.count)
}

// dateIn returns the condition that the column date is in a period.
func dateIn(period calendar.Period) string {
	if !period.IsSet() {
		return "true"
	}
	since, until := period.Bounds()
	return fmt.Sprintf("date <> '' AND date BETWEEN %s AND %s", sqltext.Quote(since), sqltext.Quote(until))
}

// addStored adds the stored days. Some are counted from their rows instead: those that an edit has touched, and those
// on which a kiosk has two spellings, since an order may be in both.
func (a *orderAnswer) addStored(s *Snapshot, state State) error {
	stored, err := readOrders(s.tx, dateIn(a.query.Period))
	if err != nil {
		return err
	}
	edits, err := a.addEdits(s, state)
	if err != nil {
		return err
	}
	spellings := make(map[tradingDay]int, len(stored))
	for day := range stored {
		spellings[a.named(day)]++
	}
	recounted := storedOrders{}
	for spelt, count := range stored {
		switch day := a.named(spelt); {
		case day.kiosk == "":
		case spellings[day] > 1 || edits.days[day]:
			recounted[spelt] = count
		default:
			a.add(orderKey{day: day}, count.sums)
		}
	}
	recount := func(sale receiptedSale) {
		if _, isWanted := recounted[sale.day]; isWanted && !edits.counted[sale.id] {
			a.count(sale)
		}
	}
	// In a log that is out of order, the ids of a few days take in more rows than the whole period has.
	if a.query.Period.IsSet() && recounted.idCount() > stored.rowCount() {
		return a.scan(s, a.unedited(state), recount)
	}
	return scanSalesOf(s.tx, recounted, recount)
}

func (stored storedOrders) idCount() (count int64) {
	for _, ids := range stored.idRanges() {
		count += ids.last - ids.first + 1
	}
	return count
}

func (stored storedOrders) rowCount() (count int64) {
	for _, day := range stored {
		count += day.sums[Rows]
	}
	return count
}

// orderEdits is what the edits since the last write mean for the stored orders.
type orderEdits struct {
	// days have gained, lost or changed a sale. They have names, and not spellings.
	days map[tradingDay]bool
	// counted holds the ids of the sales that addEdits has counted.
	counted map[int64]bool
}

// addEdits counts the edited and the new sales as they are.
func (a *orderAnswer) addEdits(s *Snapshot, state State) (orderEdits, error) {
	edits := orderEdits{days: map[tradingDay]bool{}, counted: map[int64]bool{}}
	if !state.Edited {
		return edits, nil
	}
	before, err := s.find(rowSet{log: Sales, rows: Sales.rowsBeforeEdits()}, a.query.Period)
	if err != nil {
		return edits, err
	}
	err = s.tx.ScanAll("SELECT date, first FROM "+before.from+" WHERE "+before.condition, func(r db.Row) error {
		edits.days[a.named(tradingDay{date: r.Text(0), kiosk: r.Text(1)})] = true
		return nil
	})
	if err != nil {
		return edits, err
	}
	after := rowSet{log: Sales, rows: Sales.rowsAfterEdits(state)}
	return edits, a.scan(s, after, func(sale receiptedSale) {
		edits.days[a.named(sale.day)] = true
		edits.counted[sale.id] = true
		a.count(sale)
	})
}

// named returns a day with the name that its kiosk counts as, or with "" if that is left out.
func (a *orderAnswer) named(day tradingDay) tradingDay {
	return tradingDay{date: day.date, kiosk: a.query.Kiosk(day.kiosk)}
}

// count takes in one sale, if the query wants it.
func (a *orderAnswer) count(sale receiptedSale) {
	key := orderKey{day: a.named(sale.day)}
	if key.day.kiosk == "" {
		return
	}
	if a.query.Flavor != nil {
		flavor := a.query.Flavor(sale.flavor)
		if flavor == "" {
			return
		}
		if a.query.By.hasAny(Second) {
			key.flavor = flavor
		}
	}
	sale.addTo(a.counted.of(key))
}

// add adds the orders of one day to their total.
func (a *orderAnswer) add(of orderKey, sums Sums) {
	key := Key{Names: [2]string{"", of.flavor}}
	if a.query.By.hasAny(First) {
		key.Names[0] = of.day.kiosk
	}
	if a.query.By.hasAny(Weekday) {
		if of.day.date == "" {
			return
		}
		key.Weekday = calendar.Weekday(of.day.date)
	}
	total := a.totals[key]
	add(total[:], sums[:], Plus)
	a.totals[key] = total
}

func (a *orderAnswer) finish() (totals []Total) {
	for key, count := range a.counted.finished {
		a.add(key, count.sums)
	}
	for key, sums := range a.totals {
		totals = append(totals, Total{Key: key, Sums: sums})
	}
	return totals
}
