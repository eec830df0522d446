package report

import (
	"maps"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
)

// historyOf returns what a log's selected rows come to, in all and for each day.
func historyOf(sums *summer, log *totals.Log, s selection) (h api.History, err error) {
	q := totals.Query{Log: log, Through: totals.Known}
	all, err := sums.total(q, s)
	if err != nil {
		return h, err
	}
	h.Sums = plus(api.Sums{}, all, log)

	q.By = totals.Date
	days, err := sums.sum(q, s)
	byDate := map[string]api.Sums{}
	for _, day := range days {
		byDate[day.Date] = plus(byDate[day.Date], day.Sums, log)
	}
	for _, date := range slices.Sorted(maps.Keys(byDate)) {
		h.Days = append(h.Days, api.Day{Date: date, Sums: byDate[date]})
	}
	return h, err
}

// timedDates returns the dates that have a selected sale with a time, in order.
func timedDates(sums *summer, s selection) (dates []string, err error) {
	hours, err := sums.sum(totals.Query{Log: totals.Sales, By: totals.Date | totals.Hour}, s)
	for _, hour := range hours {
		dates = append(dates, hour.Date)
	}
	slices.Sort(dates)
	return slices.Compact(dates), err
}

// plus adds a total of a log to some sums.
func plus(s api.Sums, more totals.Sums, log *totals.Log) api.Sums {
	s.Rows += more[totals.Rows]
	s.Amount += more[totals.Amount]
	if log == totals.Sales {
		scoops := cell.NewQuantity(s.Amount, s.Thousandths+more[totals.Thousandths])
		s.Amount = scoops.Whole
		s.Thousandths = scoops.Thousandths
		s.Cents += more[totals.Extra]
		s.Unpriced += more[totals.Rows] - more[totals.Known]
	}
	return s
}

// daysReported returns each kiosk that has selected sales, with their days.
func daysReported(sums *summer, s selection) (reported []api.Reported, err error) {
	found, err := sums.sum(totals.Query{Log: totals.Sales, By: totals.First | totals.Date}, s)
	dates := map[string][]string{}
	for _, total := range found {
		dates[total.Names[0]] = append(dates[total.Names[0]], total.Date)
	}
	for _, kiosk := range names.Sorted("kiosk", maps.Keys(dates)) {
		// A kiosk's day comes once for each of its spellings.
		days := slices.Compact(slices.Sorted(slices.Values(dates[kiosk])))
		reported = append(reported, api.Reported{Kiosk: kiosk, Days: len(days), Dates: days})
	}
	return reported, err
}
