package store_test

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestDurations(t *testing.T) {
	t.Parallel()
	checkShapes(t, "diary", "time, seconds", []shapeCase{
		{
			name: "the first that is not 0", want: list("|1500", "|3000", "|"),
			text: "runner,type,distance,Elapsed Time,Moving Time\nA,Run,5000,1600,1499.5\nA,Gym,0,3000,0\n" +
				"A,Run,4000,,\n",
		},
		{
			name: "the header's unit", text: "runner,type,distance,Duration (min)\nA,Run,5000,27.5\n",
			want: list("|1650"),
		},
		{
			name: "Time beside a start", text: "runner,type,distance,Date,Time\nA,Run,5000,2026-03-01 07:00,04:27:10\n",
			want: list("07:00:00|16030"),
		},
		{
			name: "Time that is no clock", text: "runner,type,distance,Date,Time\nA,Run,5000,2026-03-01,27:10\n",
			want: list("|1630"),
		},
		{
			name: "Time that is the start", text: "runner,type,distance,Date,Time\nA,Run,5000,2026-03-01,18:30\n",
			want: list("18:30:00|"),
		},
		{
			name: "minutes with no unit", want: list("|", "|", "|"), warning: "no duration is stored",
			text: "runner,type,distance,Duration\nA,Run,5000,27\nA,Swim,1500,35\nA,Gym,0,60\n",
		},
		{
			name: "H:MM throughout", want: list("|", "|", "|"), warning: "no duration is stored",
			text: "runner,type,distance,Duration\nA,Run,10000,1:05\nA,Run,8000,0:45\nA,Gym,0,1:00\n",
		},
		{
			name: "H:MM among MM:SS", want: list("|3510", "|", "|65"), warning: `"1:05" does not fit its distance`,
			text: "runner,type,distance,Duration\nA,Run,10000,58:30\nA,Run,11000,1:05\nA,Run,400,1:05\n",
		},
		{name: "H:MM by its header", text: "runner,type,distance,Time (h)\nA,Run,11000,1:05\n", want: list("|3900")},
		{
			name: "bare minutes among others", want: list("|2700", "|", "|1650"), warning: `"30" does not fit`,
			text: "runner,type,distance,Duration\nA,Run,8000,45 min\nA,Run,5000,30\nA,Run,5000,27:30\n",
		},
		{
			name: "milliseconds with no unit", want: list("|", "|"), warning: "no duration is stored",
			text: "runner,type,distance,Duration\nA,Run,5000,1650000\nA,Gym,0,3000000\n",
		},
		{
			name: "minutes that a spreadsheet took for hours", want: list("|", "|3910", "|99000"),
			warning: `"27:30:00" looks like minutes`,
			text:    "runner,type,distance,Duration\nA,Run,5000,27:30:00\nA,Run,12000,1:05:10\nA,Run,160000,27:30:00\n",
		},
	})
}

func TestAFormsAnswers(t *testing.T) {
	t.Parallel()
	var cases []shapeCase
	for _, header := range list("Your name", "What is your name?", "Dein Name", "Votre nom", "Ваше имя") {
		cases = append(cases, shapeCase{
			name: header, want: list("Ada|2026-03-14"),
			text: "Timestamp," + header +
				",Date of run,Activity,Distance (km)\n3/15/2026 20:11:03,Ada,3/14/2026,Run,5\n",
		})
	}
	checkShapes(t, "diary", "runner, date", cases)
}

// track is a GPX of ten minutes and a hundredth of a degree, which is 1,112 m.
func track(sport string, day int) string {
	return fmt.Sprintf(`<?xml version="1.0"?><gpx version="1.1"><trk><type>%s</type><trkseg>`+
		`<trkpt lat="50" lon="8"><time>2026-03-%02[2]dT09:00:00Z</time></trkpt>`+
		`<trkpt lat="50.01" lon="8"><time>2026-03-%02[2]dT09:10:00Z</time></trkpt></trkseg></trk></gpx>`, sport, day)
}

// zipped takes each member's name and then its text.
func zipped(t *testing.T, members ...string) string {
	var saved strings.Builder
	archive := zip.NewWriter(&saved)
	for i := 0; i < len(members); i += 2 {
		w, err := archive.Create(members[i])
		must(t, err)
		_, err = io.WriteString(w, members[i+1])
		must(t, err)
	}
	must(t, archive.Close())
	return saved.String()
}

const workoutTable = "Date,Type,Distance (m)\n2026-03-01T09:00:20Z,Running,1100\n"

var adas = options{Set: list("runner=Ada"), Timezone: "UTC"}

func TestArchives(t *testing.T) {
	t.Parallel()
	const other = "Date,Type,Distance (m)\n2026-03-05,Swim,750\n"
	picking := adas
	picking.Sheet = "b.csv"
	checkShapes(t, "diary", "date, distance", []shapeCase{
		{
			name: "its table that fits", options: adas, want: list("2026-03-01|1100"),
			text: zipped(t,
				"shoes.csv", "Brand,Size\nFleet,9\n",
				"activities.csv", workoutTable,
				"1.gpx", track("running", 1)),
		},
		{
			name: "else its tracks", options: adas, want: list("2026-03-01|1112", "2026-03-02|1112"),
			text: zipped(t, "1.gpx", track("running", 1), "2.gpx.gz", string(gzipped([]byte(track("running", 2))))),
		},
		{
			name: "the table that is named", text: zipped(t, "a.csv", workoutTable, "b.csv", other), options: picking,
			want: list("2026-03-05|750"),
		},
	})
	for text, want := range map[string]string{
		zipped(t, "a.csv", workoutTable, "b.csv", other):                            "--sheet",
		zipped(t, "a.csv", other+"2026-03-06,Swim,far\n"):                           "a.csv",
		zipped(t, "inner.zip", zipped(t, "a.csv", workoutTable)):                    "a zip within a zip",
		zipped(t, "1.gpx", track("running", 1), "2.gpx", track("running", 2)[:150]): "2.gpx",
	} {
		_, err := inMemory(t).try("diary", "", text, adas)
		wantError(t, err, nil, want)
	}
}

func TestATrackAsksForWhatItDoesNotSay(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	_, err := f.try("diary", "", track("", 1), options{})
	wantError(t, err, nil, "--set runner=NAME --set type=Run")
	_, err = f.try("sales", "", track("running", 1), options{})
	wantError(t, err, nil, "belongs in diary")
}

func TestAWorkoutFromATrackAndATableCountsOnce(t *testing.T) {
	t.Parallel()
	for _, texts := range [][]string{{workoutTable, track("running", 1)}, {track("running", 1), workoutTable}} {
		f := inMemory(t)
		f.loadWith("diary", "first", texts[0], adas)
		f.loadWith("diary", "second", texts[1], adas)
		f.loadWith("diary", "third", track("running", 2), adas)
		f.expect("SELECT date FROM diary ORDER BY 1", "2026-03-01", "2026-03-02")
	}
}
