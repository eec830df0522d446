package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store"
)

// These tests are of separate exports that share workouts or visits, and of crowds of files on one day.

var ada = options{Set: list("runner=Ada"), Timezone: "UTC"}

// trackOf is a run due north, from a time on 1 March.
func trackOf(start string, metres, seconds int) string {
	from, _ := time.Parse(time.DateTime, "2026-03-01 "+start)
	const point = `<trkpt lat="%.7f" lon="9"><time>%s</time></trkpt>`
	return `<gpx version="1.1"><trk><type>running</type><trkseg>` +
		fmt.Sprintf(point, 10.0, from.Format(time.RFC3339)) +
		fmt.Sprintf(
			point,
			10+float64(metres)/111194.93,
			from.Add(time.Duration(seconds)*time.Second).Format(time.RFC3339),
		) +
		"</trkseg></trk></gpx>\n"
}

const watchHeader = "Type,Date,Distance (km),Duration\n"

func TestATablesFiguresBeatATracks(t *testing.T) {
	t.Parallel()
	table, track := watchHeader+"Run,2026-03-01 09:00:10,5.00,0:25:00\n", trackOf("09:00:00", 5050, 1560)
	for _, order := range [][]string{{"a.csv", "a.gpx"}, {"a.gpx", "a.csv"}} {
		f := newFixture(t)
		for _, name := range order {
			f.loadWith("diary", name, map[string]string{"a.csv": table, "a.gpx": track}[name], ada)
		}
		f.loadWith("diary", "a.gpx", trackOf("09:03:00", 4400, 1380), ada)
		f.expect("SELECT distance, seconds FROM diary", "5000|1500")
	}
}

func TestASharedRowHasTheValuesOfTheExportThatChangedItLast(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	watch := func(rows string) { f.loadWith("diary", "watch", watchHeader+rows, ada) }
	app := func(rows string) { f.loadWith("diary", "app", "Type,Date,Distance (m)\n"+rows, ada) }
	const first = "SELECT distance FROM diary WHERE date = '2026-03-01'"
	watch("Run,2026-03-01 09:00:10,5.00,0:25:00\n")
	app("Run,2026-03-01 09:00:40,5003\n")
	f.expect(first, "5003")
	watch("Run,2026-03-02 09:00:10,8.00,0:45:00\nRun,2026-03-01 09:00:10,5.00,0:25:00\n")
	f.expect(first, "5003")
	watch("Run,2026-03-02 09:00:10,8.00,0:45:00\nRun,2026-03-01 09:00:10,4.20,0:21:00\n")
	app("Run,2026-03-02 09:00:40,8002\nRun,2026-03-01 09:00:40,5003\n")
	f.expect(first, "4200")
	f.expect("SELECT count(*) FROM diary", "2")

	_, err := f.Unload(t.Context(), 1)
	wantError(t, err, nil, "is another export that shares rows with it")
}

func TestAnotherExportDoesNotUndoAnEdit(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.loadWith("diary", "1.gpx", trackOf("09:00:00", 5050, 1560), ada)
	f.loadWith("diary", "2.gpx", trackOf("18:00:00", 8050, 2560), ada)
	f.edit("UPDATE diary SET distance = 4000 WHERE id = 1; DELETE FROM diary WHERE id = 2")
	f.loadWith(
		"diary",
		"a.csv",
		watchHeader+"Run,2026-03-01 09:00:10,5.00,0:25:00\nRun,2026-03-01 18:00:10,8.00,0:42:00\n",
		ada,
	)
	f.expect("SELECT distance FROM diary", "4000")
	f.expectSound()
}

func TestEachRecordPairsWithOneOther(t *testing.T) {
	t.Parallel()
	f, sheet := newFixture(t), "Date,Type,Distance (km)\n2026-03-01,Run,5\n"
	f.loadWith("diary", "a.gpx", trackOf("09:00:00", 5050, 1560), ada)
	f.loadWith("diary", "sheet", sheet, ada)
	f.loadWith("diary", "sheet", sheet+"2026-03-01,Run,5\n", ada)
	f.expect("SELECT count(*) FROM diary", "2")
	f.loadWith("diary", "b.gpx", trackOf("18:00:00", 4990, 1560), ada)
	f.expect("SELECT distance, time FROM diary", "5000|09:00:00", "5000|18:00:00")
}

func TestACorrectionMayShowTwoWorkoutsToBeOne(t *testing.T) {
	t.Parallel()
	f, sheet := newFixture(t), "Date,Type,Distance (km)\n2026-03-01,Run,%s\n2026-03-02,Run,4\n2026-03-03,Run,6\n"
	f.loadWith("diary", "a.gpx", trackOf("09:00:00", 9280, 3000), ada)
	f.loadWith("diary", "sheet", fmt.Sprintf(sheet, "93"), ada)
	f.loadWith("diary", "sheet", fmt.Sprintf(sheet, "9.3"), options{Set: ada.Set, Timezone: "UTC", Mode: store.Refresh})
	f.expect("SELECT distance FROM diary ORDER BY date", "9300", "4000", "6000")
}

