package track

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/workout"
)

// mostBetween is how many other workouts may start between two files' accounts of the same one. It leaves room for a
// watch that was started and stopped a few times.
const mostBetween = 10

// Collection gathers the workouts of an archive's tracks. Its zero value is empty.
type Collection struct {
	workouts workoutList
}

// Add takes the workouts of the member with a name. It fails if that passes a limit.
func (c *Collection) Add(member string, workouts []Workout) error {
	for _, w := range workouts {
		w.member = member
		if err := c.workouts.add(w); err != nil {
			return err
		}
	}
	return nil
}

// Distinct returns the workouts in order of time. One that was saved in several files is returned once.
// It fails if there is none.
func (c *Collection) Distinct() ([]Workout, error) {
	if len(c.workouts.all) == 0 {
		return nil, noWorkout("an archive of routes, courses or wellness files")
	}
	slices.SortStableFunc(c.workouts.all, func(a, b Workout) int { return a.start.Compare(b.start) })
	var distinct []Workout
	for _, w := range c.workouts.all {
		recent := distinct[max(len(distinct)-1-mostBetween, 0):]
		if i := slices.IndexFunc(recent, func(earlier Workout) bool { return areSame(earlier, w) }); i >= 0 {
			recent[i] = merged(recent[i], w)
		} else {
			distinct = append(distinct, w)
		}
	}
	return distinct, nil
}

func areSame(earlier, later Workout) bool {
	if earlier.member == later.member || earlier.start.IsZero() {
		return false
	}
	return workout.Pair{A: earlier.forComparing(), B: later.forComparing()}.Overlap()
}

func (w Workout) forComparing() workout.Record {
	return workout.Record{Second: w.start.Unix(), HasStart: true, Seconds: int64(w.seconds), Metres: w.metres}
}

// merged returns the earlier of two files' accounts of a workout, unless only the later has the device's own distance.
// Either may supply the sport and the local time.
func merged(earlier, later Workout) Workout {
	kept, other := earlier, later
	if later.isMeasured && !earlier.isMeasured {
		kept, other = later, earlier
	}
	kept.sport = cmp.Or(kept.sport, other.sport)
	if other.hasLocalTime && !kept.hasLocalTime {
		kept.start = kept.start.In(other.start.Location())
		kept.hasLocalTime = true
	}
	return kept
}
