// Package track reads the files that watches and their apps record: GPX, TCX and FIT.
//
// ReadGPX, ReadTCX and ReadFIT each take a file and give its workouts, with no positions. View makes a record of each
// workout. Start with Workout. path.go measures a track by its points, and a Collection joins the
// tracks of a zip archive.
package track

import (
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// Workout is all that is kept of a track. What the track does not say is zero.
type Workout struct {
	start           time.Time
	sport           string
	metres, seconds float64
	// hasLocalTime is set if start is in the zone that the watch's own clock showed.
	hasLocalTime bool
	// isMeasured is set if the distance is the device's own, and not one worked out from positions.
	isMeasured bool
	// member is the track's name in the zip archive that it is from, if any.
	member string
}

func (w Workout) isComplete() bool { return !w.start.IsZero() && w.metres > 0 && w.seconds > 0 }

// maxWorkouts bounds the memory that one file or archive takes. It is far more than a lifetime's.
const maxWorkouts = 200_000

var errTooManyWorkouts = &problem.Problem{Cause: "the file is over the limit of 200,000 workouts"}

// workoutList gathers workouts within the limits on memory. Its zero value is empty.
type workoutList struct {
	all    []Workout
	sports record.KeptText
}

// add fails if there would be too many workouts, or their sports would be too long.
func (l *workoutList) add(w Workout) error {
	if len(l.all) == maxWorkouts {
		return errTooManyWorkouts
	}
	// The sport may be a part of a long title, which it would keep in memory.
	w.sport = strings.Clone(w.sport)
	l.all = append(l.all, w)
	return l.sports.Add(len(w.sport))
}

// noWorkoutError is the fault of an undamaged file from a watch or a map that records no workout.
type noWorkoutError struct{ *problem.Problem }

func (e noWorkoutError) Unwrap() error { return e.Problem }

func noWorkout(what string) error {
	return noWorkoutError{&problem.Problem{
		Cause: "this is " + what + ", not a workout",
		Hint:  "export the recorded activity, and keep this file apart from those",
	}}
}

// IsNoWorkout reports whether an error says that a file is undamaged, but holds only a route, a plan or the like.
func IsNoWorkout(err error) bool { return errors.As(err, new(noWorkoutError)) }

// View gives a record for each workout. It has a column of types only if some workout names its sport.
func View(workouts []Workout) record.View {
	names := []string{"date", "distance", "duration"}
	hasTypes := slices.ContainsFunc(workouts, func(w Workout) bool { return w.sport != "" })
	if hasTypes {
		names = append(names, "type")
	}
	view := record.NamedView(names, func() record.Reader {
		line := 0
		return record.ReaderFunc(func() (*record.Record, error) {
			if line == len(workouts) {
				return nil, io.EOF
			}
			line++
			return workouts[line-1].record(line, hasTypes), nil
		})
	})
	view.MixesClocks = slices.ContainsFunc(workouts, func(w Workout) bool {
		return w.hasLocalTime != workouts[0].hasLocalTime
	})
	return view
}

// FullestView returns a view that has every column that a track can have.
func FullestView() record.View { return View([]Workout{{sport: "any"}}) }

func (w Workout) record(line int, withType bool) *record.Record {
	var date, distance, duration []byte
	if !w.start.IsZero() {
		date = []byte(w.start.Format(time.RFC3339))
	}
	if w.metres > 0 {
		// With its unit in the cell, a distance is safe from a flag that is meant for the tables beside it.
		distance = []byte(rounded(w.metres) + " m")
	}
	if w.seconds > 0 {
		duration = []byte(rounded(w.seconds))
	}
	r := &record.Record{
		Line:         line,
		Cells:        [][]byte{date, distance, duration},
		Kinds:        []record.Kind{record.Text, record.Number, record.Number},
		HasLocalTime: w.hasLocalTime,
	}
	if withType {
		r.Set(len(r.Cells), []byte(w.sport), record.Text)
	}
	if w.member != "" {
		r.Hint = "this is the archive's track " + strconv.Quote(w.member) +
			", which can be loaded by itself, as a sheet is"
	}
	return r
}

func rounded(n float64) string { return strconv.FormatFloat(math.Round(n), 'f', 0, 64) }

// firstPositive returns the first value that is above 0, which NaN is not, or else 0.
func firstPositive(values ...float64) float64 {
	for _, value := range values {
		if value > 0 {
			return value
		}
	}
	return 0
}
