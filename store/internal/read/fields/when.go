package fields

import (
	"slices"
	"strings"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/watch"
)

// This file chooses the columns of a row's date and time.

var (
	stampHeaders, dateClues   = words("stamps"), words("date clues")
	otherDates, laterDates    = words("other dates"), words("later dates")
	clockHeaders, timeHeaders = words("clock"), words("time")
)

// chooseDate takes a column that is named as the date; or else the one that holds
// the dates of the events; or else a form's timestamp; or else any that holds dates.
func chooseDate(t *columns.Table, named []int) ([]int, error) {
	holdsDates := func(column int) bool { return t.Mostly(column, cell.LooksLikeDate) }
	if named != nil {
		return preferring(named, holdsDates), nil
	}
	hasClue := func(column int) bool {
		words := columns.Words(t.Header[column])
		return dateClues.Within(t.Header[column]) || len(words) > 1 && words[len(words)-1] == "at"
	}
	// A bare number is a date only if the header suggests one.
	unnamed := t.Unread(func(column int) bool {
		return !otherDates.Within(t.Header[column]) && (t.Mostly(column, cell.IsPlainDate) || hasClue(column) && holdsDates(column))
	})
	stamps := slices.DeleteFunc(t.Headed(stampHeaders), func(column int) bool { return t.Values(column) != nil && !holdsDates(column) })
	events := slices.DeleteFunc(slices.Clone(unnamed), func(column int) bool {
		isAskedFor := dateClues.Within(t.Header[column]) || strings.HasSuffix(t.Header[column], "?")
		return laterDates.Within(t.Header[column]) || stamps != nil && !isAskedFor || slices.Contains(stamps, column)
	})
	switch {
	case len(events) > 0:
		return preferring(events, hasClue), nil
	case len(stamps) > 0:
		return stamps[:1], nil
	}
	return unnamed, nil
}

// preferring returns the columns that pass a test or, if none does, all.
func preferring(list []int, test func(column int) bool) []int {
	if passed := slices.DeleteFunc(slices.Clone(list), func(column int) bool { return !test(column) }); len(passed) > 0 {
		return passed
	}
	return list
}

// chooseTime finds the time of day beside a date that has none. It may stand in a timestamp of the same day.
func chooseTime(t *columns.Table, _ []int) ([]int, error) {
	dates := t.Origin("date")
	stamps := t.Unread(func(column int) bool {
		return dates.Columns != nil && (stampHeaders.Has(t.Header[column]) || date.Aliases.Has(t.Header[column]) || date.Weak.Has(t.Header[column])) &&
			t.Mostly(column, cell.IsPlainDate) && cell.Glance(t.Sample[0].Cell(column)).Day == cell.Glance(dates.Text(t.Sample[0])).Day
	})
	return firstClock(t, slices.Concat(t.Headed(clockHeaders), t.Headed(timeHeaders), stamps)), nil
}

// chooseStart is chooseTime for a diary, whose Time may be a duration.
func chooseStart(t *columns.Table, _ []int) ([]int, error) {
	plain := slices.DeleteFunc(t.Headed(timeHeaders), func(column int) bool { return watch.IsDuration(t, column) })
	return firstClock(t, append(t.Headed(clockHeaders), plain...)), nil
}

func firstClock(t *columns.Table, candidates []int) []int {
	if t.HasTimes(t.Origin("date")) {
		return nil
	}
	for _, column := range candidates {
		inHours := cell.ParseTimeUnit(t.Header[column]) == time.Hour
		if t.Mostly(column, func(b []byte) bool { return cell.ReadClock(b).HasClock || inHours && cell.ReadHour(b).HasClock }) {
			return []int{column}
		}
	}
	return nil
}
