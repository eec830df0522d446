package dashboard

import (
	"cmp"
	"sort"
	"time"

	"github.com/tally/tally/cmd/tally/internal/show/render"
	"github.com/tally/tally/store"
)

// history is what one log holds for the selected names, on any date.
type history struct {
	store.History
	log
	// last is the last date with rows that is not after today, or "".
	last, today string
	// period is the selection's, and scope as much of it as the log reaches.
	period, scope dayRange
	// latest is what the totals count: the period or, with none, the last days of data. before is what they are held against.
	latest, before dayRange
}

func readHistory(r *store.Reader, l log, s store.Selection) (*history, error) {
	held, err := r.History(l.table, s)
	if err != nil {
		return nil, err
	}
	h := &history{History: held, log: l, today: s.Now.Format(time.DateOnly)}
	if l.measure == distance {
		h.measure.unit, h.measure.size = s.DistanceUnit, metresIn[s.DistanceUnit]
	}
	// One mistyped year must not make a log look fresh.
	for _, day := range h.during(dayRange{until: h.today}) {
		h.last = day.Date
	}
	h.period.since, h.period.until = s.Days()
	h.scope, h.latest = h.period, h.period
	switch {
	case !h.period.isSet() && h.last != "":
		h.chooseLatestDays()
	case h.period.since != "" && h.selected().Rows > 0:
		s.Compare = cmp.Or(s.Compare, "previous")
		c, err := r.Compared(l.table, s)
		h.scope, h.before = dayRange{c.Now.Since, c.Now.Until}, dayRange{c.Before.Since, c.Before.Until}
		return h, err
	}
	return h, nil
}

// chooseLatestDays takes the latest 30 days of data, or else 7, and as many before them, unless the data is too short.
func (h *history) chooseLatestDays() {
	// Today is not over, and would always look like a fall.
	end := min(h.last, addDays(h.today, -1))
	for _, n := range []int{30, 7} {
		h.latest, h.before = daysEnding(end, n), daysEnding(addDays(end, -n), n)
		if h.sum(h.latest).Rows > 0 && h.obstacle(h.measure) == "" {
			return
		}
	}
	h.latest, h.before = dayRange{}, dayRange{}
}

// during returns the days in a range that have rows.
func (h *history) during(r dayRange) []store.Day {
	from := sort.Search(len(h.Days), func(i int) bool { return h.Days[i].Date >= r.since })
	days := h.Days[from:]
	return days[:sort.Search(len(days), func(i int) bool { return r.until != "" && days[i].Date > r.until })]
}

// sum returns the sums of the rows in a range or, if it is not set, of all rows.
func (h *history) sum(r dayRange) store.Sums {
	if !r.isSet() {
		return h.Sums
	}
	return sumOf(h.during(r))
}

func sumOf(days []store.Day) (sums store.Sums) {
	for _, day := range days {
		sums.Rows += day.Rows
		sums.Amount += day.Amount
		sums.Cents += day.Cents
		sums.Unpriced += day.Unpriced
	}
	return sums
}

func (h *history) selected() store.Sums { return h.sum(h.period) }

// span returns the first and last date that have rows.
func (h *history) span() dayRange {
	if len(h.Days) == 0 {
		return dayRange{}
	}
	return dayRange{h.Days[0].Date, h.Days[len(h.Days)-1].Date}
}

// heading says which rows the rankings count.
func (h *history) heading() string {
	if h.period.isSet() {
		return h.scope.String()
	}
	if undated := h.Rows - sumOf(h.Days).Rows; undated > 0 && h.span().isSet() {
		return h.span().String() + ", and " + render.Plural(undated, "undated row")
	}
	return h.span().String()
}

// age returns the days from last to today.
func (h *history) age() int { return daysBetween(h.last, h.today) }

// due returns the last day of the period, or today if that is earlier.
func (h *history) due() string { return min(cmp.Or(h.period.until, h.today), h.today) }

// obstacle says why a measure of the latest days cannot be held against those before, or returns "".
func (h *history) obstacle(m measure) string {
	switch first, earlier := h.span().since, h.sum(h.before); {
	case earlier.Rows == 0:
		return "Not compared: " + h.before.String() + " has no data."
	// The first day or two may just have been holidays.
	case daysBetween(h.before.since, first) > h.before.length()/10:
		return "Not compared with " + h.before.String() + ": the data begins on " + longDate(first) + "."
	case m == revenue && (!isNearlyPriced(earlier) || !isNearlyPriced(h.sum(h.latest))):
		return "Not compared with " + h.before.String() + ": too many rows have no revenue."
	}
	return ""
}

// comparing returns a selection that compares a measure if that is fair, and otherwise does not.
func (h *history) comparing(m measure, s store.Selection) store.Selection {
	s.Compare = cmp.Or(s.Compare, "previous")
	if !h.period.isSet() || !h.before.isSet() || h.obstacle(m) != "" {
		s.Compare = ""
	}
	return s
}
