package dashboard

import (
	"cmp"
	"sort"
	"time"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/problem"
)

// With no period, the totals count the latest month of data, or the latest week if there is too little for that.
const (
	latestMonthDays = 30
	latestWeekDays  = 7
)

// lateStartOneIn lets a log begin a tenth into the earlier days and still be compared with them. The first day or
// two may just have been holidays.
const lateStartOneIn = 10

// history is what one log holds for the selected names, on any date, and which of its days the page shows.
type history struct {
	table, title string
	measure      measure
	// revenue is the other measure of sales.
	revenue measure
	// knownDays is shared by all the pages of a dashboard.
	knownDays knownDays

	// days are the dates that have rows, in order. allTime also counts the undated rows.
	days    []store.Day
	allTime store.Sums
	today   string
	// lastDate is the last date with rows that is not after today, or "". One mistyped year must not make a log
	// look fresh.
	lastDate string
	// kept is set for a diary, to the days from anyone's first workout to anyone's last. One of them without a selected
	// workout is a rest day, and not missing data.
	kept dayRange
	// closed is set for the sales of some kiosks, to the days on which they do not usually trade. Those are not missing
	// either.
	closed map[string]bool

	// period is the selection's, and periodReached as much of it as the log reaches.
	period, periodReached dayRange
	// counted is what the totals count: the period or, with none, the latest days of data. before is what they are
	// held against, and is not set if there is nothing.
	counted, before dayRange
}

func readHistory(database *store.Reader, l log, selection store.Selection, currency string) (*history, error) {
	stored, err := database.History(l.table, selection)
	if err != nil {
		return nil, err
	}
	since, until := selection.Days()
	period := dayRange{since, until}
	h := &history{
		table:         l.table,
		title:         l.title,
		measure:       l.measure,
		revenue:       revenueIn(currency),
		days:          stored.Days,
		allTime:       stored.Sums,
		today:         selection.Now.Format(time.DateOnly),
		period:        period,
		periodReached: period,
		counted:       period,
	}
	h.lastDate = h.lastDateUpToToday()
	if l.measure == distance {
		h.measure = distanceIn(selection.DistanceUnit)
		if err := h.readDaysKept(database, selection); err != nil {
			return nil, err
		}
	}

	if !period.isSet() && h.lastDate != "" {
		h.chooseLatestDays()
	}
	if period.since != "" && h.hasData(period) {
		comparison, err := database.Compared(l.table, compared(selection))
		if err != nil {
			return nil, err
		}
		h.periodReached = dayRange{comparison.Now.Since, comparison.Now.Until}
		h.before = dayRange{comparison.Before.Since, comparison.Before.Until}
	}
	return h, nil
}

// readClosedDays is for a page of some kiosks.
func (h *history) readClosedDays(database *store.Reader, now time.Time) error {
	days, err := readKioskDays(database, h, now)
	if err == nil {
		h.closed = days.closedDays()
	}
	return err
}

func (h *history) lastDateUpToToday() string {
	past := h.daysIn(dayRange{until: h.today})
	if len(past) == 0 {
		return ""
	}
	return past[len(past)-1].Date
}

// readDaysKept has a diary reach as far as anyone's workouts do.
func (h *history) readDaysKept(database *store.Reader, selection store.Selection) error {
	club, err := database.History(h.table, store.Selection{All: true, Now: selection.Now})
	everyone := history{days: club.Days, today: h.today}
	if last := everyone.lastDateUpToToday(); last != "" && len(h.days) > 0 {
		h.kept = dayRange{since: everyone.extent().since, until: last}
		h.lastDate = last
	}
	return err
}

// hasData reports whether a range has rows or rest days.
func (h *history) hasData(r dayRange) bool {
	return h.sum(r).Rows > 0 || h.kept.isSet() && h.kept.overlaps(r)
}

// compared returns a selection that is held against the period before, unless it names another.
func compared(selection store.Selection) store.Selection {
	selection.Compare = cmp.Or(selection.Compare, "previous")
	return selection
}

