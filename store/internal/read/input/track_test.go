package input_test

import (
	"encoding/binary"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/muktihari/fit/kit/hash/crc16"

	"github.com/tally/tally/store/internal/read/input"
)

// point is at a latitude on the meridian 8° east, some minutes after nine. A hundredth of a degree is 1,111.95 m.
func point(latitude float64, minute int) string {
	return fmt.Sprintf(`<trkpt lat="%g" lon="8"><ele>9</ele><time>2026-03-01T09:%02d:00Z</time></trkpt>`, latitude, minute)
}

func segment(points ...string) string { return "<trkseg>" + strings.Join(points, "") + "</trkseg>" }

func gpx(tracks ...string) string {
	return `<?xml version="1.0"?><gpx version="1.1"><trk>` + strings.Join(tracks, "</trk><trk>") + "</trk></gpx>"
}

func lap(start string, seconds, metres float64) string {
	return fmt.Sprintf(`<Lap StartTime="%s"><TotalTimeSeconds>%g</TotalTimeSeconds><DistanceMeters>%g</DistanceMeters>`+
		`<Track><Trackpoint><DistanceMeters>77</DistanceMeters></Trackpoint></Track></Lap>`, start, seconds, metres)
}

func tcx(body string) string {
	return `  <?xml version="1.0"?><TrainingCenterDatabase>` + body + "</TrainingCenterDatabase>"
}

// session has the numbers of the FIT profile. Times are in milliseconds and distances in centimetres.
type session struct {
	Start, Elapsed, Timer, Moving, Distance uint32
	Sport, SubSport                         uint8
}

const (
	absent          = 0xffffffff
	fitActivity     = 4
	fitCourse       = 6
	fitMonitoring   = 32
	fitRunning      = 1
	fitCycling      = 2
	fitTransition   = 3
	fitTraining     = 10
	fitMultisport   = 18
	fitTrail        = 3
	fitStrengthWork = 20
)

var fitNine = uint32(time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC).Sub(time.Date(1989, 12, 31, 0, 0, 0, 0, time.UTC)).Seconds())

// fit writes a file with the older header, which has no checksum of its own.
func fit(kind byte, sessions ...session) string {
	const enum, uint32Type = 0, 0x86
	data := []byte{0x40, 0, 0, 0, 0, 1, 0, 1, enum, 0, kind}
	data = append(data, 0x41, 0, 0, 18, 0, 7, 2, 4, uint32Type, 7, 4, uint32Type, 8, 4, uint32Type, 59, 4, uint32Type, 9, 4, uint32Type, 5, 1, enum, 6, 1, enum)
	for _, s := range sessions {
		data, _ = binary.Append(append(data, 1), binary.LittleEndian, s)
	}
	file := append(append(binary.LittleEndian.AppendUint32([]byte{12, 0x10, 100, 0}, uint32(len(data))), ".FIT"...), data...)
	sum := crc16.New()
	_, _ = sum.Write(file)
	return string(binary.LittleEndian.AppendUint16(file, sum.Sum16()))
}

var (
	twoPoints = segment(point(50, 0), point(50.01, 6))
	someGPX   = gpx("<type>running</type>" + twoPoints)
	someTCX   = tcx(`<Activities><Activity Sport="Biking">` + lap("2026-03-01T10:00:00.500Z", 60.4, 500) + lap("2026-03-01T10:02:00Z", 60.4, 250) + "</Activity></Activities>")
	someFIT   = fit(fitActivity, session{fitNine, 400_000, 360_500, absent, 120_000, fitRunning, 0})
)

// workouts returns the records of a track without their common day, or its fault.
func workouts(t *testing.T, content string) string {
	t.Helper()
	all, fault := records(t, content, input.Options{})
	if fault != nil {
		return fault.Cause
	}
	var rows []string
	for _, r := range all[1:] {
		rows = append(rows, strings.TrimPrefix(strings.Join(cells(r), "|"), "2026-03-01T"))
	}
	return strings.Join(rows, "; ")
}

