package store_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

const releaseFolder = "../testdata/format5/"

// releaseFile is a file that the release loaded, and the flags that it was given.
type releaseFile struct {
	table, name string
	options     store.LoadOptions
	// more is a further row, for a file that can grow by a line.
	more string
}

const laterRequest = `192.0.2.99 - - [03/Mar/2026:08:00:00 +0100] "GET /terms HTTP/1.1" 200 1 "-" "Browser/1.0"`

var releaseFiles = []releaseFile{
	{table: "flavors", name: "flavors.txt"},
	{table: "sales", name: "till.csv", more: "2026-03-06 09:00:00,001021,Park,Mango,1,2.50,2026-12-01,"},
	{table: "sales", name: "week1.csv", more: "2026-03-25,B-1,Old Town,Mango,1"},
	{table: "sales", name: "week2.csv", more: "2026-03-26,B-2,Old Town,Mango,1"},
	{table: "sales", name: "corrected.csv", more: "Market,Mango,1,2026-03-08"},
	{table: "sales", name: "completed.csv", more: "2026-03-22,Zoo,Mango,1"},
	{table: "sales", name: "cut.csv"},
	{
		table: "sales", name: "station.csv", more: "15.03.2026 11:00;Ice cream;Mango;1;2,50",
		options: store.LoadOptions{Set: []string{"kiosk=Station"}, Where: []string{"Category=Ice cream"}},
	},
	{table: "sales", name: "book.xlsx", options: store.LoadOptions{Sheet: "Report"}},
	{table: "sales", name: "counted.txt"},
	{table: "diary", name: "club.csv", more: "2026-03-20 07:00,Ada,Run,4.5,0:25:00"},
	{table: "diary", name: "club-export.csv", more: "2026-03-21 07:00,Chen,Run,5.5,0:29:00"},
	{
		table: "diary", name: "watch.csv", more: "Run,2026-03-06 18:00:00,false,Easy,4.20,300",
		options: store.LoadOptions{Set: []string{"runner=Dara"}, Unit: []string{"km"}},
	},
	{table: "pages", name: "pages.csv"},
	{table: "pages", name: "titles.jsonl"},
	{table: "visits", name: "access.log.1.gz"},
	{table: "visits", name: "access.log", more: laterRequest},
	{table: "visits", name: "mirror.log", more: strings.Replace(laterRequest, "/terms", "/clubs", 1)},
	{table: "visits", name: "views.csv", more: "/clubs,4,20260306,10%"},
}

func (file releaseFile) isCatalogue() bool { return file.table == "flavors" || file.table == "pages" }

// released returns the database that the first release wrote, beside the files that it loaded.
func released(t *testing.T) *fixture { return unpack(t, releaseFolder) }

// unpack returns the database in a folder of testdata, beside the files that it loaded.
func unpack(t *testing.T, folder string) *fixture {
	f := newFixture(t)
	r, err := gzip.NewReader(bytes.NewReader(readFile(t, folder+"tally.db.gz")))
	must(t, err)
	content, err := io.ReadAll(r)
	must(t, err)
	must(t, os.WriteFile(f.path, content, 0o666))
	must(t, os.CopyFS(f.dir, os.DirFS(folder+"loaded")))
	f.edit("UPDATE loads SET file = replace(file, '/srv/tally/', ?)", f.realFolder())
	return f
}

// realFolder returns the fixture's folder as the database spells it, with a closing separator.
func (f *fixture) realFolder() string {
	dir, err := filepath.EvalSymlinks(f.dir)
	must(f.t, err)
	return dir + string(filepath.Separator)
}

// loadGrown loads one of the release's files with some text added to its end.
func (f *fixture) loadGrown(file releaseFile, text string) store.Loaded {
	f.t.Helper()
	return f.loadWith(file.table, file.name, string(readFile(f.t, filepath.Join(f.dir, file.name)))+text, file.options)
}

func releaseAnswer(t tester, name string) []string {
	return strings.Split(strings.TrimSpace(string(readFile(t, releaseFolder+"answers/"+name))), "\n")
}

func (f *fixture) expectReleaseContent() {
	f.t.Helper()
	for table, columns := range map[string]string{
		"flavors": "name",
		"sales":   "kiosk, flavor, scoops, date",
		"diary":   "runner, type, distance, date",
		"pages":   "page_code, title",
		"visits":  "visit_id, page_code, date, views",
	} {
		f.expect(
			fmt.Sprintf("SELECT %s, id, load_id FROM %s ORDER BY id", columns, table),
			releaseAnswer(f.t, table+".txt")...)
	}
	for _, c := range []struct {
		answer, report string
		selection      store.Selection
	}{
		{"top-flavors", "top-flavors", store.Selection{All: true, Top: -1}},
		{"top-flavors-queried", "top-flavors", store.Selection{Top: -1}},
		{
			"top-flavors-period", "top-flavors",
			store.Selection{All: true, Top: -1, Since: "2026-03-02", Until: "2026-03-10"},
		},
		{"above-average", "above-average", store.Selection{}},
		{"top-bigram", "top-bigram", store.Selection{Top: -1}},
	} {
		var want []string
		for _, line := range releaseAnswer(f.t, c.answer+".csv")[1:] {
			// The command line prints an average to two places.
			want = append(want, strings.NewReplacer(",", "|", ".00", ".0").Replace(line))
		}
		equal(f.t, c.answer, f.report(c.report, c.selection), want)
	}
	f.expectSound()
}

