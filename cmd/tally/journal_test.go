//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestUserWhoMayOnlyReadMeetsAJournal(t *testing.T) {
	if _, err := exec.LookPath("sqlite3"); err != nil {
		skipUnlessCI(t, "the sqlite3 shell is not installed")
	}
	const guest = 60002
	f, as := users(t)
	must(t, os.Chmod(f.dir, 0o755))
	f.tally("load", "sales", f.sales("park", 700))
	expectAll := func(when string) {
		if out := f.expect(0, as(guest, "sql", countBothWays, "--format", "answer")); out != "700 700" {
			t.Errorf("%s the guest saw %q", when, out)
		}
	}
	for _, mode := range []string{"PERSIST", "TRUNCATE", "DELETE"} {
		f.expect(0, f.command("sqlite3", "tally.db", "PRAGMA journal_mode = "+mode, "CREATE TABLE "+mode+"d (x)"))
		expectAll("under " + mode)
	}

	// With so small a cache the change reaches the file, and then the shell kills itself.
	f.expect(-1, f.command("sqlite3", "tally.db", "PRAGMA cache_size = 1", "BEGIN", "DELETE FROM sales",
		"CREATE TABLE large AS SELECT zeroblob(1000000)", ".shell kill -9 $PPID"))
	if out := f.expect(1, as(guest, "report", "top-flavors")); !strings.Contains(out, "must be rolled back") {
		t.Errorf("the guest was told: %s", out)
	}
	f.expectRows(700)
	expectAll("after the owner's command")
}
