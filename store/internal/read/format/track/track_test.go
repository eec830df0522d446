package track_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/muktihari/fit/profile/typedef"
	"golang.org/x/text/encoding/charmap"

	"github.com/tally/tally/store/internal/read/format/formattest"
	"github.com/tally/tally/store/internal/read/input"
)

// Short names keep the tables of cases readable.
var (
	gpx, segment, point = formattest.GPX, formattest.Segment, formattest.Point
	tcx, lap            = formattest.TCX, formattest.Lap
)

type session = formattest.Session

func activity(sessions ...session) string { return formattest.FIT(typedef.FileActivity, sessions...) }

// workouts returns the records of a track without their common day, or its fault.
func workouts(t *testing.T, content string) string {
	t.Helper()
	all, fault := formattest.Records(t, content, input.Options{})
	if fault != nil {
		return fault.Cause
	}
	var rows []string
	for _, r := range all[1:] {
		rows = append(rows, strings.TrimPrefix(strings.Join(formattest.Cells(r), "|"), "2026-03-01T"))
	}
	return strings.Join(rows, "; ")
}

type trackCase struct{ name, file, want string }

func expectWorkouts(t *testing.T, cases []trackCase) {
	t.Helper()
	for _, c := range cases {
		if got := workouts(t, c.file); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestEncodingFlagBeatsTheDeclaration(t *testing.T) {
	file := gpx("<type>\xc1\xe5\xe3</type>" + segment(point(50, 0), point(50.01, 6)))
	for _, name := range []string{"ISO-8859-1", "unknown"} {
		declaring := strings.Replace(file, "?>", ` encoding="`+name+`"?>`, 1)
		if got := formattest.Columns(t, declaring, input.Options{Encoding: charmap.Windows1251}, "type"); got != "Бег" {
			t.Errorf("declared as %s: got %q", name, got)
		}
	}
}

func TestWorkoutsOfGPX(t *testing.T) {
	const (
		running = "<type>running</type>"
		zeros   = `<trkpt lat="0" lon="0"/>`
		noSport = "09:00:00Z|1112 m|360"
		run     = noSport + "|running"
	)
	sample := formattest.SampleGPX
	twoPoints := segment(point(50, 0), point(50.01, 6))
	plan := segment(`<trkpt lat="1" lon="1"/><trkpt lat="2" lon="1"/>`)
	afterPause := segment(point(51, 30), point(51.02, 40))
	onEquator := func(longitude string, minute int) string {
		return strings.Replace(point(0, minute), `"8"`, `"`+longitude+`"`, 1)
	}
	inLatin1 := func(file string) string { return strings.Replace(file, "?>", ` encoding="ISO-8859-1"?>`, 1) }
	expectWorkouts(t, []trackCase{
		{"plain", sample, run},
		{"gzipped", formattest.Gzipped(sample), run},
		{"a pause", gpx("<type>trail_running</type>" + twoPoints + afterPause), "09:00:00Z|3336 m|960|trail running"},
		{"a sport in the name", gpx("<name>Morning Run</name><type>9</type>" + twoPoints), noSport + "|Run"},
		{"no sport", gpx("<name>Out</name><link><type>text/html</type></link>" + twoPoints), noSport},
		{"a plan beside a track", gpx(plan, running+twoPoints), run},
		{"no fix", gpx(running + segment(zeros, point(50, 0), zeros, point(50.01, 6))), run},
		{"within 100 km of zero", gpx(segment(onEquator("0", 0), onEquator("0.899", 40))), "09:00:00Z|99964 m|2400"},
		{"over 100 km from zero", gpx(segment(onEquator("0", 0), onEquator("0.9", 40))), "09:00:00Z||2400"},
		{"indoors", regexp.MustCompile(` lat="[^>]*`).ReplaceAllString(sample, ""), "09:00:00Z||360|running"},
		{"an offset", strings.ReplaceAll(sample, "Z<", "+02:00<"), "09:00:00+02:00|1112 m|360|running"},
		{"no zone", strings.ReplaceAll(sample, "Z<", "<"), run},
		{"in 1990", strings.ReplaceAll(sample, "2026", "1990"), "1990-03-01T" + run},
		{"a careless title", gpx("<name>Caf\xe9 & back</name>" + running + twoPoints), run},
		{"Latin-1", inLatin1(gpx("<type>V\xe9lo</type>" + twoPoints)), noSport + "|Vélo"},
		{"over the date line", gpx(segment(onEquator("179.995", 0), onEquator("-179.995", 6))), noSport},
	})
}

func TestWorkoutsOfTCX(t *testing.T) {
	const ten = "2026-03-01T10:00:00Z"
	running := func(inside string) string { return `<Activity Sport="Running">` + inside + "</Activity>" }
	duathlon := `<MultiSportSession><FirstSport>` + running(lap(ten, 60, 200)) + `</FirstSport>` +
		`<NextSport><Transition><TotalTimeSeconds>9</TotalTimeSeconds></Transition>` +
		`<Activity Sport="Biking">` + lap("2026-03-01T10:02:00Z", 70, 500) + `</Activity>` +
		`</NextSport></MultiSportSession>`
	onlyPoints := running("<Id>" + ten + "</Id>" + lap("", 60, 0))
	expectWorkouts(t, []trackCase{
		{"plain", formattest.SampleTCX, "10:00:00Z|750 m|121|Biking"},
		{"a distance only in points", tcx(onlyPoints), "10:00:00Z|77 m|60|Running"},
		{"a duathlon", tcx(duathlon), "10:00:00Z|200 m|60|Running; 10:02:00Z|500 m|70|Biking"},
		{"the largest number", tcx(running(lap(ten, 60, 1e12))), "10:00:00Z|1000000000000 m|60|Running"},
	})
}

func TestWorkoutsOfFIT(t *testing.T) {
	const absent = formattest.Absent
	const run = "09:00:00Z|1200 m|361|running"
	nine := formattest.FITNine
	strength := activity(session{
		Start: nine + 3600, Elapsed: 9000, Distance: absent,
		Sport: typedef.SportTraining, SubSport: typedef.SubSportStrengthTraining,
	})
	duathlon := activity(
		session{
			Start: nine, Elapsed: 9000, Timer: 8000, Moving: 7000, Distance: 100,
			Sport: typedef.SportRunning, SubSport: typedef.SubSportTrail,
		},
		session{
			Start: nine + 9, Elapsed: 1000, Timer: 1000, Moving: 1000, Distance: 100,
			Sport: typedef.SportTransition,
		},
		session{
			Start: nine + 10, Elapsed: 9000, Timer: 8000, Moving: absent, Distance: 300,
			Sport: typedef.SportCycling,
		},
		session{Start: nine, Elapsed: 19000, Distance: 500, Sport: typedef.SportMultisport},
	)
	noSportAt := func(start uint32) string {
		return activity(session{
			Start: start, Elapsed: 9000, Distance: 100,
			Sport: typedef.SportInvalid, SubSport: typedef.SubSportInvalid,
		})
	}
	const firstRealTime = 0x10000000
	expectWorkouts(t, []trackCase{
		{"plain", formattest.SampleFIT, run},
		{"chained", formattest.Gzipped(formattest.SampleFIT + strength), run + "; 10:00:00Z||9|strength training"},
		{"several sports", duathlon, "09:00:00Z|1 m|7|trail running; 09:00:10Z|3 m|8|cycling"},
		{"no sport and no clock", noSportAt(firstRealTime - 1), "|1 m|9"},
		{"the first real time", noSportAt(firstRealTime), "1998-07-03T21:24:16Z|1 m|9"},
	})
}

func TestFilesThatHoldNoWorkout(t *testing.T) {
	const route = `<gpx><rte><rtept lat="1" lon="1"><time>2026-03-01T09:00:00Z</time></rtept></rte></gpx>`
	offTheGlobe := strings.Replace(formattest.SampleGPX, "50.01", "95.01", 1)
	run := session{Start: formattest.FITNine, Elapsed: 9000, Distance: 100, Sport: typedef.SportRunning}
	for _, c := range []struct{ file, want string }{
		{route, "a planned route"},
		{strings.ReplaceAll(formattest.SampleGPX, "2026", "1970"), "a planned route"},
		{strings.ReplaceAll(formattest.SampleGPX, "2026", "1989"), "a planned route"},
		{tcx("<Courses><Course>" + lap("", 60, 500) + "</Course></Courses>"), "a course"},
		{formattest.FIT(typedef.FileCourse, run), "a course"},
		{tcx(`<Activity Sport="Biking"><Lap/></Activity>`), "an empty activity"},
		{formattest.FIT(typedef.FileMonitoringB), "a wellness"},
		{activity(), "no summary"},
		{offTheGlobe, "damaged or cut short: a point is not on the globe"},
		{strings.Replace(formattest.SampleTCX, "500<", "5oo<", 1), "damaged"},
		{strings.Replace(formattest.SampleTCX, "500<", "1000000000001<", 1), "damaged"},
	} {
		// No message may give a position away.
		if got := workouts(t, c.file); !strings.Contains(got, c.want) || strings.Contains(got, "95.01") {
			t.Errorf("%q: got %q, want %q", c.file, got, c.want)
		}
	}
}

func TestTrackCutAnywhereIsRefused(t *testing.T) {
	// Each file has the size from which its format can be told.
	for whole, known := range map[string]int{
		formattest.SampleGPX: 26,
		formattest.SampleTCX: 47,
		formattest.SampleFIT: 12,
	} {
		for size := known; size < len(whole); size++ {
			if got := workouts(t, whole[:size]); !strings.Contains(got, "cut short") {
				t.Errorf("%q gave %q", whole[:size], got)
			}
		}
	}
}

func TestFITWithAnyBitFlippedIsRefused(t *testing.T) {
	for bit := range 8 * len(formattest.SampleFIT) {
		content := []byte(formattest.SampleFIT)
		content[bit/8] ^= 1 << (bit % 8)
		if all, fault := formattest.Records(t, string(content), input.Options{Format: input.FIT}); fault == nil {
			t.Errorf("with bit %d flipped it gave %q", bit, formattest.Cells(all[1]))
		}
	}
}

// FuzzTrack checks that a track gives a fault or well-formed workouts. A FIT file is given its right checksum first.
func FuzzTrack(f *testing.F) {
	f.Add(formattest.SampleGPX)
	f.Add(formattest.SampleTCX)
	f.Add(formattest.SampleFIT[:len(formattest.SampleFIT)-2])
	wellFormed := regexp.MustCompile(`^(\d{4}-[-+:\dTZ]+)?\|(\d+ m)?\|\d*$`)
	f.Fuzz(func(t *testing.T, file string) {
		// An archive is read as one, whatever format is given.
		if strings.HasPrefix(file, "PK") {
			return
		}
		files := map[input.Format]string{input.GPX: file, input.TCX: file, input.FIT: formattest.WithFITChecksum(file)}
		for format, file := range files {
			all, _ := formattest.Records(t, file, input.Options{Format: format})
			for _, r := range formattest.BelowHeader(all) {
				if got := strings.Join(formattest.Cells(r)[:3], "|"); !wellFormed.MatchString(got) {
					t.Errorf("%s gave %s", format, got)
				}
			}
		}
	})
}
