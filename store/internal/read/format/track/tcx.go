package track

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/xmlscan"
)

// maxTCXNumber is far past any real distance or duration, and keeps their sums from reaching infinity.
const maxTCXNumber = 1e12

// ReadTCX makes a workout of each <Activity> that is not empty. Courses, planned workouts and the transitions between
// sports stand outside those. It fails if there is no workout.
func ReadTCX(text content.Text) ([]Workout, error) {
	scanner, err := xmlscan.Open(text)
	if err != nil {
		return nil, err
	}
	var workouts workoutList
	for name := range scanner.Elements() {
		if name != "Activity" {
			continue
		}
		w, err := readTCXActivity(scanner, strings.TrimSpace(scanner.Attribute("Sport")))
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

// readTCXActivity sums the laps, and takes what they lack from the points.
func readTCXActivity(scanner *xmlscan.Scanner, sport string) (Workout, error) {
	w := Workout{sport: sport, isMeasured: true}
	var id string
	var travelled path
	for name := range scanner.Inside() {
		parent := scanner.Parent()
		var n float64
		var err error
		switch {
		case name == "Id" && parent == "Activity":
			id = scanner.Text()
		case name == "Lap":
			w.start = cmp.Or(w.start, parseTime(strings.TrimSpace(scanner.Attribute("StartTime"))))
		case name == "TotalTimeSeconds" && parent == "Lap":
			n, err = readTCXNumber(scanner)
			w.seconds += n
		case name == "DistanceMeters" && parent == "Lap":
			n, err = readTCXNumber(scanner)
			w.metres += n
		case name == "Trackpoint" && !w.isComplete():
			err = readTCXPoint(scanner, &travelled)
		}
		if err != nil {
			return Workout{}, err
		}
	}
	// An activity's id is the time at which it started.
	w.start = cmp.Or(w.start, parseTime(id))
	travelled.fillIn(&w)
	return w, nil
}

func readTCXPoint(scanner *xmlscan.Scanner, travelled *path) (err error) {
	var when, latitude, longitude string
	var reading float64
	for name := range scanner.Inside() {
		switch name {
		case "Time":
			when = scanner.Text()
		case "LatitudeDegrees":
			latitude = scanner.Text()
		case "LongitudeDegrees":
			longitude = scanner.Text()
		case "DistanceMeters":
			reading, err = readTCXNumber(scanner)
			if err != nil {
				return err
			}
		}
	}
	// Some apps write a place off the globe while they have no fix, which leaves the point without one.
	at, _ := placedAt(latitude, longitude)
	at.time = parseTime(when)
	at.reading = reading
	at.hasReading = reading > 0
	travelled.add(at)
	return nil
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