func TestIDsOfOneServiceTellWorkoutsApart(t *testing.T) {
	t.Parallel()
	const header = "type,distance,date,activity id"
	f := newFixture(t)
	load := func(name, text string) string { return deeds(f.loadWith("diary", name, text, ada)) }
	load("a", header+"\nRun,5250,2026-03-01 09:00:50,900001\n")
	equal(t, "another id", load("b", header+"\nRun,5250,2026-03-01 09:00:50,900002\n"), "+1 ~0 -0")
	equal(t, "the same id", load("c", header+",note\nRun,900,2026-03-02 07:00:00,900002,\n"), "+0 ~1 -0")
	equal(t, "another service's", load("d", header+",gear\nRun,5253,2026-03-01 09:01:20,a1,\n"), "+0 ~1 -0")
}

// requests has a line of an access log for each of some minutes of one day.
func requests(minutes ...int) (text string) {
	for _, m := range minutes {
		text += fmt.Sprintf(
			"192.0.2.1 - - [01/Mar/2026:%02d:%02d:00 +0000] \"GET /%d HTTP/1.1\" 200 5\n",
			m/60,
			m%60,
			m,
		)
	}
	return text
}

func TestLogsShareLinesOnlyIfFiveInARowAgree(t *testing.T) {
	t.Parallel()
	for shared, want := range map[int]int64{4: 6, 5: 2} {
		f := newFixture(t)
		f.load("visits", "a.log", requests(span(1, 10)...))
		equal(t, "added", f.load("visits", "b.log", requests(span(11-shared, 12)...)).Added, want)
	}
}

func TestAShortLogThatIsCopiedWhileItGrows(t *testing.T) {
	t.Parallel()
	for _, order := range [][]string{{"access.log", "access.log.1"}, {"access.log.1", "access.log"}} {
		f := newFixture(t)
		f.load("visits", "access.log", requests(1))
		texts := map[string]string{"access.log": requests(1, 2, 3), "access.log.1": requests(1, 2)}
		must(t, os.WriteFile(filepath.Join(f.dir, "access.log"), []byte(texts["access.log"]), 0o666))
		for _, name := range order {
			f.load("visits", name, texts[name])
		}
		f.expect("SELECT page_code FROM visits ORDER BY 1", "/1", "/2", "/3")
	}
}

func TestMergeComparesALogWithRowsFromFormat8(t *testing.T) {
	t.Parallel()
	f := unpack(t, format8)
	before := f.query("SELECT count(*) FROM visits")
	lines := strings.SplitAfter(f.text("access.log"), "\n")
	f.loadWith("visits", "part.log", strings.Join(lines[1:len(lines)-1], ""), options{Mode: store.Merge})
	f.expect("SELECT count(*) FROM visits", before...)
	f.expectSound()
}

// The first eight exports of a day are always compared, and the rest are found by their fingerprints.
func TestRelativesAreFoundInACrowd(t *testing.T) {
	t.Parallel()
	till := func(n int) string { return strings.ReplaceAll(tillOf(week(1, 1)...), ",10", fmt.Sprint(",", n, "0")) }
	datesAlone := func(n int) string {
		return strings.ReplaceAll(salesOf("2026-03-01", span(10*n, 10*n+5)...), "park", fmt.Sprint("kiosk ", n))
	}
	for name, c := range map[string]struct {
		table string
		file  func(n int) string
	}{
		"tills": {"sales", func(n int) string {
			return strings.ReplaceAll(till(n), ":05", fmt.Sprint(":", 10+n))
		}},
		"dates alone": {"sales", datesAlone},
		"logs":        {"visits", func(n int) string { return requests(n, 100+n, 200+n, 300+n, 400+n, 500+n) }},
		"runners": {"diary", func(n int) string {
			const text = "runner,type,distance,date\nR%d,Run,900,2026-03-01 09:00\nR%[1]d,Run,800,2026-03-01 19:00\n"
			return fmt.Sprintf(text, n)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			for n := 1; n <= 10; n++ {
				equal(t, "known rows", f.load(c.table, fmt.Sprint(n), c.file(n)).Known, 0)
			}
			f.expect("SELECT id FROM tally_versions WHERE fingerprinted", "9", "10")
			for _, n := range []int{8, 10} {
				lines := strings.SplitAfter(c.file(n), "\n")
				equal(
					t,
					"a part of a file",
					deeds(f.load(c.table, fmt.Sprint("part ", n), allButLast(lines))),
					"+0 ~0 -0",
				)
			}
			f.unload(10)
			f.unload(9)
			f.expect("SELECT count(*) FROM tally_fingerprints WHERE version IN (9, 10)", "0")
		})
	}
}

// allButLast joins some lines, less the last one that is not empty.
func allButLast(lines []string) string { return strings.Join(lines[:len(lines)-2], "") }

func TestAMisfiledFileIsFoundInACrowd(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	sales := func(n int, kiosk string) string {
		return strings.NewReplacer("Park", kiosk, ":05", fmt.Sprint(":", 10+n)).Replace(tillOf(week(1, 1)...))
	}
	for n := range 12 {
		f.load("sales", fmt.Sprint(n), sales(n, fmt.Sprint("Kiosk ", n)))
	}
	for _, n := range []int{3, 11} {
		_, err := f.try("sales", "misfiled", sales(n, "Pier"), options{})
		wantError(t, err, store.ErrBadInput, fmt.Sprintf(`has for "Kiosk %d"`, n))
	}
}

