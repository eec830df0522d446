package fields

import (
	"slices"
	"time"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/watch"
)

var (
	// clockHeaders can only head a time of day.
	clockHeaders = language.About("clock")
	// timeHeaders head either that or a workout's duration.
	timeHeaders = language.About("time")
)

// chooseTime finds the time of day beside a date that has none. It may stand in a timestamp of the same day.
func chooseTime(t *columns.Table, _ []int) ([]int, error) {
	stamps := t.Unread(func(column int) bool { return isStampOfTheDate(t, column) })
	return firstWithTimes(t, slices.Concat(t.Headed(clockHeaders), t.Headed(timeHeaders), stamps)), nil
}

// chooseStartTime is chooseTime for a diary, whose Time may be a duration.
func chooseStartTime(t *columns.Table, _ []int) ([]int, error) {
	times := only(t.Headed(timeHeaders), func(column int) bool { return !watch.IsDuration(t, column) })
	return firstWithTimes(t, slices.Concat(t.Headed(clockHeaders), times)), nil
}

// isStampOfTheDate reports whether a column is headed as a date, and starts on the same day as the column of the date.
func isStampOfTheDate(t *columns.Table, column int) bool {
	dates := t.Origin("date")
	header := t.Header[column]
	isHeadedAsDate := stampHeaders.Has(header) || date.Usual.Has(header) || date.Weak.Has(header)
	if dates.Columns == nil || !isHeadedAsDate || !t.Mostly(column, notation.IsPlainDate) {
		return false
	}
	firstRecord := t.Sample[0]
	return notation.GuessDate(firstRecord.Cell(column)).Day == notation.GuessDate(dates.Text(firstRecord)).Day
}

// firstWithTimes returns the first of some columns that holds times of day. It returns nil if the dates have their own.
func firstWithTimes(t *columns.Table, candidates []int) []int {
	if t.HasTimes(t.Origin("date")) {
		return nil
	}
	return first(candidates, func(column int) bool {
		// Under the header Hour, a bare 14 is a time too.
		isInHours := notation.TimeUnitNamed(t.Header[column]) == time.Hour
		return t.Mostly(column, func(b []byte) bool {
			if notation.LooksLikeClock(b) {
				return true
			}
			return isInHours && notation.ReadHour(b).HasClock
		})
	})
}
