//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// folder is a working directory for processes.
type folder struct {
	*testing.T
	dir string
}

func newFolder(t *testing.T) folder { return folder{t, t.TempDir()} }

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

// sales writes a file of sales at one kiosk, each of one scoop, and returns its name. They have seven flavors, and
// are spread over four weeks.
func (f folder) sales(kiosk string, rows int) string {
	text := []byte("kiosk,flavor,scoops,date\n")
	for i := range rows {
		text = fmt.Appendf(text, "%s,flavor%d,1,2026-03-%02d\n", kiosk, i%7, 1+i*28/rows)
	}
	must(f.T, os.WriteFile(f.path(kiosk+".csv"), text, 0o644))
	return kiosk + ".csv"
}

func (f folder) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = f.dir
	cmd.Env = append(os.Environ(), "TALLY_DB=")
	return cmd
}

// expect runs a command that must exit with a status, and returns what it printed.
func (f folder) expect(status int, cmd *exec.Cmd) string {
	f.Helper()
	out, err := cmd.CombinedOutput()
	if statusOf(err) != status {
		f.Errorf("%s: %v, want status %d\n%s", cmd, err, status, out)
	}
	return strings.TrimSpace(string(out))
}

func (f folder) tally(args ...string) string {
	f.Helper()
	return f.expect(0, f.command("tally", args...))
}

// update runs an update that must be healthy.
func (f folder) update() {
	f.Helper()
	if out := f.tally("update", "-q"); out != "" {
		f.Errorf("a healthy update printed:\n%s", out)
	}
}

// countRowsAndTotals gives two equal numbers for a sound database in which each sale is of one scoop.
const countRowsAndTotals = "SELECT (SELECT count(*) FROM sales), (SELECT sum(scoops) FROM flavor_ranking)"

// rows checks that the database is sound, and counts its sales. With no database there are none.
func (f folder) rows() int {
	f.Helper()
	out, err := f.command("tally", "sql", countRowsAndTotals, "--format", "answer").CombinedOutput()
	const noDatabase = 4
	if statusOf(err) == noDatabase {
		return 0
	}
	var rows, scoops int
	_, scanErr := fmt.Sscan(string(out), &rows, &scoops)
	if err != nil || scanErr != nil || rows != scoops {
		f.Fatalf("counting the sales: %v: %s", err, out)
	}
	f.tally("check")
	return rows
}

func (f folder) expectRows(want int) {
	f.Helper()
	if got := f.rows(); got != want {
		f.Fatalf("the database holds %d sales, want %d", got, want)
	}
}

// storedBytes returns the size of the database and its journals.
func (f folder) storedBytes() int64 {
	var size int64
	for _, suffix := range []string{"", "-wal", "-journal"} {
		if info, err := os.Stat(f.path("tally.db" + suffix)); err == nil {
			size += info.Size()
		}
	}
	return size
}

// signalOnceGrown runs tally, signals it when the database's files have grown by
// some bytes, and returns its status. A tally that ends sooner gets no signal.
func (f folder) signalOnceGrown(signal syscall.Signal, growth int64, args ...string) int {
	f.Helper()
	goal := f.storedBytes() + growth
	cmd := f.command("tally", args...)
	must(f.T, cmd.Start())
	ended := make(chan int, 1)
	go func() { ended <- statusOf(cmd.Wait()) }()
	for f.storedBytes() < goal {
		select {
		case status := <-ended:
			return status
		case <-time.After(100 * time.Microsecond):
		}
	}
	_ = cmd.Process.Signal(signal)
	return <-ended
}

func (f folder) appendTo(name, text string) {
	f.Helper()
	file, err := os.OpenFile(f.path(name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	must(f.T, err)
	defer file.Close()
	_, err = file.WriteString(text)
	must(f.T, err)
}

// writeAt writes a file, and gives it a time.
func (f folder) writeAt(name, text string, at time.Time) {
	f.Helper()
	must(f.T, os.WriteFile(f.path(name), []byte(text), 0o644))
	must(f.T, os.Chtimes(f.path(name), at, at))
}

func (f folder) expectAnswer(query, want string) {
	f.Helper()
	if got := f.tally("sql", query, "--format", "answer"); got != want {
		f.Errorf("%s gives %q, want %q", query, got, want)
	}
}

// expectOneFile checks that nothing is left beside the database.
func (f folder) expectOneFile() {
	f.Helper()
	if left, _ := filepath.Glob(f.path("tally.db?*")); left != nil {
		f.Errorf("%s were left behind", left)
	}
}

func needSQLiteShell(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("sqlite3"); err != nil {
		skipUnlessCI(t, "the sqlite3 shell is not installed")
	}
}

// unlessShort returns full, or short under -short.
func unlessShort[T any](full, short T) T {
	if testing.Short() {
		return short
	}
	return full
}
