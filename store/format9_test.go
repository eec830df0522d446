package store_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

// These tests use the database that the release of format 9 wrote. Its make.sh says what each load was.
const format9 = "../testdata/format9/"

// format9Files are those that the release loaded after its update, in order.
var format9Files = []releaseFile{
	{
		table: "sales", name: "berlin.csv",
		options: options{Encoding: "windows-1252", DateOrder: "dmy", Map: list("till=Kasse")},
	},
	{table: "sales", name: "unended.csv"},
	{table: "diary", name: "morning.gpx", options: options{Set: list("runner=Ada"), Timezone: "Europe/Berlin"}},
	{table: "diary", name: "ride.tcx", options: options{Set: list("runner=Boris"), Timezone: "Europe/Berlin"}},
	{table: "diary", name: "watch.csv", options: options{Set: list("runner=Ada"), Unit: list("km", "Pool Swim=m")}},
	{table: "pages", name: "pages.csv"},
	{table: "visits", name: "access.log", options: options{NoBots: new(false), TidyPaths: true}},
	{table: "visits", name: "caddy.log"},
	{table: "visits", name: "u_ex260306.log"},
}

func format9Lines(t *testing.T, name string) []string {
	return strings.Split(strings.TrimSpace(string(readFile(t, format9+name))), "\n")
}

// unpackFormat9 returns the database, with its paths moved to the fixture's folder.
func unpackFormat9(t *testing.T) *fixture {
	f := unpack(t, format9)
	f.edit("UPDATE tally_versions SET path = replace(path, '/srv/tally/', ?)", f.realFolder())
	return f
}

// loadFormat9Files runs the release's update and loads, and returns what became of each file.
func (f *fixture) loadFormat9Files() (results []store.Loaded) {
	feed := store.Feed{
		Table: "sales", Folder: f.dir,
		Files:   []store.Source{{Name: filepath.Join(f.dir, "in/Park/window.csv"), Kiosk: "Park"}},
		Options: options{Source: "Tills", Where: list("Item!=Cone"), Decimal: "."},
	}
	must(f.t, f.Update(f.t.Context(), feed, func(loaded store.Loaded, refusal error) {
		must(f.t, refusal)
		results = append(results, loaded)
	}))
	if f.query("SELECT name FROM pragma_table_info('sales') WHERE name = 'till'") == nil {
		f.edit("ALTER TABLE sales ADD till TEXT")
	}
	for _, file := range format9Files {
		results = append(results, f.loadGrown(file, ""))
	}
	return results
}

func (f *fixture) expectFormat9Rows(t *testing.T) {
	for name, columns := range map[string]string{
		"sales":  "load_id, kiosk, flavor, scoops, date, time, receipt, cents, till",
		"diary":  "load_id, runner, type, distance, date, time, activity_id, seconds",
		"visits": "load_id, visit_id, page_code, views, date, time",
		"loads":  "table_name, rows, left_out, first_date, last_date",
	} {
		f.expect("SELECT id, "+columns+" FROM "+name+" ORDER BY id", format9Lines(t, name+".txt")...)
	}
}

func TestFormat9KeepsRowsRulesAndEdits(t *testing.T) {
	t.Parallel()
	f := unpackFormat9(t)
	f.expectFormat9Rows(t)
	equal(t, "revenue", f.report("flavor-revenue", store.Selection{Top: -1})[:2],
		list("1|Lime|9|25.27", "2|Crème brûlée|9|22.5"))
	f.expect("SELECT * FROM selected_hours", "42")
	f.expectSound()
}

func TestFormat9KnowsItsFiles(t *testing.T) {
	t.Parallel()
	f := unpackFormat9(t)
	for _, loaded := range f.loadFormat9Files() {
		equal(t, "the load of "+loaded.File, loaded.ID, 0)
	}
	f.expectFormat9Rows(t)

	// The release stored the unended line as it stood, and kept a digest of that row.
	f.loadGrown(releaseFile{table: "sales", name: "unended.csv"}, "2.00\n")
	f.expect("SELECT count(*), sum(cents) FROM sales WHERE kiosk = 'Beach'", "6|4200")
	f.expectSound()
}

func TestFormat9LoadsAreUndone(t *testing.T) {
	t.Parallel()
	f := unpackFormat9(t)
	f.unload(2)
	f.expect(
		"SELECT receipt, scoops FROM sales WHERE date = '2026-06-02' AND kiosk = 'Park'",
		"R20|1",
		"R21|2",
		"R22|3",
	)
	f.unload(7)
	f.expect("SELECT distance FROM diary WHERE runner = 'Ada'", "2224")
	for _, line := range f.query("SELECT id FROM loads ORDER BY id DESC") {
		id, err := strconv.ParseInt(line, 10, 64)
		must(t, err)
		f.unload(id)
	}
	f.expect("SELECT flavor FROM sales", "Fig")
	f.expectSound()
}

// A database holds digests of bytes, rows, flags and requests. If one of them were computed
// in another way, a file that the database holds would look new.
func TestDigestsAreThoseOfFormat9(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	must(t, os.CopyFS(f.dir, os.DirFS(format9+"loaded")))
	f.loadFormat9Files()
	versions := f.query(`
		SELECT substr(path, ` + strconv.Itoa(len(f.realFolder())+1) + `), source,
		       replace(sets || filters, char(10), ';'), reading,
		       size, digest, head, unended, rows_digest, only_who, first_row
		FROM tally_versions ORDER BY id`)
	stamps := f.query("SELECT file, digest, settings FROM tally_files")
	equal(t, "digests", append(versions, stamps...), format9Lines(t, "digests.txt"))

	var requests []string
	for _, row := range format9Lines(t, "visits.txt") {
		requests = append(requests, strings.Split(row, "|")[2])
	}
	f.expect("SELECT visit_id FROM visits ORDER BY id", requests...)
}
