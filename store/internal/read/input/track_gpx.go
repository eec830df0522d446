package input

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/language"
)

// readGPX makes a workout of each <trk> whose points have times. The others are plans.
func readGPX(f *File) (workouts []workout, _ error) {
	x := f.openTrackXML()
	var title string
	for name := range x.rest() {
		switch {
		case len(workouts) > maxWorkouts:
			return nil, errTooManyWorkouts
		case name == "name" && (x.outer(1) == "metadata" || x.outer(1) == "gpx"):
			title = x.text()
		case name == "trk":
			if w, isRecorded := readGPXTrack(x, title); isRecorded {
				workouts = append(workouts, w)
			}
		}
	}
	if errors.Is(x.err, io.EOF) && workouts == nil {
		return nil, noWorkout("a planned route, or a GPX file with no timed track")
	}
	return workouts, unlessEOF(x.err)
}

func readGPXTrack(x *xmlReader, fileTitle string) (w workout, isRecorded bool) {
	var title string
	for name := range x.inside() {
		switch parent := x.outer(1); {
		case name == "name" && parent == "trk":
			title = x.text()
		case name == "type" && parent == "trk", name == "activity" && parent == "extensions":
			w.sport = cmp.Or(w.sport, gpxSport(x.text()))
		case name == "trkseg":
			metres, first, last := readGPXSegment(x)
			w.start = cmp.Or(w.start, first)
			w.metres += metres
			w.seconds += last.Sub(first).Seconds()
			isRecorded = isRecorded || last.After(w.start)
		}
	}
	w.sport = cmp.Or(w.sport, language.SportInTitle(title), language.SportInTitle(fileTitle))
	return w, isRecorded
}

// gpxSport returns "" for a number, whose meaning is its writer's own.
func gpxSport(text string) string {
	if !strings.ContainsFunc(text, unicode.IsLetter) || strings.ContainsRune(text, utf8.RuneError) {
		return ""
	}
	return strings.ReplaceAll(text, "_", " ")
}

// readGPXSegment returns a segment's length, and its first and latest times. Between segments the watch was paused.
func readGPXSegment(x *xmlReader) (metres float64, first, last time.Time) {
	var previous *position
	for name, e := range x.inside() {
		switch {
		case name == "time" && x.outer(1) == "trkpt":
			if t := trackTime(x.text()); t.After(last) {
				first, last = cmp.Or(first, t), t
			}
		// Indoors a point has only its time.
		case name == "trkpt" && attribute(e, "lat")+attribute(e, "lon") != "":
			here, ok := positionOf(e)
			if !ok {
				x.err = errors.New("a point is not on the globe")
			}
			step := here.metresFrom(*cmp.Or(previous, &here))
			// A device with no fix may write zeros, which are a long way from nearly anywhere.
			isLeap := step > 100_000
			if isLeap && here == (position{}) {
				continue
			}
			if !isLeap || *previous != (position{}) {
				metres += step
			}
			previous = &here
		}
	}
	return metres, first, last
}

// position is in radians.
type position struct{ latitude, longitude float64 }

func positionOf(point xml.StartElement) (_ position, ok bool) {
	lat, latErr := strconv.ParseFloat(strings.TrimSpace(attribute(point, "lat")), 64)
	lon, lonErr := strconv.ParseFloat(strings.TrimSpace(attribute(point, "lon")), 64)
	return position{lat * math.Pi / 180, lon * math.Pi / 180}, latErr == nil && lonErr == nil && math.Abs(lat) <= 90 && math.Abs(lon) <= 180
}

// metresFrom is the haversine formula.
func (p position) metresFrom(q position) float64 {
	const earthRadius = 6_371_000
	north, east := math.Sin((p.latitude-q.latitude)/2), math.Sin((p.longitude-q.longitude)/2)
	return 2 * earthRadius * math.Asin(math.Sqrt(min(north*north+math.Cos(p.latitude)*math.Cos(q.latitude)*east*east, 1)))
}