func TestWorkoutsOfTracks(t *testing.T) {
	const zeros, run = `<trkpt lat="0" lon="0"/>`, "09:00:00Z|1112 m|360|running"
	for _, c := range []struct{ name, content, want string }{
		{"GPX", someGPX, run},
		{"gzipped", gzipped(someGPX), run},
		{"a pause", gpx("<type>trail_running</type>" + twoPoints + segment(point(51, 30), point(51.02, 40))), "09:00:00Z|3336 m|960|trail running"},
		{"a sport in the name", gpx("<name>Morning Run</name><type>9</type>" + twoPoints), "09:00:00Z|1112 m|360|Run"},
		{"no sport", gpx("<name>Out</name><link><type>text/html</type></link>" + twoPoints), "09:00:00Z|1112 m|360"},
		{"a plan beside a track", gpx(segment(`<trkpt lat="1" lon="1"/><trkpt lat="2" lon="1"/>`), "<type>running</type>"+twoPoints), run},
		{"no fix", gpx("<type>running</type>" + segment(zeros, point(50, 0), zeros, point(50.01, 6))), run},
		{"indoors", regexp.MustCompile(` lat="[^>]*`).ReplaceAllString(someGPX, ""), "09:00:00Z||360|running"},
		{"an offset", strings.ReplaceAll(someGPX, "Z<", "+02:00<"), "09:00:00+02:00|1112 m|360|running"},
		{"no zone", strings.ReplaceAll(someGPX, "Z<", "<"), run},
		{"a careless title", gpx("<name>Caf\xe9 & back</name><type>running</type>" + twoPoints), run},
		{"Latin-1", strings.Replace(gpx("<type>V\xe9lo</type>"+twoPoints), "?>", ` encoding="ISO-8859-1"?>`, 1), "09:00:00Z|1112 m|360|Vélo"},
		{"over the date line", gpx(segment(strings.Replace(point(0, 0), `"8"`, `"179.995"`, 1), strings.Replace(point(0, 6), `"8"`, `"-179.995"`, 1))), "09:00:00Z|1112 m|360"},

		{"TCX", someTCX, "10:00:00Z|750 m|121|Biking"},
		{"a distance only in points", tcx(`<Activity Sport="Running"><Id>2026-03-01T10:00:00Z</Id>` + lap("", 60, 0) + "</Activity>"), "10:00:00Z|77 m|60|Running"},
		{"a duathlon", tcx(`<MultiSportSession><FirstSport><Activity Sport="Running">` + lap("2026-03-01T10:00:00Z", 60, 200) + `</Activity></FirstSport>` +
			`<NextSport><Transition><TotalTimeSeconds>9</TotalTimeSeconds></Transition><Activity Sport="Biking">` + lap("2026-03-01T10:02:00Z", 70, 500) +
			`</Activity></NextSport></MultiSportSession>`), "10:00:00Z|200 m|60|Running; 10:02:00Z|500 m|70|Biking"},

		{"FIT", someFIT, "09:00:00Z|1200 m|361|running"},
		{"chained", gzipped(someFIT + fit(fitActivity, session{fitNine + 3600, 9000, 0, 0, absent, fitTraining, fitStrengthWork})), "09:00:00Z|1200 m|361|running; 10:00:00Z||9|strength training"},
		{"several sports", fit(fitActivity,
			session{fitNine, 9000, 8000, 7000, 100, fitRunning, fitTrail}, session{fitNine + 9, 1000, 1000, 1000, 100, fitTransition, 0},
			session{fitNine + 10, 9000, 8000, absent, 300, fitCycling, 0}, session{fitNine, 19000, 0, 0, 500, fitMultisport, 0}),
			"09:00:00Z|1 m|7|trail running; 09:00:10Z|3 m|8|cycling"},
		{"no sport and no clock", fit(fitActivity, session{500, 9000, 0, 0, 100, 0xff, 0xff}), "|1 m|9"},
	} {
		if got := workouts(t, c.content); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestFilesThatHoldNoWorkout(t *testing.T) {
	for content, want := range map[string]string{
		`<gpx><rte><rtept lat="1" lon="1"><time>2026-03-01T09:00:00Z</time></rtept></rte></gpx>`: "a planned route",
		strings.ReplaceAll(someGPX, "2026", "1970"):                                              "a planned route",
		tcx("<Courses><Course>" + lap("", 60, 500) + "</Course></Courses>"):                      "a course",
		fit(fitCourse, session{fitNine, 9000, 0, 0, 100, fitRunning, 0}):                         "a course",
		tcx(`<Activity Sport="Biking"><Lap/></Activity>`):                                        "an empty activity",
		fit(fitMonitoring): "a wellness",
		fit(fitActivity):   "no summary",
		strings.Replace(someGPX, "50.01", "95.01", 1): "damaged or cut short: a point is not on the globe",
		strings.Replace(someTCX, "500<", "5oo<", 1):   "damaged",
	} {
		if got := workouts(t, content); !strings.Contains(got, want) || strings.Contains(got, "95.01") {
			t.Errorf("%q: got %q, want %q", content, got, want)
		}
	}
}

func TestTrackCutAnywhereIsRefused(t *testing.T) {
	for whole, known := range map[string]int{someGPX: 26, someTCX: 47, someFIT: 12} {
		for size := known; size < len(whole); size++ {
			if got := workouts(t, whole[:size]); !strings.Contains(got, "cut short") {
				t.Errorf("%q gave %q", whole[:size], got)
			}
		}
	}
}

func TestFITWithAnyBitFlippedIsRefused(t *testing.T) {
	for bit := range 8 * len(someFIT) {
		content := []byte(someFIT)
		content[bit/8] ^= 1 << (bit % 8)
		if all, fault := records(t, string(content), input.Options{Format: input.FIT}); fault == nil {
			t.Errorf("with bit %d flipped it gave %q", bit, cells(all[1]))
		}
	}
}

// FuzzTrack checks that a track gives a fault or well-formed workouts. The checksum of a FIT file is mended first.
func FuzzTrack(f *testing.F) {
	f.Add(someGPX)
	f.Add(someTCX)
	f.Add(someFIT[:len(someFIT)-2])
	wellFormed := regexp.MustCompile(`^(\d{4}-[-+:\dTZ]+)?\|(\d+ m)?\|\d*$`)
	f.Fuzz(func(t *testing.T, content string) {
		sum := crc16.New()
		_, _ = sum.Write([]byte(content))
		mended := string(binary.LittleEndian.AppendUint16([]byte(content), sum.Sum16()))
		for format, content := range map[input.Format]string{input.GPX: content, input.TCX: content, input.FIT: mended} {
			all, _ := records(t, content, input.Options{Format: format})
			for _, r := range all[min(len(all), 1):] {
				if got := strings.Join(cells(r)[:3], "|"); !strings.HasPrefix(content, "PK") && !wellFormed.MatchString(got) {
					t.Errorf("%s gave %s", format, got)
				}
			}
		}
	})
}
