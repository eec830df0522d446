package track_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/muktihari/fit/encoder"
	"github.com/muktihari/fit/profile/mesgdef"
	"github.com/muktihari/fit/profile/typedef"
	"github.com/muktihari/fit/proto"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

// message is any of the library's typed messages.
type message interface {
	ToMesg(*mesgdef.Options) proto.Message
}

func fitOf(t *testing.T, messages ...message) string {
	t.Helper()
	file := &proto.FIT{Messages: []proto.Message{mesgdef.NewFileId(nil).SetType(typedef.FileActivity).ToMesg(nil)}}
	for _, m := range messages {
		file.Messages = append(file.Messages, m.ToMesg(nil))
	}
	var out bytes.Buffer
	if err := encoder.New(&out).Encode(file); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// after returns the time so many seconds after nine.
func after(seconds int) time.Time { return nineOClock.Add(time.Duration(seconds) * time.Second) }

func sessionAt(second int, sport typedef.Sport) *mesgdef.Session {
	return mesgdef.NewSession(nil).SetStartTime(after(second)).SetSport(sport)
}

func lapOf(first, last int, metres float64) *mesgdef.Lap {
	lap := mesgdef.NewLap(nil).SetStartTime(after(first)).SetTimestamp(after(last))
	return lap.SetTotalTimerTimeScaled(float64(last - first)).SetTotalDistanceScaled(metres)
}

func counted(second int, metres float64) *mesgdef.Record {
	return mesgdef.NewRecord(nil).SetTimestamp(after(second)).SetDistanceScaled(metres)
}

func placed(second int, latitude float64) *mesgdef.Record {
	return mesgdef.NewRecord(nil).SetTimestamp(after(second)).SetPositionLatDegrees(latitude).SetPositionLongDegrees(8)
}

func clockAhead(by time.Duration) *mesgdef.Activity {
	return mesgdef.NewActivity(nil).SetTimestamp(nineOClock).SetLocalTimestamp(nineOClock.Add(by))
}

func TestFITTakesMissingTotalsFromLapsAndThenPoints(t *testing.T) {
	run, ride := sessionAt(0, typedef.SportRunning), sessionAt(100, typedef.SportCycling)
	transition := sessionAt(60, typedef.SportTransition)
	measured := sessionAt(0, typedef.SportRunning).SetTotalDistanceScaled(7)
	running := mesgdef.NewSport(nil).SetSport(typedef.SportRunning)
	const duathlon = "09:00:00Z|200 m|50|running; 09:01:40Z|500 m|60|cycling"
	expectWorkouts(t, []trackCase{
		{"its own first", fitOf(t, lapOf(0, 60, 200), measured), "09:00:00Z|7 m|60|running"},
		{"laps", fitOf(t, counted(9, 9), lapOf(0, 60, 200), lapOf(60, 90, 50), run), "09:00:00Z|250 m|90|running"},
		{"counted points", fitOf(t, run, counted(0, 0), counted(50, 200)), "09:00:00Z|200 m|50|running"},
		{"positions", fitOf(t, placed(0, 50), placed(360, 50.01), run), "09:00:00Z|1112 m|360|running"},
		{
			"the laps of each sport",
			fitOf(t, lapOf(0, 50, 200), lapOf(60, 100, 30), lapOf(100, 160, 500), run, transition, ride), duathlon,
		},
		{
			"points that count on",
			fitOf(t, counted(0, 0), counted(50, 200), counted(100, 200), counted(160, 700), run, ride), duathlon,
		},
		{
			"points that start again",
			fitOf(t, counted(0, 0), counted(50, 200), counted(100, 1), counted(160, 500), run, ride), duathlon,
		},
		{"no session", fitOf(t, running, counted(0, 0), counted(50, 200)), "09:00:00Z|200 m|50|running"},
		{"a point after the laps", fitOf(t, counted(0, 0), lapOf(0, 50, 200), counted(110, 400)), "09:00:00Z|200 m|50"},
		{"an unfinished lap", fitOf(t, counted(0, 0), lapOf(0, 50, 200), counted(111, 400)), "09:00:00Z|400 m|111"},
	})
}

func TestFITSubSports(t *testing.T) {
	of := func(sport typedef.Sport, subSport typedef.SubSport) string {
		return fitOf(t, sessionAt(0, sport).SetSubSport(subSport))
	}
	expectWorkouts(t, []trackCase{
		{"pool", of(typedef.SportSwimming, typedef.SubSportLapSwimming), "09:00:00Z|||Pool Swim"},
		{"mountain", of(typedef.SportCycling, typedef.SubSportMountain), "09:00:00Z|||Mountain Bike Ride"},
		{"road", of(typedef.SportCycling, typedef.SubSportRoad), "09:00:00Z|||cycling"},
		{"another sport's", of(typedef.SportAlpineSkiing, typedef.SubSportDownhill), "09:00:00Z|||alpine skiing"},
	})
}

func TestFITLocalTime(t *testing.T) {
	withClock := func(ahead time.Duration) string {
		return fitOf(t, sessionAt(0, typedef.SportRunning), clockAhead(ahead))
	}
	expectWorkouts(t, []trackCase{
		{"a few seconds off", withClock(345*time.Minute + 2*time.Second), "14:45:00+05:45|||running"},
		{"the furthest zone", withClock(14 * time.Hour), "23:00:00+14:00|||running"},
		{"no zone", withClock(14*time.Hour + 15*time.Minute), "09:00:00Z|||running"},
	})

	for _, c := range []struct {
		name, file string
		flagged    *time.Location
		wantsMoved bool
	}{
		{name: "a local time", file: withClock(-8 * time.Hour)},
		{name: "one that is UTC", file: withClock(0)},
		{name: "none", file: fitOf(t, sessionAt(0, typedef.SportRunning)), wantsMoved: true},
		{name: "a flag", file: withClock(0), flagged: time.FixedZone("", 3600), wantsMoved: true},
	} {
		options := read.Options{Columns: columns.Options{Set: map[string]string{"runner": "Ada"}}, Zone: c.flagged}
		if f := readtest.Read(t, tables.Diary, c.file, options); f.TimesWereMoved != c.wantsMoved {
			t.Errorf("%s: TimesWereMoved is %v", c.name, f.TimesWereMoved)
		}
	}
}
