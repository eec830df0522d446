// Package workout says when records of one runner from different files are one workout: a runner does one thing at a
// time. It takes two Records, and gives a verdict by each of four tests. From the surest to the least sure, they
// are HaveOneID, Overlap, DifferByZone and AgreeWithoutStart. Start with Pair.
package workout

import "math"

const (
	// startSlack is how many seconds apart two services may put the start of one workout.
	startSlack = 60
	// A watch and a service measure one route to within closeShare of its length.
	// They differ by up to roughShare if one has lost the signal, or smoothed the route.
	closeShare = 0.02
	roughShare = 0.1
	// Every time zone is a whole number of zoneStep from UTC, and none more than mostZoneOffset. Both are in seconds.
	zoneStep       = 15 * 60
	mostZoneOffset = 14 * 3600
	// fixSlack is how many seconds after a watch's start its track may have the first fix.
	fixSlack = 3

	secondsPerDay = 24 * 3600
)

// Record is what one file says of a workout. What it does not say is 0.
type Record struct {
	// Day numbers the day, from any origin that both records of a Pair share. Second is the start within it, if
	// HasStart is set.
	Day, Second int64
	HasStart    bool
	// Seconds is its duration, and Metres its distance.
	Seconds int64
	Metres  float64
	IsTrack bool
	// Step is the most metres that a distance's last digit stands for in the file.
	Step float64
	// ID and Sport are digests. All types of one sport have the same.
	ID    uint64
	Sport uint32
}

// Pair is two records of one runner, and what is known of their files.
type Pair struct {
	A, B Record
	// OneService is set if one service gave both their ids.
	OneService bool
	// TwoClocks is set if one start may have been given in UTC, and the other by a local clock.
	TwoClocks bool
}

// Gap ranks the pairs that pass a test: by the metres between their distances, and then by the time between them.
func (p Pair) Gap() float64 {
	return math.Abs(p.A.Metres-p.B.Metres) + float64(abs(p.later()))/(2*secondsPerDay)
}

// HaveOneID reports whether they have the same activity id.
func (p Pair) HaveOneID() bool { return p.A.ID != 0 && p.A.ID == p.B.ID }

// HaveTwoIDs reports whether one service has given them different ids. They are then two, whatever the tests say.
func (p Pair) HaveTwoIDs() bool {
	return p.OneService && p.A.ID != 0 && p.B.ID != 0 && p.A.ID != p.B.ID
}

// Overlap reports whether they took the same time, for the most part.
func (p Pair) Overlap() bool {
	if !p.haveStarts() {
		return false
	}
	startTogether := abs(p.later()) <= startSlack
	if p.A.Seconds <= 0 || p.B.Seconds <= 0 {
		return startTogether
	}
	together := min(p.A.Seconds, p.later()+p.B.Seconds) - max(0, p.later())
	if 2*together > max(p.A.Seconds, p.B.Seconds) {
		return true
	}
	// One service may count the pauses, and the other not. A false start has another distance too.
	return startTogether && p.distancesAgree(roughShare, 0)
}

// DifferByZone reports whether they are one workout by two clocks: UTC, and that of the place where it was.
func (p Pair) DifferByZone() bool {
	if !p.haveStarts() || !p.TwoClocks {
		return false
	}
	isWhole := areAZoneApart(p.later(), startSlack) && p.distancesAgree(closeShare, 0)
	return isWhole || p.isCroppedByZone()
}

// isCroppedByZone reports whether a table's record is most of a track, and they start or end together by two clocks.
// Their distances cannot bear that out, so the times must agree to a few seconds.
func (p Pair) isCroppedByZone() bool {
	track, cropped := p.A, p.B
	if cropped.IsTrack {
		track, cropped = cropped, track
	}
	if !track.IsTrack || cropped.IsTrack {
		return false
	}
	isMostOfTrack := cropped.Metres < track.Metres && 2*cropped.Metres > track.Metres
	hasSeconds := cropped.Second%60 != 0
	if !isMostOfTrack || !hasSeconds || track.Sport != cropped.Sport {
		return false
	}
	haveEnds := p.A.Seconds > 0 && p.B.Seconds > 0
	endsLater := p.later() + p.B.Seconds - p.A.Seconds
	return areAZoneApart(p.later(), fixSlack) || (haveEnds && areAZoneApart(endsLater, fixSlack))
}

// areAZoneApart reports whether so many seconds are the offset of some time zone, give or take some.
func areAZoneApart(seconds, slack int64) bool {
	apart := abs(seconds)
	offStep := min(apart%zoneStep, zoneStep-apart%zoneStep)
	return offStep <= slack && apart <= mostZoneOffset+slack
}

// AgreeWithoutStart is for a record that has only a day, as on a club's sheet.
func (p Pair) AgreeWithoutStart() bool {
	if p.haveStarts() || p.A.Day != p.B.Day || p.A.Sport != p.B.Sport {
		return false
	}
	return p.distancesAgree(closeShare, max(p.A.lastDigit(), p.B.lastDigit())/2)
}

func (p Pair) haveStarts() bool { return p.A.HasStart && p.B.HasStart }

// later returns the seconds from A's start to B's.
func (p Pair) later() int64 { return (p.B.Day-p.A.Day)*secondsPerDay + p.B.Second - p.A.Second }

// distancesAgree reports whether both are known, and differ by at most a share of the longer or by some metres.
func (p Pair) distancesAgree(share, metres float64) bool {
	a, b := p.A.Metres, p.B.Metres
	return a > 0 && b > 0 && math.Abs(a-b) <= max(share*max(a, b), metres)
}

// lastDigit returns the metres that the last digit of the distance stood for, or 0. A file may drop the zeros at the
// end of a number, so this is the largest of Step, Step/10 and so on that the distance is a multiple of.
func (r Record) lastDigit() float64 {
	for step := r.Step; step > 1; step /= 10 {
		// Distances are stored to the metre.
		if math.Abs(math.Remainder(r.Metres, step)) <= 0.5 {
			return step
		}
	}
	return 0
}

func abs(n int64) int64 { return max(n, -n) }
