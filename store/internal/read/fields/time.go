package fields

import (
	"bytes"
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

// timeRules find the time of day beside a date that has none. It may stand in a timestamp of the same day.
var timeRules = []columns.Rule{
	timeRule(columns.Known(clockHeaders)),
	timeRule(columns.Known(timeHeaders)),
	timeRule(columns.Where("its header is that of a date", isHeadedAsDate), isOfTheSameDay),
	timeRule(only("clock words", "sale words", "start words"), areBareClocks),
}

// startRules are timeRules for a diary, whose Time may be a duration.
var startRules = []columns.Rule{
	timeRule(columns.Known(clockHeaders), unless(watch.IsPartOfDuration)),
	timeRule(columns.Known(timeHeaders), unless(watch.IsDuration)),
	timeRule(only("start words", "clock words", "sport words"), areBareClocks),
}

var (
	otherTimes   = language.CluesAbout("other figures", "other times", "duration words", "moving words")
	timeGuesses  = []columns.Rule{timeRule(columns.AnyBut(otherTimes), hasDate, haveColons, areBareClocks)}
	startGuesses = []columns.Rule{
		timeRule(columns.AnyBut(otherTimes), hasDate, haveColons, areBareClocks, unless(watch.IsDuration)),
	}
)

// timeRule returns a rule for a column of times of day, which must pass some more checks.
func timeRule(header columns.HeaderTest, more ...columns.Check) columns.Rule {
	return columns.Rule{Header: header, Values: append(more, areTimes), IfTied: columns.TakeFirst}
}

// areTimes does not hold if the dates have times of their own.
var areTimes = columns.Check{Says: "its values are times", Holds: func(t *columns.Table, column int) bool {
	// Under the header Hour, a bare 14 is a time too.
	isInHours := notation.TimeUnitNamed(t.Header[column]) == time.Hour
	isTime := func(b []byte) bool {
		if notation.LooksLikeClock(b) {
			return true
		}
		return isInHours && notation.ReadHour(b).HasClock
	}
	return t.Mostly(column, isTime) && !t.HasTimes(t.Origin("date"))
}}

// areBareClocks rules out the times that come with a date, which may be another day's.
var areBareClocks = unless(func(t *columns.Table, column int) bool { return t.Mostly(column, notation.LooksLikeDate) })

// haveColons tells 2:50 from an amount such as 2.50, which under a known header is a time too.
var haveColons = columns.ValuesAre("", func(b []byte) bool { return bytes.Contains(b, []byte(":")) })

var hasDate = columns.Check{Holds: func(t *columns.Table, _ int) bool { return t.Origin("date").IsGiven() }}

var dateHeaders = language.About("stamps", "date", "date weak")

func isHeadedAsDate(header string) bool { return dateHeaders.Has(header) }

// isOfTheSameDay holds for a column that starts on the same day as the column of the date.
var isOfTheSameDay = columns.Check{Holds: func(t *columns.Table, column int) bool {
	dates := t.Origin("date")
	if dates.Columns == nil || !t.Mostly(column, notation.IsPlainDate) {
		return false
	}
	firstRecord := t.Sample[0]
	return notation.GuessDate(firstRecord.Cell(column)).Day == notation.GuessDate(dates.Text(firstRecord)).Day
}}

// unless returns the Check that a column fails a test.
func unless(test func(t *columns.Table, column int) bool) columns.Check {
	return columns.Check{Holds: func(t *columns.Table, column int) bool { return !test(t, column) }}
}
