package report

import (
	"fmt"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/totals"
)

// noteExcludedMoney says how much revenue the rules of `tally exclude` keep out of a report on money.
func (w noteWriter) noteExcludedMoney() error {
	if !w.plan.sumsRevenue() {
		return nil
	}
	cents, err := w.sums.excludedCents(w.selection)
	if cents != 0 {
		const centsInUnit = 100
		text := fmt.Sprintf("Exclusions leave out %.2f of revenue", float64(cents)/centsInUnit)
		w.out.note(api.NoteMissing, text)
	}
	return err
}

// excludedCents sums the revenue that would be selected, if no kiosk or flavor were excluded.
func (m *summer) excludedCents(s selection) (int64, error) {
	excludesAny := false
	for _, kind := range totals.Sales.Kinds {
		spellings, err := m.resolver.Spellings(kind)
		if err != nil {
			return 0, err
		}
		if s.names(kind) == nil && spellings.ExcludesAny() {
			excludesAny = true
		}
	}
	if !excludesAny {
		return 0, nil
	}
	q := totals.Query{Log: totals.Sales, Through: totals.Extra}
	counted, err := m.total(q, s)
	if err != nil {
		return 0, err
	}
	all, err := m.totalWithExcluded(q, s)
	if err != nil {
		return 0, err
	}
	return all[totals.Extra] - counted[totals.Extra], nil
}
