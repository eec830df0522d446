package input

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

	"github.com/tally/tally/store/problem"
)

func isFIT(head []byte) bool {
	return len(head) >= 12 && (head[0] == 12 || head[0] == 14) && string(head[8:12]) == ".FIT"
}

// readFIT makes a workout of each session of an activity.
func readFIT(f *File) ([]workout, error) {
	r, err := f.content()
	if err != nil {
		return nil, err
	}
	// A file's checksum covers its header. The library's check leaves that out, and so refuses sound files.
	checksum, file := crc16.New(), new(fitFile)
	d := decoder.New(io.TeeReader(r, checksum), decoder.WithIgnoreChecksum(),
		decoder.WithMesgListener(file), decoder.WithBroadcastOnly(), decoder.WithNoComponentExpansion())
	for err == nil && d.Next() {
		_, err = d.Decode()
	}
	switch {
	case err != nil:
		return nil, err
	// The checksum of some bytes and their own checksum is 0.
	case checksum.Sum16() != 0:
		return nil, errors.New("its checksum is wrong")
	case len(file.workouts) > maxWorkouts:
		return nil, errTooManyWorkouts
	case file.workouts == nil && file.kind == typedef.FileActivity && !file.hasSession:
		return nil, &problem.Problem{Cause: "the activity has no summary, as when a watch stops before it is saved", Hint: "upload it to the watch's site, and export it from there"}
	case file.workouts == nil:
		return nil, noWorkout(cmp.Or(fitKinds[file.kind], "a wellness, settings or other FIT file"))
	}
	// A session may sum up the others.
	if legs := slices.DeleteFunc(slices.Clone(file.workouts), func(w workout) bool { return w.sport == "multisport" }); len(legs) > 0 {
		return legs, nil
	}
	return file.workouts, nil
}

var fitKinds = map[typedef.File]string{
	typedef.FileCourse: "a course", typedef.FileSegment: "a course", typedef.FileWorkout: "a training plan",
	typedef.FileActivity: "a transition between sports",
}

// fitFile gathers the workouts from the decoder's messages.
type fitFile struct {
	kind       typedef.File
	hasSession bool
	workouts   []workout
}

func (f *fitFile) OnMesg(m proto.Message) {
	switch {
	case m.Num == typedef.MesgNumFileId:
		f.kind = mesgdef.NewFileId(&m).Type
	case m.Num == typedef.MesgNumSession && f.kind == typedef.FileActivity && len(f.workouts) <= maxWorkouts:
		f.hasSession = true
		if s := mesgdef.NewSession(&m); s.Sport != typedef.SportTransition {
			f.workouts = append(f.workouts, fitWorkout(s))
		}
	}
}

// fitClockSet is the format's first real time. Earlier ones count from when the device was switched on.
var fitClockSet = time.Date(1998, 7, 3, 21, 24, 16, 0, time.UTC)

func fitWorkout(s *mesgdef.Session) workout {
	// A field that is absent is NaN.
	firstMeasured := func(values ...float64) float64 {
		for _, value := range values {
			if value > 0 {
				return value
			}
		}
		return 0
	}
	elapsed := firstMeasured(s.TotalElapsedTimeScaled())
	w := workout{
		start:   cmp.Or(s.StartTime, s.Timestamp.Add(-time.Duration(elapsed)*time.Second)).UTC(),
		sport:   strings.ReplaceAll(fitSport(s.Sport, s.SubSport), "_", " "),
		metres:  firstMeasured(s.TotalDistanceScaled()),
		seconds: firstMeasured(s.TotalMovingTimeScaled(), s.TotalTimerTimeScaled(), elapsed),
	}
	if w.start.Before(fitClockSet) {
		w.start = time.Time{}
	}
	return w
}

// fitSport names a sport as the format's profile does. The kind within the sport
// counts for runs that stay apart, and where the sport alone says little.
func fitSport(sport typedef.Sport, kind typedef.SubSport) string {
	isVague := sport == typedef.SportGeneric || sport == typedef.SportTraining || sport == typedef.SportFitnessEquipment
	switch {
	case sport == typedef.SportInvalid:
		return ""
	case sport == typedef.SportRunning && (kind == typedef.SubSportTrail || kind == typedef.SubSportTrack || kind == typedef.SubSportTreadmill):
		return kind.String() + " running"
	case isVague && kind != typedef.SubSportGeneric && slices.Contains(typedef.ListSubSport(), kind):
		return kind.String()
	case sport == typedef.SportGeneric || !slices.Contains(typedef.ListSport(), sport):
		return "other"
	}
	return sport.String()
}
