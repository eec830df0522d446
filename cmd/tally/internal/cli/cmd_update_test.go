package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

const (
	unfinishedSource = "[[source]]\nname = \"tills\"\ntable = \"sales\"\n"
	goodSource       = unfinishedSource + "files = \"*.csv\"\n"
)

// updateOutcome is what came of a quiet update.
type updateOutcome struct {
	status      int
	printed     string
	hasDatabase bool
}

// updateFiles runs an update of a folder that holds some files, by name.
func updateFiles(t *testing.T, files map[string]string) updateOutcome {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	env := Env{Stdout: &out, Stderr: &out, Getenv: func(string) string { return "" }, Now: time.Now}
	status := Run(t.Context(), []string{"update", "-q", "--config", folder}, env)
	_, err := os.Stat(filepath.Join(folder, "tally.db"))
	return updateOutcome{status: status, printed: out.String(), hasDatabase: err == nil}
}

// updateWith runs an update of a folder that holds a tally.toml and one file of sales.
func updateWith(t *testing.T, toml string) updateOutcome {
	t.Helper()
	return updateFiles(t, map[string]string{"tally.toml": toml, "a.csv": "kiosk,flavor,scoops\nPark,Mint,1\n"})
}

func TestFaultsStopAnUpdateAtTheirLine(t *testing.T) {
	const report = goodSource + "[[output]]\nreport = \"top-flavors\"\nfile = \"top.txt\"\n"
	for _, c := range []struct{ toml, says string }{
		{
			goodSource + `date_order = "dmy"`,
			":5: [[source]] has no key \"date_order\"\nhint: the nearest is date-order",
		},
		{goodSource + `again = true`, "it would count rows twice"},
		{goodSource + `refresh = "yes"`, ":5: refresh takes true or false"},
		{goodSource + `decimal = true`, ":5: decimal does not take true or false\nhint: the decimal mark:"},
		{goodSource + `sheet = ["a", "b"]`, ":5: sheet takes one value"},
		{goodSource + `expect = 2`, `:5: expect does not take "2"`},
		{goodSource + `encoding = "zz"`, `tally.toml:5: `},
		{goodSource + "merge = true\nrefresh = true", ":6: refresh = true is a second answer"},
		{goodSource + goodSource, `:6: the source on line 1 is named "tills" too`},
		{unfinishedSource, ":1: [[source]] needs files"},
		{unfinishedSource + `files = "{shop}.csv"`, ":4: files has {shop}, which is not one of"},
		{unfinishedSource + `files = "{runner}.csv"`, ":4: files has {runner}, but sales has no such field"},
		{unfinishedSource + `files = "in\tills.csv"`, "hint: write a path with /"},
		{report + `period = "soon"`, `tally.toml:8: `},
		{report + `top = -1`, `:8: top does not take "-1"`},
		{report + `time-limit = "0s"`, ":8: time-limit must be more than 0"},
		{report + `kiosks = "Park"`, "the nearest is kiosk"},
		{goodSource + "[[output]]\nreport = \"kiosks\"\nfile = \"a.pdf\"", `:7: file ends in ".pdf"`},
	} {
		got := updateWith(t, c.toml)
		if got.status != 2 || got.hasDatabase || !strings.Contains(got.printed, c.says) {
			t.Errorf("%s\ngives %+v; want %q", c.toml, got, c.says)
		}
	}
}

func TestFileFromNotepad(t *testing.T) {
	got := updateWith(t, "\ufeff"+strings.ReplaceAll(goodSource, "\n", "\r\n"))
	if got != (updateOutcome{hasDatabase: true}) {
		t.Errorf("got %+v", got)
	}
}

func TestBackslashThatMatchesNothingGetsAHint(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a backslash parts folders here")
	}
	got := updateWith(t, unfinishedSource+`files = 'tills\*.csv'`)
	if !strings.Contains(got.printed, "write a path with /") {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyFiveRefusalsComeInFull(t *testing.T) {
	for _, badFiles := range []int{5, 6} {
		files := map[string]string{"tally.toml": goodSource}
		for i := range badFiles {
			files[fmt.Sprint(i, ".csv")] = "kiosk,flavor,scoops\nPark,Mint,many\n"
		}
		got := updateFiles(t, files)
		causes := strings.Count(got.printed, `"many"`)
		hints := strings.Count(got.printed, "skip-bad = true")
		if causes != badFiles || hints != 5 {
			t.Errorf("%d bad files give %d causes and %d hints:\n%s", badFiles, causes, hints, got.printed)
		}
	}
}
