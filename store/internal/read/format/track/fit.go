package track

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/muktihari/fit/decoder"
	"github.com/muktihari/fit/kit/hash/crc16"
	"github.com/muktihari/fit/profile/mesgdef"
	"github.com/muktihari/fit/profile/typedef"
	"github.com/muktihari/fit/proto"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/problem"
)

// A FIT file starts with the size of its header, which has a signature. The longer header adds a checksum.
const (
	fitShortHeader     = 12
	fitLongHeader      = 14
	fitSignatureOffset = 8
)

// IsFIT reports whether a file starts with the header of a FIT file.
func IsFIT(head []byte) bool {
	if len(head) < fitShortHeader {
		return false
	}
	hasHeaderSize := head[0] == fitShortHeader || head[0] == fitLongHeader
	return hasHeaderSize && string(head[fitSignatureOffset:fitShortHeader]) == ".FIT"
}

// ReadFIT makes a workout of each session of an activity. It fails if there is no workout.
// The format is binary, so the file's Encoding plays no part.
func ReadFIT(file content.Text) ([]Workout, error) {
	activity := &fitActivity{kind: fitKind{sport: typedef.SportInvalid}}
	if err := decodeFIT(file, activity); err != nil {
		return nil, err
	}
	if activity.isTooLong() {
		return nil, errTooManyWorkouts
	}
	sessions := activity.legs()
	if len(sessions) == 0 {
		return nil, activity.whyNoWorkout()
	}
	timeline := newTimeline(sessions)
	timeline.fillFromLaps(activity.laps)
	// The sessions usually stand last, so the few that need their points take a second pass.
	if slices.ContainsFunc(sessions, activity.pointsMayComplete) {
		points := &fitPoints{timeline: timeline}
		if err := decodeFIT(file, points); err != nil {
			return nil, err
		}
		points.endSession()
	}
	return activity.workouts(sessions)
}

// decodeFIT shows a listener each message of a file, and fails if the file is damaged.
func decodeFIT(file content.Text, listener decoder.MesgListener) error {
	r, err := file.Bytes()
	if err != nil {
		return err
	}
	// A file's checksum covers its header. The library's check leaves that out, and so refuses good files.
	checksum := crc16.New()
	limited := &limitedFIT{file: r}
	messages := decoder.New(io.TeeReader(limited, checksum),
		decoder.WithIgnoreChecksum(),
		decoder.WithMesgListener(listener, limited),
		decoder.WithBroadcastOnly(),
		decoder.WithNoComponentExpansion(),
	)
	for messages.Next() {
		if _, err := messages.Decode(); err != nil {
			return cmp.Or(limited.fault, err)
		}
	}
	if limited.fault != nil {
		return limited.fault
	}
	// Bytes that are followed by their own checksum have the checksum 0.
	if checksum.Sum16() != 0 {
		return errors.New("its checksum is wrong")
	}
	return nil
}

// fitActivity gathers all that a file says but its points.
type fitActivity struct {
	fileKind       typedef.File
	sessions, laps []fitSummary
	// kind is the sport that the watch was set to.
	kind fitKind
	// zone is that of the watch's clock, or nil.
	zone *time.Location
	// lastPoint is the time of the last point. hasMoved is set if any has a position or a distance.
	lastPoint time.Time
	hasMoved  bool
}

// OnMesg is called by the decoder for each message.
func (f *fitActivity) OnMesg(message proto.Message) {
	if message.Num == typedef.MesgNumFileId {
		f.fileKind = mesgdef.NewFileId(&message).Type
	}
	if f.fileKind != typedef.FileActivity || f.isTooLong() {
		return
	}
	switch message.Num {
	case typedef.MesgNumRecord:
		at := fitPoint(&message)
		f.lastPoint = at.time
		f.hasMoved = f.hasMoved || at.hasPosition || at.hasReading
	case typedef.MesgNumSession:
		f.sessions = append(f.sessions, sessionSummary(&message))
	case typedef.MesgNumLap:
		f.laps = append(f.laps, lapSummary(&message))
	case typedef.MesgNumSport:
		sport := mesgdef.NewSport(&message)
		f.kind = fitKind{sport.Sport, sport.SubSport}
	case typedef.MesgNumActivity:
		f.zone = cmp.Or(f.zone, zoneOf(mesgdef.NewActivity(&message)))
	}
}

