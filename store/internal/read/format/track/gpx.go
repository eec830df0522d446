package track

import (
	"cmp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/xmlscan"
)

// ReadGPX makes a workout of each <trk> whose points have times. The others are plans. It fails if there is no workout.
func ReadGPX(text content.Text) ([]Workout, error) {
	scanner, err := openXML(text)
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
	for name := range scanner.Inside() {
		parent := scanner.Parent()
		switch {
		case name == "name" && parent == "trk":
			title = scanner.Text()
		case name == "type" && parent == "trk", name == "activity" && parent == "extensions":
			w.sport = cmp.Or(w.sport, gpxSport(scanner.Text()))
		case name == "trkseg":
			segment, err := readGPXSegment(scanner)
			if err != nil {
				return Workout{}, false, err
			}
			w.start = cmp.Or(w.start, segment.first)
			w.metres += segment.metres
			w.seconds += segment.last.Sub(segment.first).Seconds()
			isRecorded = isRecorded || segment.last.After(w.start)
		}
	}
	w.sport = cmp.Or(w.sport, language.SportInTitle(title))
	return w, isRecorded, nil
}

// gpxSport returns "" for garbled text, and for a number, whose meaning only its writer knows.
func gpxSport(text string) string {
	if !strings.ContainsFunc(text, unicode.IsLetter) || strings.ContainsRune(text, utf8.RuneError) {
		return ""
	}
	return strings.ReplaceAll(text, "_", " ")
}

// gpxSegment is a stretch of a track with no pause.
type gpxSegment struct {
	metres float64
	// first and last are its first and its latest time. They are zero if it has none.
	first, last time.Time
}

func readGPXSegment(scanner *xmlscan.Scanner) (gpxSegment, error) {
	var segment gpxSegment
	var travelled odometer
	for name, element := range scanner.Inside() {
		switch {
		case name == "time" && scanner.Parent() == "trkpt":
			if t := parseTime(scanner.Text()); t.After(segment.last) {
				segment.first = cmp.Or(segment.first, t)
				segment.last = t
			}
		case name == "trkpt":
			latitude := xmlscan.Attribute(element, "lat")
			longitude := xmlscan.Attribute(element, "lon")
			// Indoors a point has only its time.
			if latitude == "" && longitude == "" {
				continue
			}
			here, err := parsePosition(latitude, longitude)
			if err != nil {
				return gpxSegment{}, err
			}
			travelled.moveTo(here)
		}
	}
	segment.metres = travelled.metres
	return segment, nil
}
