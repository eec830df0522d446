package store_test

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

// These tests use the database that the release of format 8 wrote. Its make.sh says what each load was.
const format8 = "../testdata/format8/"

func (f *fixture) text(name string) string { return string(readFile(f.t, filepath.Join(f.dir, name))) }

func TestUpgradeKeepsRowsAndLoads(t *testing.T) {
	t.Parallel()
	f := unpack(t, format8)
	for name, query := range map[string]string{
		"sales":  "SELECT id, load_id, kiosk, flavor, scoops, date, note FROM sales",
		"visits": "SELECT id, load_id, page_code, date FROM visits",
		"loads":  "SELECT id, table_name, rows, left_out, first_date, last_date FROM loads",
	} {
		f.expect(
			query+" ORDER BY id",
			strings.Split(strings.TrimSpace(string(readFile(t, format8+name+".txt"))), "\n")...)
	}
	f.expectSound()
}

func TestUpgradedFilesAreKnownUnderAnyReadingFlags(t *testing.T) {
	t.Parallel()
	f := unpack(t, format8)
	for name, table := range map[string]string{
		"grown.csv": "sales", "window.csv": "sales", "merged.csv": "sales",
		"latin.csv": "sales", "access.log": "visits", "old.log.gz": "visits",
	} {
		for _, path := range list(name, "copy-"+name) {
			loaded := f.loadWith(table, path, f.text(name), options{Timezone: "Asia/Tokyo"})
			equal(t, "the load of "+path, loaded.ID, 0)
			equal(t, path+" is known", loaded.Known > 0, true)
		}
	}
}

func TestUpgradedLogGrowsAndRotates(t *testing.T) {
	t.Parallel()
	request := func(page string) string {
		return `192.0.2.9 - - [02/Mar/2026:11:00:00 +0000] "GET /` + page + ` HTTP/1.1" 200 5 "-" "Mozilla/5.0"` + "\n"
	}
	f := unpack(t, format8)
	// It was loaded in the middle of a line.
	rotated := f.text("access.log") + `ts HTTP/1.1" 200 5 "-" "Mozilla/5.0"` + "\n" + request("late")
	packed := string(gzipped([]byte(rotated)))
	equal(t, "the new log", deeds(f.load("visits", "access.log", request("new"))), "+1 ~0 -0")
	equal(t, "the rotated log", deeds(f.load("visits", "access.log.1.gz", packed)), "+2 ~0 -0")
	equal(t, "rotated again", f.load("visits", "access.log.2.gz", packed).ID, 0)
	f.expect("SELECT page_code FROM visits WHERE time IS NOT NULL ORDER BY 1", "/late", "/new", "/sports")

	f.loadWith("visits", "access.log.2.gz", packed, options{Mode: store.Replace})
	f.expect("SELECT count(*), count(time) FROM visits WHERE date = '2026-03-02'", "6|6")
}

func TestUpgradedWindowMovesOn(t *testing.T) {
	t.Parallel()
	f := unpack(t, format8)
	lines := strings.SplitAfter(f.text("window.csv"), "\n")
	// It starts in mid-day, among rows that have no times.
	for hour, from := range []int{3, 4} {
		lines = append(lines, fmt.Sprintf("2026-03-05 1%d:00,90%[1]d,Pier,Fig,1\n", hour))
		equal(
			t,
			"the window",
			deeds(f.load("sales", "window.csv", lines[0]+strings.Join(lines[from:], ""))),
			"+1 ~0 -0",
		)
	}
	f.expect("SELECT count(*), count(time) FROM sales WHERE kiosk = 'Pier'", "13|7")
}

// The release kept no originals, so a row that differs from its file may have been edited by hand.
func TestUpgradedRowIsTakenBackOnlyByRefresh(t *testing.T) {
	t.Parallel()
	f := unpack(t, format8)
	lines := strings.SplitAfter(f.text("grown.csv"), "\n")
	sorted := lines[0] + strings.Join(lines[5:], "") + strings.Join(lines[1:5], "")
	_, err := f.try("sales", "grown.csv", sorted, options{})
	wantError(t, err, store.ErrBadInput, "--refresh")
	equal(t, "refreshed", deeds(f.loadWith("sales", "grown.csv", sorted, refreshing)), "+0 ~1 -0")
	f.expect("SELECT scoops, note FROM sales WHERE id = 2", "2|mine")
}

func TestUpgradedLoadsAreUndone(t *testing.T) {
	t.Parallel()
	f := unpack(t, format8)
	const first, refreshed = 3, 4
	_, err := f.Unload(t.Context(), first)
	wantError(t, err, nil, fmt.Sprint("tally unload ", refreshed))
	f.unload(refreshed)
	f.expect("SELECT count(*), sum(scoops), max(note) FROM sales WHERE kiosk = 'Pier'", "8|36|voided later")
	for _, line := range f.query("SELECT id FROM loads ORDER BY id DESC") {
		id, err := strconv.ParseInt(line, 10, 64)
		must(t, err)
		f.unload(id)
	}
	f.expect(
		"SELECT (SELECT count(*) FROM sales) + (SELECT count(*) FROM visits) + (SELECT count(*) FROM flavors)",
		"0",
	)
	f.expectSound()
}

func TestUpdateAfterAnUpgrade(t *testing.T) {
	t.Parallel()
	f := unpack(t, format8)
	feed := store.Feed{Table: "sales", Folder: f.dir, Options: options{Source: "zoo"}}
	for _, name := range list("zoo-1.csv", "zoo-2.csv") {
		feed.Files = append(feed.Files, store.Source{Name: filepath.Join(f.dir, name)})
	}
	for _, c := range []struct {
		once  store.Mode
		timed string
	}{{store.Recognise, "3|0"}, {store.Replace, "3|3"}} {
		feed.Once = c.once
		must(t, f.Update(t.Context(), feed, func(_ store.Loaded, refusal error) { must(t, refusal) }))
		f.expect("SELECT count(*), count(time) FROM sales WHERE kiosk = 'Zoo'", c.timed)
	}
}