func TestTheWayHomeIsNotTheWayThereByAnotherClock(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.loadWith("diary", "there.gpx", trackOf("08:00:00", 5000, 1500), ada)
	f.loadWith("diary", "watch", watchHeader+"Run,2026-03-01 08:00:00,5.00,0:25:00\n", ada)
	f.loadWith("diary", "home.gpx", trackOf("17:00:00", 5000, 1500), ada)
	f.expect("SELECT time FROM diary", "08:00:00", "17:00:00")
}

func TestACroppedWorkoutIsKnownInATrackByAnotherClock(t *testing.T) {
	t.Parallel()
	files := map[string]string{
		"a.csv": watchHeader + "Run,2026-03-01 09:12:34,4.20,0:21:00\n",
		"a.gpx": trackOf("08:12:35", 5000, 1500),
	}
	for _, order := range [][]string{{"a.csv", "a.gpx"}, {"a.gpx", "a.csv"}} {
		f := newFixture(t)
		for _, name := range order {
			f.loadWith("diary", name, files[name], ada)
		}
		f.expect("SELECT distance, seconds FROM diary", "4200|1260")
	}
}

func TestAMisfiledTrackLeavesTheOtherRunnersWorkout(t *testing.T) {
	t.Parallel()
	f, track := newFixture(t), trackOf("09:00:00", 5050, 1560)
	f.loadWith("diary", "watch", watchHeader+"Run,2026-03-01 09:00:10,5.00,0:25:00\n", ada)
	f.loadWith("diary", "ada.gpx", track, ada)
	must(t, os.Remove(filepath.Join(f.dir, "ada.gpx")))

	bo := options{Set: list("runner=Bo"), Timezone: "UTC"}
	_, err := f.try("diary", "bo.gpx", track, bo)
	wantError(t, err, store.ErrBadInput, "was the runner renamed")
	bo.Mode = store.Refresh
	f.loadWith("diary", "bo.gpx", track, bo)
	f.expect("SELECT runner, distance FROM diary", "Ada|5000", "Bo|5050")
}

func TestARunnerWithTwoExportsIsRenamed(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	files := [][2]string{
		{"watch", watchHeader + "Run,2026-03-01 09:00:10,5.00,0:25:00\n"}, {"run.gpx", trackOf("09:00:00", 5050, 1560)},
	}
	for _, file := range files {
		f.loadWith("diary", "old "+file[0], file[1], ada)
		must(t, os.Remove(filepath.Join(f.dir, "old "+file[0])))
	}
	for _, file := range files {
		f.loadWith("diary", file[0], file[1], options{Set: list("runner=Ada L."), Timezone: "UTC", Mode: store.Refresh})
	}
	f.expect("SELECT runner, distance FROM diary", "Ada L.|5000")
}

func TestTwoTablesOfViewsShareTheirRows(t *testing.T) {
	t.Parallel()
	views := func(header string, days ...int) string {
		for _, day := range days {
			header += fmt.Sprintf("\n2026-03-%02d,/a,%d", day%100, day)
		}
		return header + "\n"
	}
	f := newFixture(t)
	f.load("visits", "a", views("date,page,views", 1, 2, 3, 4, 5, 6, 7, 9))
	second := f.load("visits", "b", views("day,url,pageviews", 1, 2, 3, 4, 5, 6, 8, 109))
	equal(t, "the second", deeds(second), "+1 ~1 -0")
	equal(t, "the first again", deeds(f.load("visits", "a", views("date,page,views", 1, 3, 4, 5, 6, 9))), "+0 ~0 -1")
	f.expect("SELECT group_concat(views) FROM (SELECT views FROM visits ORDER BY date)", "1,2,3,4,5,6,8,109")
}

func TestAWindowMayMoveOnWithinItsFirstMinute(t *testing.T) {
	t.Parallel()
	window := func(first int) string {
		text := "time,receipt,kiosk,flavor,scoops\n"
		for n := first; n < first+12; n++ {
			// Five sales share each hour.
			text += fmt.Sprintf("2026-01-01 %02d:00,R%d,Park,Mint,%d\n", 9+n/5, n, 1+n%3)
		}
		return text
	}
	f := newFixture(t)
	f.load("sales", "latest.csv", window(0))
	equal(t, "three more", deeds(f.load("sales", "latest.csv", window(3))), "+3 ~0 -0")
}

func TestAppendKeepsTwoShortFilesThatAreEqualByChance(t *testing.T) {
	t.Parallel()
	const sale = "date,kiosk,flavor,scoops\n2026-01-16,Park,Mint,2\n"
	f := newFixture(t)
	f.load("sales", "a.csv", sale)
	equal(t, "the second", deeds(f.loadWith("sales", "b.csv", sale, options{Mode: store.Append})), "+1 ~0 -0")
}
