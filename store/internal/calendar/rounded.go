package calendar

import (
	"slices"
	"time"
)

// Rounded is a period expressed as whole months, plus some days and minus others.
type Rounded struct {
	Months Period
	// More holds the days that the period has and Months lacks. Less holds the days that only Months has.
	More, Less []Period
}

// minDaysSaved is how many fewer single days Round must leave to look up. Below that, the extra queries for the
// months and their edges are not worth making.
const minDaysSaved = 5

// Round expresses the period as whole months, so that it can be summed from monthly totals and a few daily ones. It
// moves each end to the nearer edge of its month. It reports false if that leaves no month, or saves too few days.
func (p Period) Round() (rounded Rounded, ok bool) {
	rounded.Months = p
	if p.Since != "" {
		rounded.roundStart(p.Since)
	}
	if p.Until != "" {
		rounded.roundEnd(p.Until)
	}
	if !rounded.hasMonths() {
		return rounded, false
	}
	isOpen := p.Since == "" || p.Until == ""
	return rounded, isOpen || p.Days()-rounded.singleDays() >= minDaysSaved
}

// midMonth is the day that is as near to the start of a long month as to its end.
const midMonth = 16

// roundStart makes Months start on the first of a month, whichever is nearer to a period's first day.
func (r *Rounded) roundStart(since string) {
	month, _ := Month.Around(since)
	switch {
	case parse(since).Day() > midMonth:
		r.Months.Since = Add(month.Until, 1)
		r.More = append(r.More, Period{Since: since, Until: month.Until})
	case since != month.Since:
		r.Months.Since = month.Since
		r.Less = append(r.Less, Period{Since: month.Since, Until: Add(since, -1)})
	}
}

// roundEnd makes Months end on the last of a month, whichever is nearer to a period's last day.
func (r *Rounded) roundEnd(until string) {
	month, _ := Month.Around(until)
	switch {
	case parse(until).Day() < midMonth:
		r.Months.Until = Add(month.Since, -1)
		r.More = append(r.More, Period{Since: month.Since, Until: until})
	case until != month.Until:
		r.Months.Until = month.Until
		r.Less = append(r.Less, Period{Since: Add(until, 1), Until: month.Until})
	}
}

// hasMonths reports whether Months holds at least one month, within the years 0 to 9999.
func (r *Rounded) hasMonths() bool {
	since, until := r.Months.Bounds()
	// A date outside those years has another length.
	return since <= until && len(since) == len(time.DateOnly) && len(until) == len(time.DateOnly)
}

// singleDays counts the days in More and Less.
func (r *Rounded) singleDays() int {
	count := 0
	for _, days := range slices.Concat(r.More, r.Less) {
		count += days.Days()
	}
	return count
}
