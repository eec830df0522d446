package input

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/tally/tally/store/problem"
)

// workout is all that is kept of a watch's track. A field that the track lacks is zero.
type workout struct {
	start           time.Time
	sport           string
	metres, seconds float64
	// member is the track's name in a zip archive.
	member string
	// isMeasured is set there if the distance is the device's own.
	isMeasured bool
}

// trackReaders return the workouts of a file, of which there is at least one.
var trackReaders = map[Format]func(*File) ([]workout, error){GPX: readGPX, TCX: readTCX, FIT: readFIT}

// maxWorkouts is far more than a lifetime's.
const maxWorkouts = 200_000

var errTooManyWorkouts = &problem.Problem{Cause: "the file is over the limit of 200,000 workouts"}

// noWorkoutError refuses a sound file from a watch or a map that records no workout.
type noWorkoutError struct{ *problem.Problem }

func (e noWorkoutError) Unwrap() error { return e.Problem }

func noWorkout(what string) error {
	return noWorkoutError{&problem.Problem{Cause: "this is " + what + ", not a workout", Hint: "export the recorded activity, and keep this file apart from those"}}
}

// IsTrack reports whether the file is a watch's track, or an archive of them.
func (f *File) IsTrack() bool { return trackReaders[f.Format] != nil || f.Format == Zip }

// trackViews gives a record for each workout. There is no column of types if no workout names its sport.
func (f *File) trackViews() ([]View, error) {
	read := trackReaders[f.Format]
	if f.Format == Zip {
		read = readZippedTracks
	}
	workouts, err := read(f)
	if err != nil {
		return nil, damaged(f.Format, err)
	}
	return viewsOf(workouts), nil
}

func viewsOf(workouts []workout) []View {
	names := []string{"date", "distance", "duration", "type"}
	if !slices.ContainsFunc(workouts, func(w workout) bool { return w.sport != "" }) {
		names = names[:len(names)-1]
	}
	return []View{{Named: true, Open: func() (Reader, error) {
		done := 0
		return withHeader(names, readerFunc(func() (*Record, error) {
			if done == len(workouts) {
				return nil, io.EOF
			}
			done++
			return workouts[done-1].record(done, len(names)), nil
		})), nil
	}}}
}

func (w workout) record(line, columns int) *Record {
	var date, distance, duration []byte
	if !w.start.IsZero() {
		date = w.start.AppendFormat(nil, time.RFC3339)
	}
	// With its unit in the cell, a distance is safe from a flag that is meant for the tables beside it.
	if w.metres > 0 {
		distance = append(strconv.AppendFloat(nil, math.Round(w.metres), 'f', 0, 64), " m"...)
	}
	if w.seconds > 0 {
		duration = strconv.AppendFloat(nil, math.Round(w.seconds), 'f', 0, 64)
	}
	r := &Record{
		Line:  line,
		Cells: [][]byte{date, distance, duration, []byte(w.sport)}[:columns],
		Kinds: []Kind{Text, Number, Number, Text}[:columns],
	}
	if w.member != "" {
		r.Hint = "this is the archive's track " + strconv.Quote(w.member) + ", which can be loaded by itself, as a sheet is"
	}
	return r
}

var declaredEncoding = pattern(`^\s*<\?xml[^>]*encoding=["']([^"']+)`)

// openTrackXML reads a GPX or TCX file. It lets pass what apps get wrong in titles: a bare & and bytes that are not UTF-8.
func (f *File) openTrackXML() *xmlReader {
	// A failure to read the head is met again.
	head, _ := f.content.head()
	// A declaration that could be read as ASCII is not in UTF-16, whatever it says.
	if name := declaredEncoding().FindSubmatch(head); name != nil && !strings.HasPrefix(strings.ToLower(string(name[1])), "utf") {
		f.encoding, _ = ParseEncoding(string(name[1]))
	}
	r, err := f.content()
	x := newXMLReader(cmp.Or(f.encoding, unicode.UTF8).NewDecoder().Reader(r), err)
	x.decoder.Strict = false
	return x
}

// trackTime reads an XML time, which is in UTC unless it has an offset. It returns
// zero for what is no time, or is a stand-in such as the 1970 that planners write.
func trackTime(text string) time.Time {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07", "2006-01-02T15:04:05", time.DateTime} {
		if t, err := time.Parse(layout, text); err == nil && t.Year() >= 1990 {
			return t
		}
	}
	return time.Time{}
}
