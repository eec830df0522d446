package watch

import (
	"bytes"
	"math"
	"slices"
	"time"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
)

// This file chooses the columns of a diary's durations.

var (
	// activeHeaders are in the order in which a record's durations are tried.
	activeHeaders  = language.About("moving time", "timer time")
	elapsedHeaders = language.About("elapsed time")
	timeHeaders    = language.About("time")

	durationWords = language.CluesAbout("duration words")
	// spanWords head a duration only if no word that tally does not know stands beside them.
	spanWords = language.CluesAbout("duration words", "span words", "hours", "minutes", "seconds", "milliseconds")

	movingWords        = language.CluesAbout("moving words")
	durationCompanions = language.CluesAbout(
		"span words", "hours", "minutes", "seconds", "milliseconds", "moving words", "total words", "sport words",
		"done words", "run", "ride", "walk", "swim",
	)
	notDuration = language.CluesAbout(
		"other figures", "other measures", "other times", "start words", "code words", "distance words", "kilometres",
		"miles",
	)
	areDurations = columns.ValuesAre("durations", notation.LooksLikeDuration)
)

// knownDurations may each give a column. A record's duration is the first that it has in those, in this order.
var knownDurations = []columns.Rule{
	{Header: columns.Known(activeHeaders), IfTied: columns.TakeFirst},
	{
		Header: columns.Known(timeHeaders), Values: []columns.Check{{Holds: IsDuration}, areWithinElapsed},
		IfTied: columns.TakeFirst,
	},
	elapsedDuration,
	{Header: columns.Known(timeHeaders), Values: []columns.Check{{Holds: IsDuration}}, IfTied: columns.TakeFirst},
}

var elapsedDuration = columns.Rule{Header: columns.Known(elapsedHeaders), IfTied: columns.TakeFirst}

// areWithinElapsed shows that a Time is the watch's timer, which stops for the pauses that the elapsed time counts.
var areWithinElapsed = columns.Check{
	Says: "none is longer than the elapsed time",
	Holds: func(table *columns.Table, column int) bool {
		elapsed := table.Best([]columns.Rule{elapsedDuration}).Columns
		if elapsed == nil {
			return false
		}
		whole := secondsIn(table, elapsed[0])
		for i, seconds := range secondsIn(table, column) {
			if seconds > whole[i] {
				return false
			}
		}
		return true
	},
}

// otherDurations give one column, if no known header has a value.
var otherDurations = []columns.Rule{
	{Header: durationWording(columns.Nowhere, spanWords, movingWords), Values: []columns.Check{areDurations}},
	{Header: durationWording(columns.Anywhere, durationWords), Values: []columns.Check{areDurations}},
	{Header: durationWording(columns.Nowhere, spanWords), Values: []columns.Check{areDurations, areSpans}},
	{Header: columns.AnyBut(notDuration), Values: []columns.Check{areWrittenDurations, growsWithDistance}},
}

// DurationGuesses name a column that plainly holds durations, if no rule has taken one.
var DurationGuesses = []columns.Rule{
	durationGuess(durationWording(columns.Anywhere, spanWords), areDurations),
	durationGuess(columns.AnyBut(notDuration), areWrittenDurations),
}

func durationGuess(header columns.HeaderTest, kind columns.Check) columns.Rule {
	return columns.Rule{
		Header: header,
		Values: []columns.Check{columns.HasRecords, kind, areSpans},
		Merit:  func(table *columns.Table, column int) float64 { return growthWithDistance(table, column).share() },
		IfTied: columns.TakeFirst,
	}
}

func durationWording(unknown columns.Leeway, needs ...language.Clues) columns.HeaderTest {
	return columns.Wording{Needs: needs, Allows: durationCompanions, Against: notDuration, Unknown: unknown}.Nominate
}

var clockParts = language.About("clock parts")

// areSpans rules out a time of day, a part of one, and a heart rate whose HR looks like hours.
var areSpans = columns.Check{Holds: func(table *columns.Table, column int) bool {
	isInHours := notation.TimeUnitNamed(table.UnitOrNote(column, IsTimeUnit)) == time.Hour
	if clockParts.Has(table.Header[column]) || (isInHours && !areWithinADay(table, column)) {
		return false
	}
	return IsDuration(table, column)
}}

