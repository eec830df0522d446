package track_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const metresInDegree = 111_194.93

var nineOClock = time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)

// northward returns a GPX track from nine o'clock. It takes stretches such as 100x30/10, for so many steps of so many
// metres and seconds. A ? after one leaves its points without a position.
func northward(stretches string) string {
	var points strings.Builder
	latitude, now := 50.0, nineOClock
	write := func(hasPosition bool) {
		points.WriteString("<trkpt")
		if hasPosition {
			fmt.Fprintf(&points, ` lat="%.9f" lon="8"`, latitude)
		}
		fmt.Fprintf(&points, "><time>%s</time></trkpt>", now.Format(time.RFC3339))
	}
	write(true)
	for stretch := range strings.FieldsSeq(stretches) {
		var count, metres, seconds int
		_, _ = fmt.Sscanf(stretch, "%dx%d/%d", &count, &metres, &seconds)
		for range count {
			latitude += float64(metres) / metresInDegree
			now = now.Add(time.Duration(seconds) * time.Second)
			write(!strings.HasSuffix(stretch, "?"))
		}
	}
	return gpx(segment(points.String()))
}

func TestBadFixesAndPauses(t *testing.T) {
	for _, c := range []struct{ name, stretches, want string }{
		{"a stale first fix", "1x33000/1 10x30/10", "300 m|101"},
		{"a spike", "5x30/10 1x9000/5 1x-9000/5 5x30/10", "300 m|110"},
		{"just under 200 km/h", "10x30/10 1x555/10", "855 m|110"},
		{"just over", "10x30/10 1x556/10", "300 m|110"},
		{"several points in a second", "1x2/0 1x2/1 1x2/0 1x2/1 1x2/0", "10 m|2"},
		{"a bad fix in the last second", "10x3/1 1x9000/0", "30 m|10"},
		{"a fix that was lost for a while", "10x3/1 100x3/1? 10x3/1", "360 m|120"},
		{"a clock that jumps for one point", "5x30/10 1x0/9000000 1x0/-9000000 5x30/10", "300 m|100"},
		{"a point a minute out of order", "10x30/10 1x0/-60 1x30/70", "330 m|110"},
		{"a clock that is set back further", "10x30/10 1x0/-61 1x30/10", "330 m|110"},

		{"a minute's wait", "10x3/1 1x5/60", "35 m|70"},
		{"a longer one", "10x3/1 1x5/61", "30 m|10"},
		{"ten median steps", "10x30/10 1x5/100", "305 m|200"},
		{"more than ten", "10x30/10 1x5/101", "300 m|100"},
		{"under half the speed", "10x30/10 1x299/200", "300 m|100"},
		{"over half", "10x30/10 1x301/200", "601 m|300"},
		{"under one and a half times", "10x30/10 1x899/200", "1199 m|300"},
		{"over that", "10x30/10 1x901/200", "300 m|100"},
		{"a pause on a treadmill", "10x0/10 1x0/900", "|100"},
		{"more steps than the median keeps", "33000x1/1 34000x10/10 1x5/100 1x5/101", "373005 m|373100"},
	} {
		if got := workouts(t, northward(c.stretches)); got != "09:00:00Z|"+c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestTCXTakesWhatItsLapsLackFromItsPoints(t *testing.T) {
	at := func(minute int, more string) string {
		return fmt.Sprintf("<Trackpoint><Time>2026-03-01T09:%02d:00Z</Time>%s</Trackpoint>", minute, more)
	}
	place := func(latitude string) string {
		return "<Position><LatitudeDegrees>" + latitude + "</LatitudeDegrees>" +
			"<LongitudeDegrees>8</LongitudeDegrees></Position>"
	}
	run := func(totals string, points ...string) string {
		track := "<Track>" + strings.Join(points, "") + "</Track>"
		return tcx(`<Activity Sport="Running"><Lap>` + totals + track + "</Lap></Activity>")
	}
	const counted = "<DistanceMeters>1200</DistanceMeters>"
	first, last := at(0, place("50")), at(6, place("50.01"))
	expectWorkouts(t, []trackCase{
		{"positions", run("", first, at(3, place("999")), last), "09:00:00Z|1112 m|360|Running"},
		{"the device's count", run("", first, at(6, place("50.01")+counted)), "09:00:00Z|1200 m|360|Running"},
		{"only the time", run(counted, first, last), "09:00:00Z|1200 m|360|Running"},
		{"only the distance", run("<TotalTimeSeconds>9</TotalTimeSeconds>", first, last), "09:00:00Z|1112 m|9|Running"},
	})
}
