package dashboard

import (
	"cmp"
	"slices"
	"time"

	"github.com/tally/tally/store"
)

// history is what one log holds for the selected names, on any date.
type history struct {
	store.History
	before  dayRange
	log     log
	measure measure
	// last is the last date with rows that is not after today, or "".
	last string

	today  string
	period dayRange
}

func readHistory(r *store.Reader, l log, s store.Selection) (*history, error) {
	held, err := r.History(l.table, s)
	if err != nil {
		return nil, err
	}
	h := newHistory(l, held, s)
	s.Compare = cmp.Or(s.Compare, "previous")
	if h.period.since != "" {
		var c store.Comparison
		c, err = r.Compared(l.table, s)
		h.before = dayRange{c.Before.Since, c.Before.Until}
	}
	return h, err
}

func newHistory(l log, held store.History, s store.Selection) *history {
	h := &history{History: held, log: l, measure: measureOf(l, s.DistanceUnit), today: s.Now.Format(time.DateOnly)}
	h.period.since, h.period.until = s.Days()
	// One mistyped year must not make a log look fresh.
	for _, day := range slices.Backward(h.Days) {
		if day.Date <= h.today {
			h.last = day.Date
			break
		}
	}
	return h
}

// span returns the first and last date that have rows.
func (h *history) span() dayRange {
	if len(h.Days) == 0 {
		return dayRange{}
	}
	return dayRange{h.Days[0].Date, h.Days[len(h.Days)-1].Date}
}

// age returns the days from last to today.
func (h *history) age() int { return daysBetween(h.last, h.today) }

// isEmpty reports whether no row is selected.
func (h *history) isEmpty() bool {
	if !h.period.isSet() {
		return h.Rows == 0
	}
	_, count := h.period.sum(h.Days)
	return count == 0
}

// due returns the last day of the period, or today if that is earlier.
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
	end := h.span().until
	return dayRange{h.period.since, min(end, cmp.Or(h.period.until, end))}
}

// undated counts the rows that have no date.
func (h *history) undated() int64 {
	rows := h.Rows
	for _, day := range h.Days {
		rows -= day.Rows
	}
	return rows
}