// areWithinADay reports whether most of a column's hours are fewer than a day has.
func areWithinADay(table *columns.Table, column int) bool {
	isWithin := func(b []byte) bool {
		seconds, err := new(notation.Durations).Read(b, false, time.Hour)
		return err == nil && seconds < day
	}
	return table.Values(column) == nil || table.Mostly(column, isWithin)
}

// IsTimeUnit reports whether a word of a header is a unit of time.
func IsTimeUnit(word string) bool { return notation.TimeUnitNamed(word) != 0 }

var areWrittenDurations = columns.ValuesAre("durations", isWrittenDuration)

// isWrittenDuration reports whether a trimmed cell is like 27:30 or "1h 5m", and not just a number.
func isWrittenDuration(b []byte) bool {
	isWritten := bytes.Contains(b, []byte(":")) || bytes.ContainsFunc(b, unicode.IsLetter)
	return isWritten && notation.LooksLikeDuration(b) && !LooksLikeDistance(b)
}

// A pace or a time of day grows with the distance in about half of the steps, and a duration in nearly all.
const (
	fewestSteps   = 5
	leastTogether = 0.9
)

var growsWithDistance = columns.Check{
	Says: "they grow with the distances",
	Holds: func(table *columns.Table, column int) bool {
		g := growthWithDistance(table, column)
		// MM:SS and H:MM look alike, and a pace is written so too.
		hasHours := func(b []byte) bool { return bytes.Count(b, []byte(":")) != 1 }
		return g.steps >= fewestSteps && g.share() >= leastTogether && table.Mostly(column, hasHours)
	},
}

func growthWithDistance(table *columns.Table, column int) growth {
	distance := table.Origin("distance").Columns
	if distance == nil {
		return growth{}
	}
	return growTogether(table.Figures(distance[0]), secondsIn(table, column))
}

// secondsIn returns a column's duration in each record of the sample, or NaN.
func secondsIn(table *columns.Table, column int) []float64 {
	all := make([]float64, len(table.Sample))
	for i, r := range table.Sample {
		all[i] = math.NaN()
		if seconds, err := new(notation.Durations).Read(cell.Trim(r.Cell(column)), false, time.Second); err == nil {
			all[i] = float64(seconds)
		}
	}
	return all
}

// earliestStart tells durations from times of day. Few workouts start before three in the morning, and most last less
// than three hours.
const earliestStart = 3 * hour

// IsDuration reports whether a diary's column that is headed Time holds durations, and not the times of starts.
func IsDuration(table *columns.Table, column int) bool {
	date := table.Origin("date")
	startIsElsewhere := table.HasTimes(date) || table.Origin("time").Columns != nil
	headerHasUnit := notation.TimeUnitNamed(table.Note(column)) != 0
	if !date.IsGiven() || startIsElsewhere || headerHasUnit {
		return true
	}
	isNoClock := func(text []byte) bool {
		return notation.LooksLikeDuration(text) && !notation.ReadClock(text).HasClock
	}
	isTooEarly := func(text []byte) bool {
		return notation.LooksLikeDuration(text) && notation.ReadClock(text).Second < earliestStart
	}
	return slices.ContainsFunc(table.Values(column), isNoClock) || table.Mostly(column, isTooEarly)
}

// chooseDurations returns the places where a record may have its duration, in the order in which they are tried. A
// place has several columns if the duration is spread over them.
func chooseDurations(table *columns.Table) (places []columns.Choice) {
	parts := durationParts(table)
	hasValues := false
	for choice := range table.Rank(knownDurations) {
		if column := choice.Columns[0]; !slices.Contains(parts, column) {
			places = append(places, choice)
			hasValues = hasValues || table.Values(column) != nil
		}
	}
	if parts != nil {
		const why = "their headers name the parts of a duration, and their values fit"
		return append(places, columns.Choice{Columns: parts, Why: why})
	}
	if hasValues {
		return places
	}
	if other := table.Best(otherDurations); other.Columns != nil {
		return append(places, other)
	}
	return places
}
