package report

import (
	"slices"

	"github.com/tally/tally/store/internal/keep/totals"
)

// orders is summer.sum for the orders among the selected sales.
func (m *summer) orders(by totals.Parts, s selection) ([]totals.Total, error) {
	return m.ask(question{Query: totals.Query{Log: totals.Sales, By: by}, isOfOrders: true}, s)
}

// countOrders counts the orders of the selected names and period, on any weekday.
func (m *summer) countOrders(by totals.Parts, s selection) ([]totals.Total, error) {
	q := totals.OrdersQuery{By: by, Period: s.period()}
	var err error
	if q.Kiosk, err = m.selectedName("kiosk", s); err != nil {
		return nil, err
	}
	flavors, err := m.resolver.Spellings("flavor")
	if err != nil {
		return nil, err
	}
	if by&totals.Second != 0 || s.Flavors != nil || flavors.ExcludesAny() {
		if q.Flavor, err = m.selectedName("flavor", s); err != nil {
			return nil, err
		}
	}
	return m.resolver.Totals.Orders(q)
}

// selectedName returns a function that gives the name which a spelling counts as, or "" if that is not selected.
func (m *summer) selectedName(kind string, s selection) (func(spelling string) string, error) {
	spellings, err := m.resolver.Spellings(kind)
	if err != nil {
		return nil, err
	}
	if s.names(kind) == nil {
		return spellings.CountsAs, nil
	}
	chosen := slices.Sorted(slices.Values(s.names(kind)))
	return func(spelling string) string {
		name := spellings.CountsAs(spelling)
		if _, isChosen := slices.BinarySearch(chosen, name); !isChosen {
			return ""
		}
		return name
	}, nil
}
