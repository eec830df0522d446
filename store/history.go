package store

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/calendar"
)

type (
	// History is all that a log holds for some names.
	History = api.History
	// Day is what a log's selected rows of one date come to.
	Day = api.Day
	// Sums is what some of a log's rows come to.
	Sums = api.Sums
	// Reported is on how many days a kiosk has sales.
	Reported = api.Reported
)

// History returns what sales, diary or visits holds for the selected names, whatever the selection's period.
func (r *Reader) History(log string, s Selection) (History, error) {
	h, err := r.reports.History(log, s)
	return h, r.tx.Trusted(err)
}

// TimedDates returns the dates that have a selected sale with a time, in order.
func (r *Reader) TimedDates(s Selection) ([]string, error) {
	dates, err := r.reports.TimedDates(s)
	return dates, r.tx.Trusted(err)
}

// DaysReported returns each kiosk that has sales in a selection's period, whichever names are selected.
func (r *Reader) DaysReported(s Selection) ([]Reported, error) {
	s, err := r.dated(s)
	if err != nil {
		return nil, err
	}
	reported, err := r.reports.DaysReported(s)
	return reported, r.tx.Trusted(err)
}

// Span is a whole day, week, month, quarter or year.
type Span struct {
	// Label is the one that Selection.By gives it.
	Label string
	// Since and Until are its first and last day, as YYYY-MM-DD.
	Since, Until string
}

// Spans returns every day, week, month, quarter or year that has a day from since to until, in order. For any other
// unit it returns nil.
func Spans(unit, since, until string) (spans []Span) {
	if !slices.Contains(calendar.Units, calendar.Unit(unit)) {
		return nil
	}
	for date := since; date <= until; {
		whole, label := calendar.Unit(unit).Around(date)
		spans = append(spans, Span{Label: label, Since: whole.Since, Until: whole.Until})
		// A date after the year 9999 is longer, and would sort before the others.
		if whole.Until >= until || len(whole.Until) > len(until) {
			break
		}
		date = calendar.Add(whole.Until, 1)
	}
	return spans
}
