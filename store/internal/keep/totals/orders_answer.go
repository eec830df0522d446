package totals

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
)

// OrdersQuery is some sales whose orders are to be counted.
type OrdersQuery struct {
	// By may have First, Second and Weekday. By Second, an order counts for each of its flavors.
	By     Parts
	Period calendar.Period
	// Kiosk and Flavor return the name that a spelling counts as, or "" if its sales are left out. Flavor is nil if By
	// lacks Second, and all but the Excluded count. Only then can the stored orders be used.
	Kiosk, Flavor func(spelling string) string
	// Excluded lists, in order, spellings of flavors whose sales are left out. See OmitFlavors.
	Excluded []string
	// Only is as in a Query. It spares those functions the rows that they would leave out.
	Only [2][]string
}

// tradingDay is a date, which may be empty, and the name that a kiosk counts as.
type tradingDay struct{ date, kiosk string }

// orderKey is what the sales that are counted together share.
type orderKey struct {
	day    tradingDay
	flavor string
}

// orderAnswer adds up the orders of a query.
type orderAnswer struct {
	query    OrdersQuery
	excluded map[string]bool
	counted  groups[orderKey]
	totals   map[Key]Sums
}

// Orders returns a total of orders for each key that has a sale with a receipt, in no order. The keys have names, and
// not spellings. It is right after any edit.
func (s *Snapshot) Orders(q OrdersQuery) ([]Total, error) {
	state, err := s.State(Sales.Name)
	if err != nil {
		return nil, err
	}
	a := &orderAnswer{query: q, excluded: setOf(q.Excluded), totals: map[Key]Sums{}}
	if !state.IsTrusted() {
		err := a.scan(s, rowSet{log: Sales, rows: Sales.allRows()}, a.count)
		return a.finish(), err
	}
	omitted, err := readOmitted(s.tx)
	if err != nil {
		return nil, err
	}
	if q.Flavor == nil && slices.Equal(omitted, q.Excluded) {
		err = a.addStored(s, state)
	} else {
		err = a.addRows(s, state)
	}
	return a.finish(), err
}

// scan visits those of some sales that have a receipt, and that the query may want.
func (a *orderAnswer) scan(s *Snapshot, set rowSet, visit func(member)) error {
	rows, err := s.find(set, a.query.Period)
	if err != nil {
		return err
	}
	rows.condition = rows.withOnly(a.query.Only) + " AND " + hasReceipt
	return scanMembers(s.tx, rows, ordersTable.readsDay, visit)
}

// addRows counts the orders from the rows.
func (a *orderAnswer) addRows(s *Snapshot, state State) error {
	if _, err := a.addEdits(s, state); err != nil {
		return err
	}
	return a.scan(s, uneditedIn(Sales, state, a.query.Period), a.count)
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
	stored, err := ordersTable.read(s.tx, dateIn(a.query.Period))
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
	recounted := storedGroups{}
	for spelt, count := range stored {
		switch day := a.named(spelt); {
		case day.kiosk == "":
		case spellings[day] > 1 || edits.days[day]:
			recounted[spelt] = count
		default:
			a.add(orderKey{day: day}, count.sums)
		}
	}
	recount := func(sale member) {
		if _, isWanted := recounted[dayOf(sale)]; isWanted && !edits.counted[sale.id] {
			a.count(sale)
		}
	}
	// In a log that is out of order, the ids of a few days take in more rows than the whole period has.
	if a.query.Period.IsSet() && recounted.idCount() > stored.rowCount() {
		return a.scan(s, uneditedIn(Sales, state, a.query.Period), recount)
	}
	return scanMembersOf(s.tx, Sales, recounted, recount)
}

func (stored storedGroups) idCount() (count int64) {
	for _, c := range stored.clusters() {
		count += c.ids.last - c.ids.first + 1
	}
	return count
}

func (stored storedGroups) rowCount() (count int64) {
	for _, day := range stored {
		count += day.sums[Rows]
	}
	return count
}

// orderEdits is what the edits since the last write mean for the stored orders.
type orderEdits struct {
	// days have gained, lost or changed a sale.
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
		edits.days[a.named(groupKey{first: r.Text(1), other: r.Text(0)})] = true
		return nil
	})
	if err != nil {
		return edits, err
	}
	after := rowSet{log: Sales, rows: Sales.rowsAfterEdits(state)}
	return edits, a.scan(s, after, func(sale member) {
		edits.days[a.named(dayOf(sale))] = true
		edits.counted[sale.id] = true
		a.count(sale)
	})
}

// named returns a day with the name that its kiosk counts as, or with "" if that is left out.
func (a *orderAnswer) named(day groupKey) tradingDay {
	return tradingDay{date: day.other, kiosk: a.query.Kiosk(day.first)}
}

// count takes in one sale, if the query wants it.
func (a *orderAnswer) count(sale member) {
	key := orderKey{day: a.named(dayOf(sale))}
	if key.day.kiosk == "" || a.excluded[sale.second] {
		return
	}
	if a.query.Flavor != nil {
		flavor := a.query.Flavor(sale.second)
		if flavor == "" {
			return
		}
		if a.query.By.hasAny(Second) {
			key.flavor = flavor
		}
	}
	ordersTable.add(a.counted.of(key), sale)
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
