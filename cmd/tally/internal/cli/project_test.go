package cli

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store"
)

// runUpdate runs an update of a folder that holds a tally.toml and one file of sales.
func runUpdate(t *testing.T, toml string) (status int, stderr string, stored bool) {
	t.Helper()
	folder := t.TempDir()
	for name, text := range map[string]string{"tally.toml": toml, "a.csv": "kiosk,flavor,scoops\nPark,Mint,1\n"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	env := Env{Stdout: &out, Stderr: &out, Getenv: func(string) string { return "" }, Now: time.Now}
	status = Run(t.Context(), []string{"update", "-q", "--config", folder}, env)
	_, err := os.Stat(filepath.Join(folder, "tally.db"))
	return status, out.String(), err == nil
}

const (
	unfinishedSource = "[[source]]\nname = \"tills\"\ntable = \"sales\"\n"
	goodSource       = unfinishedSource + "files = \"*.csv\"\n"
)

func TestFaultsStopAnUpdateAtTheirLine(t *testing.T) {
	const report = goodSource + "[[output]]\nreport = \"top-flavors\"\nfile = \"top.txt\"\n"
	for toml, want := range map[string]string{
		goodSource + `date_order = "dmy"`:                                ":5: [[source]] has no key \"date_order\"\nhint: the nearest is date-order",
		goodSource + `again = true`:                                      "it would count rows twice",
		goodSource + `refresh = "yes"`:                                   ":5: refresh takes true or false",
		goodSource + `sheet = ["a", "b"]`:                                ":5: sheet takes one value",
		goodSource + `expect = 2`:                                        `:5: expect does not take "2"`,
		goodSource + `encoding = "zz"`:                                   `tally.toml:5: `,
		goodSource + "merge = true\nrefresh = true":                      ":6: refresh = true is a second answer",
		goodSource + goodSource:                                          `:6: the source on line 1 is named "tills" too`,
		unfinishedSource:                                                 ":1: [[source]] needs files",
		unfinishedSource + `files = "{shop}.csv"`:                        ":4: files has {shop}, which is not one of",
		unfinishedSource + `files = "{runner}.csv"`:                      ":4: files has {runner}, but sales has no such field",
		unfinishedSource + `files = "in\tills.csv"`:                      "hint: write a path with /",
		report + `period = "soon"`:                                       `tally.toml:8: `,
		report + `top = -1`:                                              `:8: top does not take "-1"`,
		report + `time-limit = "0s"`:                                     ":8: time-limit must be more than 0",
		goodSource + `decimal = true`:                                    ":5: decimal does not take true or false\nhint: the decimal mark:",
		goodSource + "[[output]]\nreport = \"kiosks\"\nfile = \"a.pdf\"": `:7: file ends in ".pdf"`,
		report + `kiosks = "Park"`:                                       "the nearest is kiosk",
	} {
		status, stderr, stored := runUpdate(t, toml)
		if status != 2 || stored || !strings.Contains(stderr, want) {
			t.Errorf("%s\ngives status %d, a database %v, and %q; want %q", toml, status, stored, stderr, want)
		}
	}
}

func TestFileFromNotepad(t *testing.T) {
	if status, stderr, stored := runUpdate(t, "\ufeff"+strings.ReplaceAll(goodSource, "\n", "\r\n")); status != 0 || stderr != "" || !stored {
		t.Errorf("status %d, a database %v: %s", status, stored, stderr)
	}
}

func TestBackslashThatMatchesNothingGetsAHint(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a backslash parts folders here")
	}
	if _, stderr, _ := runUpdate(t, unfinishedSource+`files = 'tills\*.csv'`); !strings.Contains(stderr, "write a path with /") {
		t.Errorf("got %q", stderr)
	}
}

func TestFlagsAreWordedAsKeys(t *testing.T) {
	for want, flags := range map[string][]store.Flag{
		`skip-bad = true`:   {{Name: "skip-bad"}},
		`no-bots = false`:   {{Name: "no-bots", Value: "false"}},
		`missing = "false"`: {{Name: "missing", Value: "false"}},
		`file`:              {{Name: "output"}},
		`--dry-run`:         {{Name: "dry-run"}},
		`map = ["a=\"A\"", "b=B"] and unit = "km"`: {{Name: "map", Value: `a="A"`}, {Name: "unit", Value: "km"}, {Name: "map", Value: "b=B"}},
	} {
		if got := asKeys(flags); got != want {
			t.Errorf("%v is worded %s, want %s", flags, got, want)
		}
	}
}
