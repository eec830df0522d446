package track

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/xmlscan"
)

// ReadGPX makes a workout of each <trk> whose points have times. The others are plans. It fails if there is no workout.
func ReadGPX(text content.Text) ([]Workout, error) {
	scanner, err := xmlscan.Open(text)
	if err != nil {
		return nil, err
	}
	var workouts workoutList
	var fileSport string
	for name := range scanner.Elements() {
		switch name {
		case "name":
			if parent := scanner.Parent(); parent == "metadata" || parent == "gpx" {
				fileSport = language.SportInTitle(scanner.Text())
			}
		case "trk":
			if err := addGPXTrack(&workouts, scanner, fileSport); err != nil {
				return nil, err
			}
		}
	}
	if err := scanner.Err(); err != nil {
		return nil, err
	}
	if len(workouts.all) == 0 {
		return nil, noWorkout("a planned route, or a GPX file with no timed track")
	}
	return workouts.all, nil
}

// addGPXTrack adds a <trk> if it was recorded. fileSport is the one in the file's title, or "".
func addGPXTrack(workouts *workoutList, scanner *xmlscan.Scanner, fileSport string) error {
	w, isRecorded, err := readGPXTrack(scanner)
	if err != nil || !isRecorded {
		return err
	}
	w.sport = cmp.Or(w.sport, fileSport)
	return workouts.add(w)
}

// readGPXTrack sums the segments of a <trk>. Between those the watch was paused. A track was recorded if time passes
// in it.
func readGPXTrack(scanner *xmlscan.Scanner) (w Workout, isRecorded bool, err error) {
	var title string
	var travelled path
	for name := range scanner.Inside() {
		parent := scanner.Parent()
		switch {
		case name == "name" && parent == "trk":
			title = scanner.Text()
		case name == "type" && parent == "trk", name == "activity" && parent == "extensions":
			w.sport = cmp.Or(w.sport, gpxSport(scanner.Text()))
		case name == "trkseg":
			if err := readGPXSegment(scanner, &travelled); err != nil {
				return Workout{}, false, err
			}
		}
	}
	travelled.fillIn(&w)
	w.sport = cmp.Or(w.sport, language.SportInTitle(title))
	return w, travelled.hasDuration, nil
}

// gpxSport returns "" for garbled text, and for a number, whose meaning only its writer knows.
func gpxSport(text string) string {
	if !strings.ContainsFunc(text, unicode.IsLetter) || strings.ContainsRune(text, utf8.RuneError) {
		return ""
	}
	return strings.ReplaceAll(text, "_", " ")
}

func readGPXSegment(scanner *xmlscan.Scanner, travelled *path) error {
	for name := range scanner.Inside() {
		if name != "trkpt" {
			continue
		}
		at, err := placedAt(scanner.Attribute("lat"), scanner.Attribute("lon"))
		if err != nil {
			return err
		}
		for name := range scanner.Inside() {
			if name == "time" && scanner.Parent() == "trkpt" {
				at.time = parseTime(scanner.Text())
			}
		}
		travelled.add(at)
	}
	travelled.endSegment()
	return nil
}
