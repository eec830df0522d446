package workout_test

import (
	"testing"

	"github.com/tally/tally/store/internal/workout"
)

// run is a workout that starts some seconds after midnight.
func run(second, seconds int64, metres float64) workout.Record {
	return workout.Record{HasStart: true, Second: second, Seconds: seconds, Metres: metres}
}

func onSheet(metres, step float64) workout.Record { return workout.Record{Metres: metres, Step: step} }

func TestEachTestOnBothSidesOfItsLimits(t *testing.T) {
	const hour = 3600
	overlap, byZone, withoutStart := workout.Pair.Overlap, workout.Pair.DifferByZone, workout.Pair.AgreeWithoutStart
	nextDay := run(hour, 0, 5000)
	nextDay.Day = 1
	ride := onSheet(5000, 0)
	ride.Sport = 1
	track := run(7, 1500, 5000)
	track.IsTrack = true
	shorterRide := run(hour+7, 0, 4200)
	shorterRide.Sport = 1
	for _, c := range []struct {
		name     string
		test     func(workout.Pair) bool
		a        workout.Record
		one, two workout.Record
	}{
		{"over half of the longer", overlap, run(0, 1000, 3000), run(499, 501, 1500), run(500, 500, 1500)},
		{"starts within a minute", overlap, run(0, 0, 3000), run(60, 900, 12), run(61, 900, 3000)},
		{"distances within a tenth", overlap, run(0, 3000, 1000), run(60, 1000, 900), run(60, 1000, 899)},
		{"a false start", overlap, run(40, 3000, 10000), run(0, 3000, 10000), run(0, 8, 12)},
		{"quarter hours", byZone, run(0, 0, 5000), run(2*hour+900+60, 0, 5000), run(2*hour+900+61, 0, 5000)},
		{"not five minutes", byZone, run(0, 0, 5000), run(hour-60, 0, 5000), run(hour+300, 0, 5000)},
		{"up to 14 hours", byZone, run(0, 0, 5000), run(14*hour, 0, 5000), run(14*hour+900, 0, 5000)},
		{"past midnight", byZone, run(23*hour, 0, 5000), nextDay, run(hour, 0, 5000)},
		{"distances within 2%", byZone, run(0, 0, 5000), run(hour, 0, 4900), run(hour, 0, 4899)},
		{"a cropped end", byZone, track, run(hour+10, 0, 4200), run(hour+11, 0, 4200)},
		{"a cropped start", byZone, track, run(hour+207, 1303, 4200), run(hour+207, 1304, 4200)},
		{"cropped to over half", byZone, track, run(hour+7, 0, 2501), run(hour+7, 0, 2500)},
		{"cropped, and not longer", byZone, track, run(hour+7, 0, 4200), run(hour+7, 0, 5800)},
		{"cropped, in one sport", byZone, track, run(hour+7, 0, 4200), shorterRide},
		{"cropped, with seconds", byZone, track, run(hour+181, 1327, 4200), run(hour+180, 1327, 4200)},
		{"2% on a sheet", withoutStart, run(hour, 0, 5000), onSheet(4900, 0), onSheet(4899, 0)},
		{"whole kilometres", withoutStart, onSheet(4000, 1000), run(hour, 0, 4500), run(hour, 0, 4501)},
		{"tenths among them", withoutStart, onSheet(1300, 1000), run(hour, 0, 1350), run(hour, 0, 1351)},
		{"whole miles", withoutStart, onSheet(4828, 1609.344), run(hour, 0, 5632), run(hour, 0, 5633)},
		{"the sport", withoutStart, run(hour, 0, 5000), onSheet(5000, 0), ride},
		{"a start on both sides", withoutStart, run(hour, 0, 5000), onSheet(5000, 0), run(9*hour, 0, 5000)},
	} {
		for _, b := range []workout.Record{c.one, c.two} {
			for _, p := range []workout.Pair{{A: c.a, B: b, TwoClocks: true}, {A: b, B: c.a, TwoClocks: true}} {
				if got := c.test(p); got != (b == c.one) {
					t.Errorf("%s: got %v for %+v", c.name, got, p)
				}
			}
		}
	}
	if (workout.Pair{A: run(0, 0, 5000), B: run(hour, 0, 5000)}).DifferByZone() {
		t.Error("two runs by one clock are two, though they are an hour apart")
	}
}

func TestOnlyOneServicesIDsTellWorkoutsApart(t *testing.T) {
	p := workout.Pair{A: workout.Record{ID: 1}, B: workout.Record{ID: 2}}
	if p.HaveTwoIDs() || p.HaveOneID() {
		t.Error("two services' ids say nothing")
	}
	p.OneService = true
	if !p.HaveTwoIDs() {
		t.Error("one service's ids differ")
	}
}
