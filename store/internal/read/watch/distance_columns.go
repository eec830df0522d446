package watch

import (
	"math"
	"slices"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
)

var (
	distanceWords = language.CluesAbout("distance words")
	distanceUnits = language.CluesAbout("metres", "kilometres", "miles", "yards")
	// Beside a unit of time, a unit of distance is part of a pace or a speed.
	notDistance = language.CluesAbout(
		"other figures", "other measures", "code words", "time words", "duration words", "hours", "minutes", "seconds",
	)
	distanceCompanions = language.CluesAbout(
		"metres", "kilometres", "miles", "yards", "total words", "sport words", "done words",
		"run", "ride", "walk", "swim",
	)
	areDistances = columns.ValuesAre("numbers", LooksLikeDistance)
)

// LooksLikeDistance reports whether a trimmed cell is a number, with or without a unit of distance.
func LooksLikeDistance(b []byte) bool {
	number, _ := notation.CutUnit(b)
	return notation.LooksLikeNumber(number)
}

// IsDistanceUnit reports whether a word of a header is a unit of distance.
func IsDistanceUnit(word string) bool { return notation.UnitNamed(word) != 0 }

// DistanceRules take a distance by a word within its header, which may be just its unit.
var DistanceRules = []columns.Rule{
	{Header: distanceWording(distanceWords, columns.Anywhere), Values: []columns.Check{areDistances}},
	{Header: distanceWording(distanceUnits, columns.Nowhere), Values: []columns.Check{areDistances}},
}

func distanceWording(needed language.Clues, unknown columns.Leeway) columns.HeaderTest {
	needs := []language.Clues{needed}
	return columns.Wording{Needs: needs, Allows: distanceCompanions, Against: notDistance, Unknown: unknown}.Nominate
}

// DistanceGuesses name a column that a header hints at, or else one whose cells have units, or else the likeliest
// column of numbers beside sports or durations.
var DistanceGuesses = []columns.Rule{
	distanceGuess(distanceWording(distanceWords, columns.Anywhere)),
	distanceGuess(distanceWording(distanceUnits, columns.Anywhere)),
	distanceGuess(columns.AnyBut(notDistance), columns.ValuesAre("", func(b []byte) bool {
		_, unit := notation.CutUnit(b)
		return unit != 0
	})),
	distanceGuess(columns.AnyBut(notDistance), columns.Check{Holds: mayBeDistances}),
}

func distanceGuess(header columns.HeaderTest, more ...columns.Check) columns.Rule {
	checks := append([]columns.Check{columns.HasRecords, areDistances}, more...)
	return columns.Rule{Header: header, Values: checks, Merit: meritAsDistance, IfTied: columns.TakeFirst}
}

// mostGuessedMetres is the largest number in a column that is guessed to hold distances. A larger one is an id.
const mostGuessedMetres = 999_999

// mayBeDistances reports whether a column's numbers could be distances, in a table that shows signs of workouts.
func mayBeDistances(table *columns.Table, column int) bool {
	isOutOfRange := func(figure float64) bool { return figure < 0 || figure > mostGuessedMetres }
	if table.CountsRows(column) || slices.ContainsFunc(table.Figures(column), isOutOfRange) {
		return false
	}
	namesSport := func(b []byte) bool { return language.Sport(string(b)) != "" }
	signs := table.Unread(func(other int) bool {
		return table.Mostly(other, isWrittenDuration) || slices.ContainsFunc(table.Values(other), namesSport)
	})
	return signs != nil || table.Origin("type").IsGiven()
}

// meritAsDistance prefers a column with fractions, which calories and heartbeats lack, and then one that grows with a
// duration, which a speed does not.
func meritAsDistance(table *columns.Table, column int) float64 {
	figures := table.Figures(column)
	best := 0.0
	for _, duration := range table.Unread(func(other int) bool { return table.Mostly(other, isWrittenDuration) }) {
		best = max(best, growTogether(figures, secondsIn(table, duration)).share())
	}
	hasFraction := slices.ContainsFunc(figures, func(f float64) bool { return f > math.Floor(f) })
	return columns.Point(hasFraction) + best
}

// growth counts the steps from one record to the next in which two columns both change, and those in which they change
// in the same direction.
type growth struct{ steps, together int }

func (g growth) share() float64 { return float64(g.together) / float64(max(g.steps, 1)) }

func growTogether(a, b []float64) (g growth) {
	for i := 1; i < len(a); i++ {
		product := (a[i] - a[i-1]) * (b[i] - b[i-1])
		if product > 0 {
			g.together++
		}
		// A blank makes the product NaN, which would pass a test for being unequal to 0.
		if product > 0 || product < 0 {
			g.steps++
		}
	}
	return g
}
