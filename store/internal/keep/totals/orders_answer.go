package totals

import (
	"fmt"

	"github.com/tally/tally/store/internal/calendar"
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
	isCurrent := state.IsTrusted() && !state.Edited
	switch {
	case isCurrent && q.Flavor == nil:
		err = a.addStored(s)
	case isCurrent && q.Period.IsSet():
		from, condition := Sales.inBlocks("main.sales", q.Period)
		err = scanSales(s.tx, from, condition, a.count)
	default:
		err = scanSales(s.tx, "main.sales AS log", dateIn(q.Period), a.count)
	}
	return a.finish(), err
}

// dateIn returns the condition that the column date is in a period.
func dateIn(period calendar.Period) string {
	if !period.IsSet() {
		return "true"
	}
	since, until := period.Bounds()
	return fmt.Sprintf("date <> '' AND date BETWEEN %s AND %s", sqltext.Quote(since), sqltext.Quote(until))
}

// addStored adds the stored days. If a kiosk has two spellings on one, an order may be in both, so that day is
// counted from its rows.
func (a *orderAnswer) addStored(s *Snapshot) error {
	stored, err := readOrders(s.tx, dateIn(a.query.Period))
	if err != nil {
		return err
	}
	named := func(day tradingDay) tradingDay { return tradingDay{date: day.date, kiosk: a.query.Kiosk(day.kiosk)} }
	spellings := make(map[tradingDay]int, len(stored))
	for day := range stored {
		spellings[named(day)]++
	}
	shared := storedOrders{}
	for spelt, count := range stored {
		switch day := named(spelt); {
		case day.kiosk == "":
		case spellings[day] > 1:
			shared[spelt] = count
		default:
			a.add(orderKey{day: day}, count.sums)
		}
	}
	return scanSalesOf(s.tx, shared, a.count)
}

// count takes in one sale, if the query wants it.
func (a *orderAnswer) count(sale receiptedSale) {
	key := orderKey{day: tradingDay{date: sale.day.date, kiosk: a.query.Kiosk(sale.day.kiosk)}}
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
