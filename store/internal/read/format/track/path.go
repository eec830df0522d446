package track

import (
	"cmp"
	"math"
	"time"
)

// This file works out a workout's distance and duration from its points: "How a track is measured" in
// docs/watches.md.

const (
	// maxSpeed is 200 km/h, in metres a second. No workout is faster, so a faster step comes from a bad fix.
	maxSpeed = 200 / 3.6
	// A step is a gap if it lasts over shortestGap seconds, and over gapInSteps times the median step. The first leaves
	// a wait at a crossing in the workout, and the second allows for a device that records seldom.
	shortestGap = 60
	gapInSteps  = 10
	// A gap that was covered at between these parts of the median speed is a tunnel or the like, and no pause.
	slowestTunnel, fastestTunnel = 0.5, 1.5
	// mostLongSteps bounds the memory for the steps that may be gaps. That many would last for over two months. Any
	// more count as ordinary steps.
	mostLongSteps = 100_000
	// longestDisorder is how far a point's time may be behind the one before. Any further, and the clock was set back.
	longestDisorder = time.Minute
)

// point is one sample of a track. It may lack any part.
type point struct {
	time        time.Time
	position    position
	hasPosition bool
	// reading is the device's own count of metres from the start.
	reading    float64
	hasReading bool
}

// step is the way from one time in a track to the next.
type step struct{ metres, seconds float64 }

func (s step) speed() float64 { return s.metres / s.seconds }

// path adds up the points of one workout. Its zero value has none.
type path struct {
	// start is the first time, and hasDuration is set once a later one has followed.
	start       time.Time
	hasDuration bool
	// reading is the highest that any point has had.
	reading float64

	// sure is the sum of the steps that are too short to be gaps, and long holds the others.
	sure step
	long []step
	// These are of every step's duration, and of every believable step's speed.
	seconds, speeds median

	segment segment
}

// segment is the state of the stretch that is being read. Between two of them, the watch was paused.
type segment struct {
	odometer odometer
	// clock is the latest time, and lastFix that of the latest point that had a place.
	clock, lastFix time.Time
	// pending is the metres covered since the clock last moved on.
	pending float64
	// hasClockStood is set if a point since then had a time, but no later one.
	hasClockStood bool
	// lastSeconds is how long the latest step took.
	lastSeconds float64
}

func (p *path) add(at point) {
	s := &p.segment
	metres, isFix := p.moveTo(at)
	s.pending += metres
	switch {
	case at.time.IsZero():
		return
	case s.clock.IsZero():
		p.sure.metres += s.pending
		s.restartClock(at.time)
	case s.clock.Sub(at.time) > longestDisorder:
		s.restartClock(at.time)
	case at.time.After(s.clock):
		p.endStep(at.time)
	default:
		s.hasClockStood = true
	}
	if isFix {
		s.lastFix = s.clock
	}
	p.start = cmp.Or(p.start, at.time)
	p.hasDuration = p.hasDuration || at.time.After(p.start)
}

// moveTo returns the metres from the point before, and whether this one says where it is.
func (p *path) moveTo(at point) (metres float64, isFix bool) {
	if at.hasReading {
		metres = max(at.reading-p.reading, 0)
		p.reading += metres
		return metres, true
	}
	if at.hasPosition && p.reading == 0 {
		return p.segment.odometer.moveTo(at.position)
	}
	return 0, false
}

// setClock starts the next step at a time.
func (s *segment) setClock(now time.Time) {
	s.clock = now
	s.pending = 0
	s.hasClockStood = false
}

// restartClock is setClock for a time that does not follow from the one before.
func (s *segment) restartClock(now time.Time) {
	s.setClock(now)
	s.lastFix = now
}

func (p *path) endStep(now time.Time) {
	s := &p.segment
	next := step{metres: s.pending, seconds: now.Sub(s.clock).Seconds()}
	// The speed is judged since the last fix, because the points after that may have had a time and no place.
	if next.metres > maxSpeed*now.Sub(s.lastFix).Seconds() {
		next.metres = 0
	} else {
		p.speeds.add(next.speed())
	}
	p.seconds.add(next.seconds)
	if next.seconds > shortestGap && len(p.long) < mostLongSteps {
		p.long = append(p.long, next)
	} else {
		p.sure.metres += next.metres
		p.sure.seconds += next.seconds
	}
	s.setClock(now)
	s.lastSeconds = next.seconds
}

// endSegment has the next point start anew. The metres covered after the last time are added. They are dropped as a bad
// fix if the clock stood still meanwhile, and they are too many for one step.
func (p *path) endSegment() {
	s := p.segment
	isBadFix := s.hasClockStood && s.pending > maxSpeed*math.Max(s.lastSeconds, 1)
	if !isBadFix {
		p.sure.metres += s.pending
	}
	p.segment = segment{}
}

// total ends the path, and returns its distance and duration without the pauses.
func (p *path) total() step {
	p.endSegment()
	sum := p.sure
	if len(p.long) == 0 {
		return sum
	}
	longestStep := gapInSteps * p.seconds.value()
	usualSpeed := p.speeds.value()
	for _, long := range p.long {
		speed := long.speed()
		isTunnel := speed > 0 && speed >= slowestTunnel*usualSpeed && speed <= fastestTunnel*usualSpeed
		if long.seconds <= longestStep || isTunnel {
			sum.metres += long.metres
			sum.seconds += long.seconds
		}
	}
	return sum
}

// fillIn gives a workout what it lacks of its start, distance and duration. The device's own count of metres comes
// before the positions.
func (p *path) fillIn(w *Workout) {
	total := p.total()
	w.start = cmp.Or(w.start, p.start)
	w.seconds = cmp.Or(w.seconds, total.seconds)
	w.metres = cmp.Or(w.metres, p.reading)
	if w.metres == 0 && total.metres > 0 {
		w.metres = total.metres
		w.isMeasured = false
	}
}
