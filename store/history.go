package store

import (
	"slices"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/report"
)

// Day is what a log's selected rows of one date come to.
type Day struct {
	Date string
	// Amount is in scoops, metres or views.
	Rows, Amount int64
}

// History is all that a log holds for some names.
type History struct {
	// Days are the dates that have rows, in order.
	Days []Day
	// Rows and Amount are the sums of Days and of the undated rows.
	Rows, Amount int64
}

// History returns what sales, diary or visits holds for the selected names, whatever the selection's period.
func (r *Reader) History(log string, s Selection) (History, error) {
	h, err := report.ReadHistory(r.tx, log, s.inner())
	return History{each(h.Days, func(d report.Day) Day { return Day(d) }), h.Rows, h.Amount}, r.trusted(err)
}

// Span is a whole day, week, month, quarter or year, with the label that Selection.By gives it.
type Span struct{ Label, Since, Until string }

// Spans returns every day, week, month, quarter or year that has a day from since to until, in order.
// For any other unit it returns nil.
func Spans(unit, since, until string) (spans []Span) {
	if !slices.Contains(calendar.Units, calendar.Unit(unit)) {
		return nil
	}
	for date := since; date <= until; {
		whole, label := calendar.Unit(unit).Around(date)
		spans = append(spans, Span{label, whole.Since, whole.Until})
		// A date after the year 9999 is longer, and would sort before the others.
		if whole.Until >= until || len(whole.Until) > len(until) {
			break
		}
		date = calendar.Add(whole.Until, 1)
	}
	return spans
}
