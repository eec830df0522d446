package track

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/muktihari/fit/decoder"
	"github.com/muktihari/fit/kit/hash/crc16"
	"github.com/muktihari/fit/profile/mesgdef"
	"github.com/muktihari/fit/profile/typedef"
	"github.com/muktihari/fit/proto"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/record"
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
	r, err := file.Bytes()
	if err != nil {
		return nil, err
	}
	// A file's checksum covers its header. The library's check leaves that out, and so refuses good files.
	checksum := crc16.New()
	sessions := new(fitSessions)
	messages := decoder.New(io.TeeReader(untilFault{r, sessions}, checksum),
		decoder.WithIgnoreChecksum(),
		decoder.WithMesgListener(sessions),
		decoder.WithBroadcastOnly(),
		decoder.WithNoComponentExpansion(),
	)
	for messages.Next() {
		if _, err := messages.Decode(); err != nil {
			return nil, cmp.Or(sessions.fault, err)
		}
	}
	if sessions.fault != nil {
		return nil, sessions.fault
	}
	// Bytes that are followed by their own checksum have the checksum 0.
	if checksum.Sum16() != 0 {
		return nil, errors.New("its checksum is wrong")
	}
	return sessions.result()
}

// fitSessions gathers workouts from the decoder's messages.
type fitSessions struct {
	fileKind   typedef.File
	hasSession bool
	workouts   workoutList
	// described counts the texts of the fields that an app has described, which the decoder keeps.
	described record.KeptText
	// fault is set once a limit has been passed.
	fault error
}

// untilFault ends the decoding once the sessions have a fault, which a listener has no other way to do.
type untilFault struct {
	file     io.Reader
	sessions *fitSessions
}

func (u untilFault) Read(p []byte) (int, error) {
	if u.sessions.fault != nil {
		return 0, u.sessions.fault
	}
	return u.file.Read(p)
}

// OnMesg is called by the decoder for each message.
func (f *fitSessions) OnMesg(message proto.Message) {
	if f.fault != nil {
		return
	}
	switch message.Num {
	case typedef.MesgNumFieldDescription:
		f.fault = f.described.Add(sizeInMemory(message))
	case typedef.MesgNumFileId:
		f.fileKind = mesgdef.NewFileId(&message).Type
	case typedef.MesgNumSession:
		if f.fileKind != typedef.FileActivity {
			return
		}
		f.hasSession = true
		session := mesgdef.NewSession(&message)
		if session.Sport != typedef.SportTransition {
			f.fault = f.workouts.add(fitWorkout(session))
		}
	}
}

// bytesPerField is roughly what the decoder needs to keep a field, besides its value.
const bytesPerField = 64

func sizeInMemory(message proto.Message) (size int) {
	for _, field := range message.Fields {
		size += bytesPerField + field.Value.Size()
	}
	return size
}

// result returns the workouts once the whole file has been decoded.
func (f *fitSessions) result() ([]Workout, error) {
	if len(f.workouts.all) == 0 {
		return nil, f.whyNoWorkout()
	}
	// A multisport session sums up the others, if there are any.
	legs := slices.DeleteFunc(slices.Clone(f.workouts.all), func(w Workout) bool { return w.sport == "multisport" })
	if len(legs) > 0 {
		return legs, nil
	}
	return f.workouts.all, nil
}

func (f *fitSessions) whyNoWorkout() error {
	switch f.fileKind {
	case typedef.FileActivity:
		if f.hasSession {
			return noWorkout("a transition between sports")
		}
		return &problem.Problem{
			Cause: "the activity has no summary, as when a watch stops before it is saved",
			Hint:  "upload it to the watch's site, and export it from there",
		}
	case typedef.FileCourse, typedef.FileSegment:
		return noWorkout("a course")
	case typedef.FileWorkout:
		return noWorkout("a training plan")
	}
	return noWorkout("a wellness, settings or other FIT file")
}

// firstFITTime is the format's first real time. Earlier ones count from when the device was switched on.
var firstFITTime = time.Date(1998, 7, 3, 21, 24, 16, 0, time.UTC)

func fitWorkout(session *mesgdef.Session) Workout {
	// The library gives NaN for a number that is absent.
	elapsed := firstPositive(session.TotalElapsedTimeScaled())
	startByEnd := session.Timestamp.Add(-time.Duration(elapsed) * time.Second)
	start := cmp.Or(session.StartTime, startByEnd).UTC()
	if start.Before(firstFITTime) {
		start = time.Time{}
	}
	return Workout{
		start:      start,
		sport:      strings.ReplaceAll(fitSport(session.Sport, session.SubSport), "_", " "),
		metres:     firstPositive(session.TotalDistanceScaled()),
		seconds:    firstPositive(session.TotalMovingTimeScaled(), session.TotalTimerTimeScaled(), elapsed),
		isMeasured: true,
	}
}

var (
	// distinctRuns are the kinds of running that are types of their own.
	distinctRuns = []typedef.SubSport{typedef.SubSportTrail, typedef.SubSportTrack, typedef.SubSportTreadmill}
	// vagueSports say so little that their sub-sport is the better name.
	vagueSports = []typedef.Sport{typedef.SportGeneric, typedef.SportTraining, typedef.SportFitnessEquipment}
)

// fitSport names a sport as the format's profile does.
func fitSport(sport typedef.Sport, subSport typedef.SubSport) string {
	hasSubSport := subSport != typedef.SubSportGeneric && slices.Contains(typedef.ListSubSport(), subSport)
	switch {
	case sport == typedef.SportInvalid:
		return ""
	case sport == typedef.SportRunning && slices.Contains(distinctRuns, subSport):
		return subSport.String() + " running"
	case slices.Contains(vagueSports, sport) && hasSubSport:
		return subSport.String()
	case sport == typedef.SportGeneric || !slices.Contains(typedef.ListSport(), sport):
		return "other"
	}
	return sport.String()
}
