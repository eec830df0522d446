package track

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/xmlscan"
)

// maxTCXNumber is far past any real distance or duration, and keeps their sums from reaching infinity.
const maxTCXNumber = 1e12

// ReadTCX makes a workout of each <Activity> that is not empty. Courses, planned workouts and the transitions between
// sports stand outside those. It fails if there is no workout.
func ReadTCX(text content.Text) ([]Workout, error) {
	scanner, err := openXML(text)
	if err != nil {
		return nil, err
	}
	var workouts workoutList
	for name, element := range scanner.Elements() {
		if name != "Activity" {
			continue
		}
		w, err := readTCXActivity(scanner, xmlscan.Attribute(element, "Sport"))
		if err != nil {
			return nil, err
		}
		if w.start.IsZero() && w.metres == 0 && w.seconds == 0 {
			continue
		}
		if err := workouts.add(w); err != nil {
			return nil, err
		}
	}
	if err := scanner.Err(); err != nil {
		return nil, err
	}
	if len(workouts.all) == 0 {
		return nil, noWorkout("a course, a plan or an empty activity")
	}
	return workouts.all, nil
}

// readTCXActivity sums the laps. Some apps give a distance only in each point, counted from the start.
func readTCXActivity(scanner *xmlscan.Scanner, sport string) (Workout, error) {
	w := Workout{sport: sport, isMeasured: true}
	var id string
	var furthestPoint float64
	for name, element := range scanner.Inside() {
		parent := scanner.Parent()
		var n float64
		var err error
		switch {
		case name == "Id" && parent == "Activity":
			id = scanner.Text()
		case name == "Lap":
			w.start = cmp.Or(w.start, parseTime(xmlscan.Attribute(element, "StartTime")))
		case name == "TotalTimeSeconds" && parent == "Lap":
			n, err = readTCXNumber(scanner)
			w.seconds += n
		case name == "DistanceMeters" && parent == "Lap":
			n, err = readTCXNumber(scanner)
			w.metres += n
		case name == "DistanceMeters" && parent == "Trackpoint":
			n, err = readTCXNumber(scanner)
			furthestPoint = max(furthestPoint, n)
		}
		if err != nil {
			return Workout{}, err
		}
	}
	// An activity's id is the time at which it started.
	w.start = cmp.Or(w.start, parseTime(id))
	w.metres = cmp.Or(w.metres, furthestPoint)
	return w, nil
}

// readTCXNumber returns 0 for a blank, a negative number and NaN, which apps write for what they did not measure.
func readTCXNumber(scanner *xmlscan.Scanner) (float64, error) {
	text := scanner.Text()
	if err := scanner.Err(); err != nil {
		return 0, err
	}
	n, err := strconv.ParseFloat(cmp.Or(text, "0"), 64)
	if err != nil || n > maxTCXNumber {
		return 0, errors.New("a distance or a duration is no number")
	}
	return firstPositive(n), nil
}
