package track

import (
	"errors"
	"testing"
	"time"
)

func TestFilesThatStartWithinAMinuteAreOneWorkout(t *testing.T) {
	nine := time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		secondMember string
		later        time.Duration
		want         int
	}{
		{"b", 60 * time.Second, 1},
		{"b", 61 * time.Second, 2},
		{"a", 0, 2},
	} {
		var collection Collection
		_ = collection.Add("a", []Workout{{start: nine}})
		_ = collection.Add(c.secondMember, []Workout{{start: nine.Add(c.later)}})
		if got, err := collection.Distinct(); len(got) != c.want {
			t.Errorf("in %s, %v later: got %d workouts, %v", c.secondMember, c.later, len(got), err)
		}
	}
}

func TestLimitOfWorkouts(t *testing.T) {
	var collection Collection
	if err := collection.Add("a", make([]Workout, 200_000)); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if err := collection.Add("b", make([]Workout, 1)); !errors.Is(err, errTooManyWorkouts) {
		t.Errorf("past the limit: %v", err)
	}
}

func TestFalseStartsBetweenTwoFilesOfOneWorkout(t *testing.T) {
	start := time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)
	for falseStarts, want := range map[int]int{1: 2, 10: 11, 11: 13} {
		var collection Collection
		_ = collection.Add("run.fit", []Workout{{start: start, metres: 10000, seconds: 3000}})
		for n := range falseStarts {
			_ = collection.Add(
				"false.fit",
				[]Workout{{start: start.Add(time.Duration(1+n) * time.Second), metres: 12, seconds: 8}},
			)
		}
		_ = collection.Add("run.gpx", []Workout{{start: start.Add(200 * time.Second), metres: 9300, seconds: 2800}})
		if got, err := collection.Distinct(); len(got) != want {
			t.Errorf("with %d false starts: got %d workouts, %v", falseStarts, len(got), err)
		}
	}
}
