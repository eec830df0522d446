package track

import (
	"cmp"
	"slices"
	"time"
)

// sameStartWithin is how far apart two files of one workout may put its start. A GPX file starts only at the first fix.
const sameStartWithin = time.Minute

// Collection gathers the workouts of an archive's tracks. Its zero value is empty.
type Collection struct {
	workouts []Workout
}

// Add takes the workouts of the member with a name. It fails if that makes too many.
func (c *Collection) Add(member string, workouts []Workout) error {
	for _, w := range workouts {
		w.member = member
		c.workouts = append(c.workouts, w)
	}
	if len(c.workouts) > maxWorkouts {
		return errTooManyWorkouts
	}
	return nil
}

// Distinct returns the workouts in order of time. One that was saved in several files is returned once.
// It fails if there is none.
func (c *Collection) Distinct() ([]Workout, error) {
	if len(c.workouts) == 0 {
		return nil, noWorkout("an archive of routes, courses or wellness files")
	}
	slices.SortStableFunc(c.workouts, func(a, b Workout) int { return a.start.Compare(b.start) })
	var distinct []Workout
	for _, w := range c.workouts {
		last := len(distinct) - 1
		if last >= 0 && areSame(distinct[last], w) {
			distinct[last] = merged(distinct[last], w)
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
	return later.start.Sub(earlier.start) <= sameStartWithin
}

// merged returns the earlier of two files' accounts of a workout, unless only the later has the device's own distance.
// Either may supply the sport.
func merged(earlier, later Workout) Workout {
	if later.isMeasured && !earlier.isMeasured {
		later.sport = cmp.Or(later.sport, earlier.sport)
		return later
	}
	earlier.sport = cmp.Or(earlier.sport, later.sport)
	return earlier
}
