//go:build unix

package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

// Run keeps no rows for some reports and selections. Whichever those are, it must print what a database gives.
func TestRunAnswersAsALoadedDatabaseDoes(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	must(t, os.CopyFS(f.path("testdata"), os.DirFS("../../testdata")))
	files := map[string][]string{
		"sales":  {"testdata/chain/months/2026-05.csv.gz"},
		"visits": {"testdata/school/access.log", "--pages", "testdata/school/pages.csv"},
	}
	f.tally("load", "pages", "testdata/school/pages.csv")
	for log, args := range files {
		f.tally("load", log, args[0])
	}
	selections := []string{
		"", "--kiosk Pier --kiosk Nowhere", "--flavor @Sorbets --by kiosk", "--rollup flavor --by kiosk --pivot",
		"--by page", "--by weekday", "--by month", "--since 2026-05-20", "--period 2026-05 --compare previous",
	}
	for _, report := range store.Reports() {
		log, _ := report.Tables()
		if files[log] == nil {
			continue
		}
		for _, selection := range unlessShort(selections, selections[:2]) {
			flags := append(strings.Fields(selection), "--format", "table")
			want, wantErr := f.command("tally", slices.Concat([]string{"report", report.Name}, flags)...).Output()
			got, err := f.command("tally", slices.Concat([]string{"run", report.Name}, files[log], flags)...).Output()
			if string(got) != string(want) || statusOf(err) != statusOf(wantErr) {
				t.Errorf("%s %s: run gives %v\n%s\nbut report gives %v\n%s",
					report.Name, flags, err, got, wantErr, want)
			}
		}
	}

	f.tally("report", "top-flavors", "-o", "report-{week}.txt")
	f.tally("run", "top-flavors", files["sales"][0], "-o", "run-{week}.txt")
	want := f.expect(0, f.command("sh", "-c", "cat report-*.txt"))
	if got := f.expect(0, f.command("sh", "-c", "cat run-*.txt")); got != want {
		t.Errorf("a file for each week: run writes\n%s\nbut report writes\n%s", got, want)
	}
}
