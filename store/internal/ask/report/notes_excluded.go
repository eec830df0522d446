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
	q := totals.Query{Log: totals.Sales, Through: totals.Extra, Period: s.period()}
	if s.Weekday != 0 {
		q.By = totals.Weekday
	}
	excludesAny := false
	for column, kind := range q.Log.Kinds {
		spellings, err := m.resolver.Spellings(kind)
		if err != nil {
			return 0, err
		}
		if chosen := s.names(kind); chosen != nil {
			q.Only[column] = spellings.CountingAs(chosen)
		} else if spellings.ExcludesAny() {
			excludesAny = true
		}
	}
	if !excludesAny {
		return 0, nil
	}
	counted, err := m.total(totals.Query{Log: q.Log, Through: q.Through}, s)
	if err != nil {
		return 0, err
	}
	all, err := m.resolver.Totals.Sum(q)
	cents := -counted[totals.Extra]
	for _, total := range all {
		if total.Weekday == s.Weekday {
			cents += total.Sums[totals.Extra]
		}
	}
	return cents, err
}
