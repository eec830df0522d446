package track

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/muktihari/fit/kit/datetime"
	"github.com/muktihari/fit/profile/basetype"
	"github.com/muktihari/fit/profile/mesgdef"
	"github.com/muktihari/fit/profile/typedef"
	"github.com/muktihari/fit/profile/untyped/fieldnum"
	"github.com/muktihari/fit/proto"
)

// This file gives the sessions of a FIT file the totals that they lack.

// fitSummary is what a session or a lap says of itself.
type fitSummary struct {
	Workout
	kind fitKind
	end  time.Time
}

func sessionSummary(message *proto.Message) fitSummary {
	session := mesgdef.NewSession(message)
	s := newSummary(fitKind{session.Sport, session.SubSport}, session.StartTime, session.Timestamp, session)
	s.isMeasured = true
	return s
}

func lapSummary(message *proto.Message) fitSummary {
	lap := mesgdef.NewLap(message)
	return newSummary(fitKind{lap.Sport, lap.SubSport}, lap.StartTime, lap.Timestamp, lap)
}

// fitTotals are the metres and seconds of a session or a lap. The library gives NaN for one that is absent.
type fitTotals interface {
	TotalDistanceScaled() float64
	TotalMovingTimeScaled() float64
	TotalTimerTimeScaled() float64
	TotalElapsedTimeScaled() float64
}

func newSummary(kind fitKind, start, end time.Time, totals fitTotals) fitSummary {
	s := fitSummary{kind: kind, end: end}
	elapsed := firstPositive(totals.TotalElapsedTimeScaled())
	s.start = cmp.Or(start, end.Add(-time.Duration(elapsed)*time.Second)).UTC()
	s.metres = firstPositive(totals.TotalDistanceScaled())
	s.seconds = firstPositive(totals.TotalMovingTimeScaled(), totals.TotalTimerTimeScaled(), elapsed)
	return s
}

// timeline finds the session that a lap or a point belongs to. It holds the sessions in the order of their starts.
type timeline []*fitSummary

func newTimeline(sessions []fitSummary) timeline {
	var t timeline
	for i := range sessions {
		t = append(t, &sessions[i])
	}
	slices.SortStableFunc(t, func(a, b *fitSummary) int { return a.start.Compare(b.start) })
	return t
}

// at returns the last session that had started at a time, or else the first.
func (t timeline) at(moment time.Time) *fitSummary {
	started := sort.Search(len(t), func(i int) bool { return t[i].start.After(moment) })
	return t[max(started-1, 0)]
}

// fillFromLaps gives each session the sums of its laps, where it has none of its own.
func (t timeline) fillFromLaps(laps []fitSummary) {
	sums := map[*fitSummary]step{}
	for _, lap := range laps {
		session := t.at(lap.start)
		sum := sums[session]
		sums[session] = step{metres: sum.metres + lap.metres, seconds: sum.seconds + lap.seconds}
	}
	for session, sum := range sums {
		session.metres = cmp.Or(session.metres, sum.metres)
		session.seconds = cmp.Or(session.seconds, sum.seconds)
	}
}

// fitPoints gives sessions what they lack from their points, one session after another.
type fitPoints struct {
	timeline timeline
	session  *fitSummary
	path     path
	// earlierMetres is what the device had counted when the session started, and latestMetres what it has by now.
	earlierMetres, latestMetres float64
}

// OnMesg is called by the decoder for each message.
func (f *fitPoints) OnMesg(message proto.Message) {
	if message.Num != typedef.MesgNumRecord {
		return
	}
	at := fitPoint(&message)
	session := f.timeline.at(at.time)
	if f.session == nil || session.start.After(f.session.start) {
		f.endSession()
		f.session = session
	}
	if at.hasReading {
		// Most devices count on through all the sports of a file, and some start again with each.
		if at.reading < f.earlierMetres {
			f.earlierMetres = 0
		}
		f.latestMetres = at.reading
		at.reading -= f.earlierMetres
	}
	f.path.add(at)
}

func (f *fitPoints) endSession() {
	if f.session != nil {
		f.path.fillIn(&f.session.Workout)
	}
	f.path = path{}
	f.earlierMetres = f.latestMetres
}

// radiansInSemicircle is the unit of a position.
const radiansInSemicircle = math.Pi / (1 << 31)

func fitPoint(message *proto.Message) point {
	const centimetresInMetre = 100
	centimetres := message.FieldValueByNum(fieldnum.RecordDistance).Uint32()
	north := message.FieldValueByNum(fieldnum.RecordPositionLat).Int32()
	east := message.FieldValueByNum(fieldnum.RecordPositionLong).Int32()
	return point{
		time: datetime.ToTime(message.FieldValueByNum(fieldnum.RecordTimestamp).Uint32()),
		position: position{
			latitude:  float64(north) * radiansInSemicircle,
			longitude: float64(east) * radiansInSemicircle,
		},
		hasPosition: north != basetype.Sint32Invalid && east != basetype.Sint32Invalid,
		reading:     float64(centimetres) / centimetresInMetre,
		hasReading:  centimetres != basetype.Uint32Invalid && centimetres > 0,
	}
}
