package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/problem"
)

// Sums is what some of a log's rows come to.
type Sums struct {
	// Amount is in scoops, metres or views.
	Rows, Amount int64
	// Cents is the revenue of sales, and Unpriced counts those that have none.
	Cents, Unpriced int64
}

// Day is what a log's selected rows of one date come to.
type Day struct {
	Date string
	Sums
}

// History is all that a log holds for some names.
type History struct {
	// Days are the dates that have rows, in order.
	Days []Day
	// Sums are those of Days and of the undated rows.
	Sums
}

// History returns what sales, diary or visits holds for the selected names, whatever the selection's period.
func (r *Reader) History(log string, s Selection) (h History, err error) {
	p, s, err := r.planFor(log, s.during(calendar.Period{}))
	if err != nil {
		return h, err
	}
	q := totals.Query{Log: p.read[0].log, Through: totals.Known}
	all, err := r.total(q, s)
	if err != nil {
		return h, err
	}
	h.add(q.Log, all)
	q.By = totals.Date
	days, err := r.sum(q, s)
	for _, total := range slices.SortedFunc(slices.Values(days), func(a, b totals.Total) int { return strings.Compare(a.Date, b.Date) }) {
		if len(h.Days) == 0 || h.Days[len(h.Days)-1].Date != total.Date {
			h.Days = append(h.Days, Day{Date: total.Date})
		}
		h.Days[len(h.Days)-1].add(q.Log, total.Sums)
	}
	return h, err
}

func (s *Sums) add(log *totals.Log, more totals.Sums) {
	s.Rows += more[totals.Rows]
	s.Amount += more[totals.Amount]
	if log == totals.Sales {
		s.Cents += more[totals.Extra]
		s.Unpriced += more[totals.Rows] - more[totals.Known]
	}
}

// planFor is plan for a report that reads the rows of one log.
func (r *Reader) planFor(log string, s Selection) (*plan, Selection, error) {
	if totals.Find(log) == nil {
		return nil, s, problem.BadOption(log+" is not one of the three logs", "")
	}
	return r.plan(Definition{SQL: "SELECT * FROM clean_" + log}, s, &Report{})
}

// Reported is on how many days a kiosk has sales.
type Reported struct {
	Kiosk string
	Days  int
}

// DaysReported returns each kiosk that has sales in a selection's period, whichever names are selected.
func (r *Reader) DaysReported(s Selection) ([]Reported, error) {
	period := s.period()
	if reported, known := r.reported[period]; known {
		return reported, nil
	}
	_, s, err := r.planFor(totals.Sales.Name, Selection{}.during(period))
	if err != nil {
		return nil, err
	}
	sums, err := r.sum(totals.Query{Log: totals.Sales, By: totals.First | totals.Date}, s)
	days, met := map[string]int{}, map[[2]string]bool{}
	for _, total := range sums {
		if day := [2]string{total.Names[0], total.Date}; !met[day] {
			days[total.Names[0]]++
			met[day] = true
		}
	}
	for _, kiosk := range catalogue.Sorted("kiosk", maps.Keys(days)) {
		r.reported[period] = append(r.reported[period], Reported{kiosk, days[kiosk]})
	}
	return r.reported[period], err
}
