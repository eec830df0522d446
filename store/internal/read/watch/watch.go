// Package watch knows what watches and their services export: distances in unnamed or mixed
// units and in two columns, durations, titles where a runner's name might be, and times in UTC.
package watch

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

var (
	titleWords, feedHeaders    = language.About("title words"), language.About("feed headers")
	stravaDates, stravaHeaders = language.About("strava dates"), language.About("strava headers")
	runnerHeaders              = language.About("runner")
)

// ChooseRunner refuses a Name column that names activities and not people.
func ChooseRunner(t *columns.Table, candidates []int) ([]int, error) {
	people := slices.DeleteFunc(slices.Clone(candidates), func(column int) bool {
		header := t.Header[column]
		return language.Fold(header) != "runner" && !runnerHeaders.Has(header) && holdsTitles(t, column)
	})
	if len(people) > 0 {
		return people, nil
	}
	return nil, &input.Error{
		Line:     t.HeaderLine(),
		Cause:    fmt.Sprintf("no column for runner: %s holds the titles of activities", t.Label(candidates[0])),
		Remedies: []problem.Remedy{problem.WithFlag("give a constant with", "set", "runner=NAME"), problem.WithFlag("or name a column with", "map", "runner=HEADER")},
	}
}

// holdsTitles goes by more than one word, since Sally Ride and Shane Long are people.
func holdsTitles(t *columns.Table, column int) bool {
	values := t.Values(column)
	seen, suggestive, plain := map[string]bool{}, 0, 0
	for _, value := range values {
		if seen[string(value)] {
			continue
		}
		seen[string(value)] = true
		words := cell.Words(string(value))
		known := len(words) - len(slices.DeleteFunc(slices.Clone(words), titleWords.Has))
		if known > 0 {
			suggestive++
		}
		// A long word is a whole title, as Morgenlauf is.
		if known == len(words) && (known > 1 || known == 1 && len(value) > 8) {
			plain++
		}
	}
	isFeed := slices.ContainsFunc(t.Header, feedHeaders.Has)
	return plain > 0 && suggestive*10 >= len(seen) || suggestive > 2 && suggestive*2 > len(seen) || isFeed && len(seen)*2 > len(values)
}

// IsInUTC reports whether a diary is Strava's export, whose times are in UTC without saying so.
func IsInUTC(t *columns.Table) bool {
	dates := t.Origin("date").Columns
	return len(dates) == 1 && stravaDates.Has(t.Header[dates[0]]) && (slices.ContainsFunc(t.Header, stravaHeaders.Has) || twinsOf(t).unit != 0)
}

// HasFalseZone reports whether a diary's dates are the local ones of Strava's API, which end in a Z all the same.
func HasFalseZone(t *columns.Table) bool {
	dates := t.Origin("date").Columns
	return len(dates) == 1 && language.Fold(t.Header[dates[0]]) == "startdatelocal"
}

// HeadsSamples reports whether a row heads the readings, one for each second, that Polar writes below a workout.
func HeadsSamples(r *input.Record) bool { return string(r.Cell(0)) == "Sample rate" }