func (f *fitActivity) isTooLong() bool { return max(len(f.sessions), len(f.laps)) > maxWorkouts }

// No zone is further than maxOffset from UTC, and each is a whole number of offsetSteps from it.
const (
	maxOffset  = 14 * time.Hour
	offsetStep = 15 * time.Minute
)

// zoneOf returns the zone that a watch's clock was in. It returns nil if the local time is absent or makes no sense.
func zoneOf(activity *mesgdef.Activity) *time.Location {
	offset := activity.LocalTimestamp.Sub(activity.Timestamp).Round(offsetStep)
	if activity.Timestamp.Before(firstFITTime) || offset.Abs() > maxOffset {
		return nil
	}
	return time.FixedZone("", int(offset.Seconds()))
}

// legs returns the sessions, but for a multisport one that sums up the others.
func (f *fitActivity) legs() []fitSummary {
	if len(f.sessions) == 0 {
		return f.unsavedSession()
	}
	isSum := func(s fitSummary) bool { return s.kind.sport == typedef.SportMultisport }
	isSport := func(s fitSummary) bool { return !isSum(s) && s.kind.sport != typedef.SportTransition }
	if slices.ContainsFunc(f.sessions, isSport) {
		return slices.DeleteFunc(f.sessions, isSum)
	}
	return f.sessions
}

// longestAfterLaps is how long a watch may go on recording points after its last lap, without being in another.
const longestAfterLaps = time.Minute

// unsavedSession returns one session for a watch that stopped before it wrote any, unless it has recorded nothing.
// If it stopped within a lap, the laps are dropped, since they are only a part.
func (f *fitActivity) unsavedSession() []fitSummary {
	if len(f.laps) == 0 && f.lastPoint.IsZero() {
		return nil
	}
	session := fitSummary{Workout: Workout{isMeasured: true}, kind: f.kind}
	if len(f.laps) > 0 {
		session.start = f.laps[0].start
		if session.kind.sport == typedef.SportInvalid {
			session.kind = f.laps[0].kind
		}
		if f.lastPoint.Sub(f.laps[len(f.laps)-1].end) > longestAfterLaps {
			f.laps = nil
		}
	}
	return []fitSummary{session}
}

func (f *fitActivity) pointsMayComplete(s fitSummary) bool {
	lacksTime := s.seconds == 0 || s.start.IsZero()
	return (lacksTime && !f.lastPoint.IsZero()) || (s.metres == 0 && f.hasMoved)
}

// firstFITTime is the format's first real time. Earlier ones count from when the device was switched on.
var firstFITTime = time.Date(1998, 7, 3, 21, 24, 16, 0, time.UTC)

// workouts makes one of each session that is no transition. It fails if that leaves none.
func (f *fitActivity) workouts(sessions []fitSummary) (workouts []Workout, err error) {
	for _, session := range sessions {
		if session.kind.sport == typedef.SportTransition {
			continue
		}
		w := session.Workout
		w.sport = session.kind.name()
		if w.start.Before(firstFITTime) {
			w.start = time.Time{}
		} else if f.zone != nil {
			w.start = w.start.In(f.zone)
			w.hasLocalTime = true
		}
		workouts = append(workouts, w)
	}
	if workouts == nil {
		return nil, noWorkout("a transition between sports")
	}
	return workouts, nil
}

func (f *fitActivity) whyNoWorkout() error {
	switch f.fileKind {
	case typedef.FileActivity:
		return &problem.Problem{
			Cause: "the activity has no summary, laps or points, as when a watch stops before it is saved",
			Hint:  "upload it to the watch's site, and export it from there",
		}
	case typedef.FileCourse, typedef.FileSegment:
		return noWorkout("a course")
	case typedef.FileWorkout:
		return noWorkout("a training plan")
	}
	return noWorkout("a wellness, settings or other FIT file")
}
