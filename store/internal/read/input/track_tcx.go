package input

import (
	"cmp"
	"errors"
	"io"
	"strconv"
)

// readTCX makes a workout of each <Activity>. Courses, planned workouts and the transitions between sports are outside those.
func readTCX(f *File) (workouts []workout, _ error) {
	x := f.openTrackXML()
	for name, e := range x.rest() {
		if len(workouts) > maxWorkouts {
			return nil, errTooManyWorkouts
		}
		if name == "Activity" {
			if w := readTCXActivity(x, attribute(e, "Sport")); !w.start.IsZero() || w.metres+w.seconds > 0 {
				workouts = append(workouts, w)
			}
		}
	}
	if errors.Is(x.err, io.EOF) && workouts == nil {
		return nil, noWorkout("a course, a plan or an empty activity")
	}
	return workouts, unlessEOF(x.err)
}

// readTCXActivity sums the laps. Some apps give a distance only in each point, counted from the start.
func readTCXActivity(x *xmlReader, sport string) workout {
	w := workout{sport: sport}
	var id string
	var furthest float64
	for name, e := range x.inside() {
		switch parent := x.outer(1); {
		case name == "Id" && parent == "Activity":
			id = x.text()
		case name == "Lap":
			w.start = cmp.Or(w.start, trackTime(attribute(e, "StartTime")))
		case name == "TotalTimeSeconds" && parent == "Lap":
			w.seconds += tcxNumber(x)
		case name == "DistanceMeters" && parent == "Lap":
			w.metres += tcxNumber(x)
		case name == "DistanceMeters" && parent == "Trackpoint":
			furthest = max(furthest, tcxNumber(x))
		}
	}
	w.start, w.metres = cmp.Or(w.start, trackTime(id)), cmp.Or(w.metres, furthest)
	return w
}

// tcxNumber takes a blank, a negative number and NaN, which apps write for what they did not measure, as 0.
func tcxNumber(x *xmlReader) float64 {
	n, err := strconv.ParseFloat(cmp.Or(x.text(), "0"), 64)
	if err != nil || n > 1e12 {
		x.err = cmp.Or(x.err, errors.New("a distance or a duration is no number"))
	}
	if n > 0 {
		return n
	}
	return 0
}