// chooseLatestDays has the totals count the latest days of data against as many before them, or else all rows.
func (h *history) chooseLatestDays() {
	// Today is not over, and would always look like a fall.
	end := min(h.lastDate, addDays(h.today, -1))
	for _, length := range []int{latestMonthDays, latestWeekDays} {
		h.counted = daysEnding(end, length)
		h.before = daysEnding(addDays(end, -length), length)
		if h.hasData(h.counted) && h.whyNotCompared(h.measure) == "" {
			return
		}
	}
	h.counted = dayRange{}
	h.before = dayRange{}
}

// countsLatestDays reports whether the totals count the latest days, and so fewer than the rankings do.
func (h *history) countsLatestDays() bool { return h.counted != h.period }

// daysIn returns the days in a range that have rows.
func (h *history) daysIn(r dayRange) []store.Day {
	start := sort.Search(len(h.days), func(i int) bool { return h.days[i].Date >= r.since })
	days := h.days[start:]
	if r.until == "" {
		return days
	}
	end := sort.Search(len(days), func(i int) bool { return days[i].Date > r.until })
	return days[:end]
}

// sum returns the sums of the rows in a range or, if it is not set, of all rows.
func (h *history) sum(r dayRange) store.Sums {
	if !r.isSet() {
		return h.allTime
	}
	return sumOfDays(h.daysIn(r))
}

func (h *history) sumOfPeriod() store.Sums { return h.sum(h.period) }

func sumOfDays(days []store.Day) store.Sums {
	var sums store.Sums
	for _, day := range days {
		sums.Rows += day.Rows
		thousandths := sums.Thousandths + day.Thousandths
		sums.Amount += day.Amount + thousandths/thousandthsInOne
		sums.Thousandths = thousandths % thousandthsInOne
		sums.Cents += day.Cents
		sums.Unpriced += day.Unpriced
	}
	return sums
}

// extent returns the first and last date that have rows.
func (h *history) extent() dayRange {
	if len(h.days) == 0 {
		return dayRange{}
	}
	return dayRange{since: h.days[0].Date, until: h.days[len(h.days)-1].Date}
}

// heading says which rows the rankings count.
func (h *history) heading() string {
	if h.period.isSet() {
		return h.periodReached.String()
	}
	undated := h.allTime.Rows - sumOfDays(h.days).Rows
	if undated > 0 && h.extent().isSet() {
		return h.extent().String() + ", and " + problem.Plural(undated, "undated row")
	}
	return h.extent().String()
}

// daysOld returns the days from lastDate to today.
func (h *history) daysOld() int { return daysBetween(h.lastDate, h.today) }

// lastDueDate returns the last day of the period, or today if that is earlier.
func (h *history) lastDueDate() string { return min(cmp.Or(h.period.until, h.today), h.today) }

// whyNotCompared says why a measure of the counted days cannot be held against those before, or returns "".
func (h *history) whyNotCompared(m measure) string {
	earlier := h.sum(h.before)
	if !h.hasData(h.before) {
		return "Not compared: " + h.before.String() + " has no data."
	}
	firstDate := cmp.Or(h.kept.since, h.extent().since)
	if daysBetween(h.before.since, firstDate) > h.before.length()/lateStartOneIn {
		return "Not compared with " + h.before.String() + ": the data begins on " + longDate(firstDate) + "."
	}
	bothHaveRevenue := nearlyAllHaveRevenue(earlier) && nearlyAllHaveRevenue(h.sum(h.counted))
	if m.isMoney && !bothHaveRevenue {
		return "Not compared with " + h.before.String() + ": too many rows have no revenue."
	}
	return ""
}

// comparedIfFair returns a selection that compares a measure if that is fair, and otherwise does not.
func (h *history) comparedIfFair(selection store.Selection, m measure) store.Selection {
	if h.period.isSet() && h.before.isSet() && h.whyNotCompared(m) == "" {
		return compared(selection)
	}
	selection.Compare = ""
	return selection
}
