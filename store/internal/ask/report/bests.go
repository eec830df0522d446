package report

import (
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
)

// findBests returns the bests of the selected names and period, on any weekday. Each has both its names, since an
// excluded one cannot be subtracted afterwards.
func (m *summer) findBests(by totals.Parts, s selection) ([]totals.Total, error) {
	q := totals.Query{Log: totals.Diary, By: by, Period: s.period()}
	var all []*names.Spellings
	for column, kind := range totals.Diary.Kinds {
		spellings, err := m.resolver.Spellings(kind)
		if err != nil {
			return nil, err
		}
		all = append(all, spellings)
		if chosen := s.names(kind); chosen != nil {
			q.Only[column] = spellings.CountingAs(chosen)
		}
	}
	bests, err := m.resolver.Totals.Bests(q)
	for column, spellings := range all {
		bests = applyRules(bests, column, spellings)
	}
	return bests, err
}