func TestReleasedDatabaseIsUpgraded(t *testing.T) {
	t.Parallel()
	f, fresh := released(t), newFixture(t)
	const workout = "runner,type,distance\nZoe,Swim,750\n"
	f.unload(f.load("diary", "", workout).ID)
	fresh.load("diary", "", workout)
	var got, want int
	must(t, f.open().QueryRow("PRAGMA user_version").Scan(&got))
	must(t, fresh.open().QueryRow("PRAGMA user_version").Scan(&want))
	equal(t, "format", got, want)
	f.expectReleaseContent()
}

func TestReleasedDatabaseKnowsItsFiles(t *testing.T) {
	t.Parallel()
	f := released(t)
	for _, file := range releaseFiles {
		// A catalogue takes effect each time, and would undo the edits by hand.
		if file.isCatalogue() {
			continue
		}
		content := string(readFile(t, filepath.Join(f.dir, file.name)))
		for _, name := range thinned(2, list(file.name, "copy-of-"+file.name)) {
			loaded := f.loadWith(file.table, name, content, file.options)
			equal(t, "rows added by "+name, loaded.Added, 0)
			equal(t, name+" is known", loaded.Known > 0, true)
		}
	}
	f.expectReleaseContent()

	for _, file := range releaseFiles {
		if file.isCatalogue() {
			f.loadGrown(file, "")
		}
	}
	f.expect("SELECT count(*), sum(name = 'Liquorice') FROM flavors", "7|1")
	f.expect("SELECT count(*), sum(title IN ('Old news', 'Lunch menu', 'Chess club dates')) FROM pages", "7|3")
	f.expectSound()
}

func TestReleasedFilesGrow(t *testing.T) {
	t.Parallel()
	f := released(t)
	for _, file := range releaseFiles {
		if file.more != "" {
			loaded := f.loadGrown(file, file.more+"\n")
			equal(t, "rows added by "+file.name, loaded.Added, 1)
		}
	}
	loaded := f.loadGrown(releaseFile{table: "sales", name: "cut.csv"}, "4\n")
	equal(t, "the line is completed", loaded.TakenBack > 0, true)
	f.expect("SELECT flavor, scoops FROM sales WHERE kiosk = 'Beach' ORDER BY id", "Mango|5", "Mint chip|14")
	f.expect(
		"SELECT (SELECT count(*) FROM sales), (SELECT count(*) FROM diary), (SELECT count(*) FROM visits)",
		"50|13|22",
	)
	f.expectSound()
}

func TestReleasedLoadsAreUndone(t *testing.T) {
	t.Parallel()
	f := released(t)
	const week1, titles = 5, 23
	_, err := f.Unload(t.Context(), week1)
	wantError(t, err, nil, "is a later version of it")

	for _, line := range f.query("SELECT id FROM loads ORDER BY id DESC") {
		id, err := strconv.ParseInt(line, 10, 64)
		must(t, err)
		f.unload(id)
		if id == titles {
			f.expect("SELECT title FROM pages WHERE page_code = '/clubs'", "Clubs")
		}
	}
	// What was added by hand stays.
	f.expect("SELECT flavor, scoops FROM sales", "Crème brûlée|7")
	f.expect("SELECT name FROM flavors", "Crème brûlée")
	f.expect("SELECT runner FROM diary", "Éva")
	f.expect("SELECT page_code FROM pages", "/trips")
	f.expect("SELECT page_code, views FROM visits", "/trips|5")
	f.expectSound()
}

// The sqlite3 shell's .clone drops the rows of load_prints from a database in format 5.
func TestClonedDatabaseTakesNewFilesAtItsOldPaths(t *testing.T) {
	t.Parallel()
	const later = "date,kiosk,flavor,scoops\n2027-01-01,Quay,Fig,1\n"
	for _, mode := range []store.Mode{store.Recognise, store.Merge, store.Refresh} {
		f := released(t)
		f.edit("DELETE FROM load_prints")
		for i, name := range []string{"till.csv", "counted.txt"} {
			text := strings.Replace(later, "Quay", fmt.Sprint("Quay ", i), 1)
			equal(t, "rows added by "+name, f.loadWith("sales", name, text, options{Mode: mode}).Added, 1)
		}
		f.unload(4)
		f.expect("SELECT count(*) FROM sales WHERE load_id = 4", "0")
	}
}
