package report

import (
	"slices"

	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
)

// orders is summer.sum for the orders among the selected sales.
func (m *summer) orders(by totals.Parts, s selection) ([]totals.Total, error) {
	return m.ask(question{Query: totals.Query{Log: totals.Sales, By: by}, asksFor: askOrders}, s)
}

// countOrders counts the orders of the selected names and period, on any weekday.
func (m *summer) countOrders(by totals.Parts, s selection) ([]totals.Total, error) {
	kiosks, err := m.resolver.Spellings("kiosk")
	if err != nil {
		return nil, err
	}
	flavors, err := m.resolver.Spellings("flavor")
	if err != nil {
		return nil, err
	}
	excluded, err := m.resolver.Excluded("flavor")
	if err != nil {
		return nil, err
	}
	q := totals.OrdersQuery{By: by, Period: s.period(), Kiosk: selectedName(kiosks, s.Kiosks), Excluded: excluded}
	if by&totals.Second != 0 || s.Flavors != nil {
		q.Flavor = selectedName(flavors, s.Flavors)
	}
	if s.Kiosks != nil {
		q.Only[0] = kiosks.CountingAs(s.Kiosks)
	}
	if s.Flavors != nil {
		q.Only[1] = flavors.CountingAs(s.Flavors)
	}
	return m.resolver.Totals.Orders(q)
}

// selectedName returns a function that gives the name which a spelling counts as, or "" if that is not among the
// chosen. If they are nil, all are.
func selectedName(spellings *names.Spellings, chosen []string) func(spelling string) string {
	if chosen == nil {
		return spellings.CountsAs
	}
	sorted := slices.Sorted(slices.Values(chosen))
	return func(spelling string) string {
		name := spellings.CountsAs(spelling)
		if _, isChosen := slices.BinarySearch(sorted, name); !isChosen {
			return ""
		}
		return name
	}
}
