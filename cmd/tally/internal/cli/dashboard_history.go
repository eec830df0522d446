package cli

import (
	"cmp"
	"slices"
	"time"

	"github.com/tally/tally/store"
)

// history is what one log holds for the selected names, on any date.
type history struct {
	log     dashboardLog
	measure measure
	// days are the dates that have rows, in order.
	days []store.Day
	// rows and amount include the undated rows.
	rows, amount int64
	// first and last are the first date and the last that is not after today, or both are empty.
	first, last string

	today  string
	period dayRange
}

func readHistory(r *store.Reader, log dashboardLog, s store.Selection) (*history, error) {
	held, err := r.History(log.table, s)
	if err != nil {
		return nil, err
	}
	h := &history{
		log: log, measure: log.measuredIn(s.DistanceUnit), today: s.Now.Format(time.DateOnly),
		days: held.Days, rows: held.Rows, amount: held.Amount,
	}
	h.period.since, h.period.until = s.Days()
	// One mistyped year must not make a log look fresh.
	for _, day := range slices.Backward(h.days) {
		if day.Date <= h.today {
			h.first, h.last = h.days[0].Date, day.Date
			break
		}
	}
	return h, nil
}

// isEmpty reports whether no row is selected.
func (h *history) isEmpty() bool {
	if !h.period.isSet() {
		return h.rows == 0
	}
	_, count := h.period.sum(h.days)
	return count == 0
}

// due returns the last day of the period that has come.
func (h *history) due() string {
	if h.period.until == "" {
		return h.today
	}
	return min(h.period.until, h.today)
}

// scope returns the period, cut short if the data ends within it.
func (h *history) scope() dayRange {
	if h.period.since == "" || h.isEmpty() {
		return h.period
	}
	end := h.days[len(h.days)-1].Date
	return dayRange{h.period.since, min(end, cmp.Or(h.period.until, end))}
}

// undated counts the rows that have no date.
func (h *history) undated() int64 {
	rows := h.rows
	for _, day := range h.days {
		rows -= day.Rows
	}
	return rows
}
