package status

import (
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/keep/totals"
)

// wholeLog counts all of a log's rows from its totals. Those do not say which load a row came from.
type wholeLog struct {
	sums *totals.Snapshot
	log  *totals.Log
	// who is the part for the kiosk or runner, or none if the log has neither.
	who totals.Parts

	counts map[string]*logs.RowCount
	// unmet holds the spellings whose last date has not been found.
	unmet map[string]bool
}

// countFromTotals returns what logs.Counter.All does.
func countFromTotals(sums *totals.Snapshot, log *totals.Log, today string) (map[string]*logs.RowCount, error) {
	w := &wholeLog{sums: sums, log: log, counts: map[string]*logs.RowCount{}, unmet: map[string]bool{}}
	if log != totals.Visits {
		w.who = totals.First
	}
	all, err := sums.Sum(totals.Query{Log: log, By: w.who})
	if err != nil {
		return nil, err
	}
	for _, total := range all {
		w.counts[total.Names[0]] = &logs.RowCount{Rows: total.Sums[totals.Rows]}
		w.unmet[total.Names[0]] = true
	}
	if err := w.findLastDates(today); err != nil {
		return nil, err
	}
	// Whoever is left has rows only in the future, or only without a date.
	months, err := w.sumUnmet(totals.Month, calendar.Period{})
	for _, month := range months {
		w.counts[month.Names[0]].IsDated = true
	}
	return w.counts, err
}

// findLastDates goes back from today until it has met everyone. Most are met on the last day that has rows. Each step
// is twice as long as the one before, so a kiosk that closed years ago takes only a few.
func (w *wholeLog) findLastDates(today string) error {
	days, err := w.sums.Sum(totals.Query{Log: w.log, By: totals.Date, Period: calendar.Period{Until: today}})
	if err != nil {
		return err
	}
	var dates []string
	for _, day := range days {
		dates = append(dates, day.Date)
	}
	slices.Sort(dates)
	for step := 1; len(dates) > 0; step *= 2 {
		start := max(len(dates)-step, 0)
		found, err := w.sumUnmet(totals.Date, calendar.Period{Since: dates[start], Until: dates[len(dates)-1]})
		if err != nil {
			return err
		}
		for _, total := range found {
			count := w.counts[total.Names[0]]
			count.IsDated = true
			count.LastDate = max(count.LastDate, total.Date)
			delete(w.unmet, total.Names[0])
		}
		dates = dates[:start]
	}
	return nil
}

// sumUnmet sums the rows of each unmet spelling, by date or by month.
func (w *wholeLog) sumUnmet(by totals.Parts, period calendar.Period) ([]totals.Total, error) {
	if len(w.unmet) == 0 {
		return nil, nil
	}
	q := totals.Query{Log: w.log, By: w.who | by, Period: period}
	if len(w.unmet) < len(w.counts) {
		q.Only[0] = slices.Sorted(maps.Keys(w.unmet))
	}
	return w.sums.Sum(q)
}
