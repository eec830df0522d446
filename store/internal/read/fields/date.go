package fields

import (
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
)

var (
	// stampHeaders say when a form was sent, which may be days after the event.
	stampHeaders = language.About("stamps")
	dateClues    = language.About("date clues")
	// otherDates are not about the event at all, such as a date of birth.
	otherDates = language.About("other dates")
	// laterDates follow the event, such as the date of a delivery.
	laterDates = language.About("later dates")
)

// chooseDate takes the first of these that the file has:
//
//  1. a column that is named as the date
//  2. a column that holds the dates of the events
//  3. a form's timestamp
//  4. any column that holds dates
func chooseDate(t *columns.Table, named []int) ([]int, error) {
	if named != nil {
		return preferring(named, func(column int) bool { return t.Mostly(column, notation.LooksLikeDate) }), nil
	}
	dates := t.Unread(func(column int) bool { return holdsDates(t, column) })
	stampHeaded := t.Headed(stampHeaders)
	stamps := only(stampHeaded, func(column int) bool {
		return t.Values(column) == nil || t.Mostly(column, notation.LooksLikeDate)
	})
	events := only(dates, func(column int) bool {
		header := t.Header[column]
		if laterDates.OccursIn(header) || slices.Contains(stamps, column) {
			return false
		}
		isForm := stampHeaded != nil
		return !isForm || asksForDate(header)
	})
	switch {
	case events != nil:
		return preferring(events, func(column int) bool { return suggestsDate(t.Header[column]) }), nil
	case stamps != nil:
		return stamps[:1], nil
	}
	return dates, nil
}

// holdsDates reports whether a column that is not named as the date may hold it. A bare number, such as 46082, counts
// as a date only if the header suggests one.
func holdsDates(t *columns.Table, column int) bool {
	header := t.Header[column]
	if otherDates.OccursIn(header) {
		return false
	}
	if t.Mostly(column, notation.IsPlainDate) {
		return true
	}
	return suggestsDate(header) && t.Mostly(column, notation.LooksLikeDate)
}

// suggestsDate reports whether a header is like "Booking date" or "booked_at".
func suggestsDate(header string) bool {
	words := columns.Words(header)
	endsInAt := len(words) > 1 && words[len(words)-1] == "at"
	return endsInAt || dateClues.OccursIn(header)
}

// asksForDate reports whether a header of a form is like "Date of the run" or "When was it?". Only such a column
// beats the form's timestamp.
func asksForDate(header string) bool {
	return dateClues.OccursIn(header) || strings.HasSuffix(header, "?")
}
