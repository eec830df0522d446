package reload

import (
	"cmp"

	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/workout"
)

// pairWorkouts pairs the given rows with some of the stored ones, where package workout says that two are one.
func (d *decision) pairWorkouts(p *match.Pairing, stored match.List) {
	// An undated workout has only its id.
	p.Among(stored.On(0).Where(hasReference), match.Who|match.Reference)
	d.pairBy(p, stored, workout.Pair.HaveOneID)
	d.pairBy(p, stored, workout.Pair.Overlap)
	// The other two tests are for starts that cannot be compared. A shared row may have one claim whose start can be,
	// and has failed above. Its other claims are then left out, or the run home would pass for the run out.
	stored = stored.Where(d.bestClaims(stored))
	d.pairBy(p, stored, workout.Pair.DifferByZone)
	d.pairBy(p, stored, workout.Pair.AgreeWithoutStart)
}

// pairBy pairs the workouts that pass a test, the nearest first.
func (d *decision) pairBy(p *match.Pairing, stored match.List, areOne func(workout.Pair) bool) {
	p.Nearest(stored, func(given, stored *match.Row, daysLater int) (float64, bool) {
		other := d.versionOf[stored.StatedBy]
		pair := workout.Pair{
			A: d.recordOf(given, d.File), B: d.recordOf(stored, other),
			OneService: areOfOneService(d.File, other), TwoClocks: d.File.Clock != other.Clock,
		}
		pair.B.Day = int64(daysLater)
		return pair.Gap(), !pair.HaveTwoIDs() && areOne(pair)
	})
}

// bestClaims returns a test that passes, of a shared row's claims, only those whose start is best to compare with: by
// the file's own clock, or else by another. A row that is not shared passes.
func (d *decision) bestClaims(stored match.List) func(*match.Row) bool {
	const noStart, byOtherClock, bySameClock = 0, 1, 2
	rank := func(r *match.Row) int {
		switch {
		case isUntimed(r):
			return noStart
		case d.versionOf[r.StatedBy].Clock != d.File.Clock:
			return byOtherClock
		}
		return bySameClock
	}
	best := map[rowID]int{}
	for r := range stored.Where(isShared).All() {
		best[idOf(r)] = max(best[idOf(r)], rank(r))
	}
	return func(r *match.Row) bool { return !isShared(r) || rank(r) == best[idOf(r)] }
}

func (d *decision) recordOf(r *match.Row, file *Version) workout.Record {
	return workout.Record{
		Second: int64(r.Second), HasStart: !isUntimed(r), Seconds: int64(r.Duration),
		Metres: float64(r.Quantity()), Step: file.DistanceStep, IsTrack: file.IsTrack,
		ID: r.Reference, Sport: cmp.Or(d.sports[r.What], r.What),
	}
}

// areOfOneService reports whether two files have the same headers or path, and nothing else tells them apart.
func areOfOneService(a, b *Version) bool {
	return (a.Headers == b.Headers || a.HasPathOf(b)) && !a.IsToldApartFrom(b)
}
