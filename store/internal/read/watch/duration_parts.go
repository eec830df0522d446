package watch

import (
	"slices"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
)

// This file finds a duration whose hours, minutes and seconds each have a column.

// partUnits are the units of such columns, from the largest.
var partUnits = []time.Duration{time.Hour, time.Minute, time.Second}

var (
	hourWords = language.CluesAbout("hours")
	// Between h and s, an m is no metre.
	minuteWords = language.CluesAbout("minutes", "minute signs")
	secondWords = language.CluesAbout("seconds")
)

// IsPartOfDuration reports whether a column holds the hours, minutes or seconds of a duration.
func IsPartOfDuration(table *columns.Table, column int) bool {
	return slices.Contains(durationParts(table), column)
}

// durationParts returns the unread columns of hours and minutes, of minutes and seconds, or of all three, in that
// order. It returns nil if there are none, or if they hold the time of the start, or each the whole duration.
func durationParts(table *columns.Table) []int {
	hours := partHeaded(table, hourWords)
	if hours != nil && !areWithinADay(table, hours[0]) {
		hours = nil
	}
	minutes := partHeaded(table, minuteWords)
	seconds := partHeaded(table, secondWords)
	if minutes == nil || (hours == nil && seconds == nil) || holdsStarts(table, hours) {
		return nil
	}
	parts := slices.Concat(hours, minutes, seconds)
	for i, column := range parts {
		isFirst, isLast := i == 0, i == len(parts)-1
		fits := func(b []byte) bool {
			n, isWhole := cell.Digits(b)
			if isWhole {
				return isFirst || n < minute
			}
			return isLast && notation.LooksLikeNumber(b) && !isBeyondPart(b)
		}
		if table.Values(column) != nil && !table.Mostly(column, fits) {
			return nil
		}
	}
	return parts
}

// isBeyondPart reports whether a number is 60 or more, and so too large for the last part of a duration.
func isBeyondPart(b []byte) bool {
	n, _ := new(notation.Numbers).Read(notation.NoLine, b, false)
	return n.Floor() >= minute
}

func partHeaded(table *columns.Table, unit language.Clues) []int {
	return table.Best([]columns.Rule{{Header: durationWording(columns.Nowhere, unit)}}).Columns
}

var clockHeaders = language.About("clock")

// holdsStarts reports whether the hours are those of the clock. They are if they were taken as the time of day, or if
// their header could head one and they are too many for most workouts.
func holdsStarts(table *columns.Table, hours []int) bool {
	if hours == nil {
		clock := table.Origin("time").Columns
		return clock != nil && IsTimeUnit(table.Header[clock[0]])
	}
	isFew := func(b []byte) bool {
		n, _ := cell.Digits(b)
		return n*hour < earliestStart
	}
	return clockHeaders.Has(table.Header[hours[0]]) && !table.Mostly(hours[0], isFew)
}
