//go:build unix

package main

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

var kills = flag.Int("kills", 8, "how many loads TestKilledLoad kills")

// folder is a working directory for processes.
type folder struct {
	*testing.T
	dir string
}

func newFolder(t *testing.T) folder { return folder{t, t.TempDir()} }

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

// sales writes a file of sales at one kiosk, and returns its name.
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
	cmd.Dir, cmd.Env = f.dir, append(os.Environ(), "TALLY_DB=")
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

const countBothWays = "SELECT (SELECT count(*) FROM sales), (SELECT sum(scoops) FROM flavor_ranking)"

// rows checks that the database is sound, and counts its sales. With no database there are none.
func (f folder) rows() (rows int) {
	f.Helper()
	out, err := f.command("tally", "sql", countBothWays, "--format", "answer").CombinedOutput()
	if statusOf(err) == 4 {
		return 0
	}
	var scoops int
	if _, scanErr := fmt.Sscan(string(out), &rows, &scoops); err != nil || scanErr != nil || rows != scoops {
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

// stored returns the bytes in the database and its journals.
func (f folder) stored() (size int64) {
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
	cmd, goal := f.command("tally", args...), f.stored()+growth
	must(f.T, cmd.Start())
	ended := make(chan int, 1)
	go func() { ended <- statusOf(cmd.Wait()) }()
	for f.stored() < goal {
		select {
		case status := <-ended:
			return status
		case <-time.After(100 * time.Microsecond):
		}
	}
	_ = cmd.Process.Signal(signal)
	return <-ended
}

// spareKills is how many more tries a test gets while every load has outrun its kill.
const spareKills = 20

func TestKilledLoad(t *testing.T) {
	const rows = 120_000
	source := newFolder(t)
	small, large := source.path(source.sales("small", 10)), source.path(source.sales("large", rows))
	source.tally("load", "sales", large)
	whole, random := source.stored(), rand.New(rand.NewPCG(1, 2))
	tries := *kills
	if testing.Short() {
		tries = 2
	}

	// landed counts the kills that left a load half written, by the sales that were there before it.
	landed := map[int]int{}
	for i := 0; i < tries || len(landed) < 2; i++ {
		if i == tries+spareKills {
			t.Fatalf("kills must land in mid-load on both a new and a used database; by earlier sales, these did: %v", landed)
		}
		// Half of the loads create their database, and one in four gets Ctrl-C instead.
		f, before, signal := newFolder(t), i%2*10, []syscall.Signal{syscall.SIGKILL, syscall.SIGINT}[i%8/6]
		if before > 0 {
			f.tally("load", "sales", small)
		}
		status := f.signalOnceGrown(signal, 1+random.Int64N(whole), "load", "sales", large)
		found := f.rows()
		if found != before+rows && (found != before || status == 0) || status == 1 && found != before {
			t.Fatalf("after %v and status %d, the database holds %d sales", signal, status, found)
		}
		if status == -1 && found == before {
			landed[before]++
		}
		f.tally("load", "sales", large)
		f.expectRows(before + rows)
		must(t, os.RemoveAll(f.dir))
	}
	t.Logf("kills in mid-load, by earlier sales: %v", landed)
}

func TestKilledRefresh(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes back 120,000 rows three times")
	}
	const rows, fewer = 120_000, 100_000
	f := newFolder(t)
	f.tally("load", "sales", f.sales("park", rows))
	// Every flavor is renamed, so the refresh takes back each row and adds others.
	text, err := os.ReadFile(f.path(f.sales("park", fewer)))
	must(t, err)
	must(t, os.WriteFile(f.path("park.csv"), []byte(strings.ReplaceAll(string(text), ",flavor", ",renamed")), 0o644))
	refresh := []string{"load", "sales", "park.csv", "--refresh", "--map", "flavor=renamed"}

	// One kill comes at the first write, and one once most of the work is done.
	for _, growth := range []int64{1, 2 * f.stored()} {
		if status := f.signalOnceGrown(syscall.SIGKILL, growth+64<<10, refresh...); status != -1 {
			t.Fatalf("the refresh ended with status %d before it had written %d bytes", status, growth)
		}
		f.expectRows(rows)
	}
	f.tally(refresh...)
	f.expectRows(fewer)
	f.tally("unload", "2")
	f.expectRows(rows)
}

func TestTwentyLoadsOnANewDatabase(t *testing.T) {
	for name, kinds := range map[string]int{"different files": 20, "the same file": 1} {
		t.Run(name, func(t *testing.T) {
			f, want := newFolder(t), 0
			var files []string
			for i := range kinds {
				// Large and small loads create a database in different ways.
				rows := map[bool]int{true: 101_000, false: 500}[i%10 == 0 && !testing.Short()]
				files, want = append(files, f.sales(fmt.Sprint("kiosk", i), rows)), want+rows
			}
			var loads sync.WaitGroup
			for i := range 20 {
				loads.Go(func() {
					if out := f.tally("load", "-q", "sales", files[i%kinds]); out != "" {
						t.Errorf("a healthy load printed %q", out)
					}
				})
			}
			loads.Wait()
			f.expectRows(want)
			if left, _ := filepath.Glob(f.path("tally.db?*")); left != nil {
				t.Errorf("%s were left behind", left)
			}
		})
	}
}

func TestFullDisk(t *testing.T) {
	if testing.Short() {
		t.Skip("it loads 200,000 rows eight times")
	}
	// A limit on file size fails writes as a full disk does, and needs no privilege.
	// The smaller stops the temporary file, and the larger the database.
	for _, blocks := range []int{100, 4000} {
		for _, before := range []int{0, 10} {
			f := newFolder(t)
			if before > 0 {
				f.tally("load", "sales", f.sales("small", before))
			}
			large := f.sales("large", 200_000)
			f.expect(1, f.command("sh", "-c", fmt.Sprintf("ulimit -f %d; exec tally load sales %s", blocks, large)))
			f.expectRows(before)
			f.tally("load", "sales", large)
			f.expectRows(before + 200_000)
		}
	}
}

// users returns a folder that anyone can reach, and a way to run tally in it as any user.
func users(t *testing.T) (folder, func(uid uint32, args ...string) *exec.Cmd) {
	if os.Geteuid() != 0 {
		skipUnlessCI(t, "acting as two users takes root")
	}
	dir, err := os.MkdirTemp("", "tally-users-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	self, err := os.Executable()
	must(t, err)
	binary, err := os.ReadFile(self)
	must(t, err)
	f := folder{t, dir}
	must(t, os.WriteFile(f.path("tally"), binary, 0o755))
	return f, func(uid uint32, args ...string) *exec.Cmd {
		cmd := f.command(f.path("tally"), args...)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uid, Gid: uid}}
		return cmd
	}
}

func TestUserWhoMayOnlyRead(t *testing.T) {
	const owner, guest = 60001, 60002
	for _, mode := range []os.FileMode{0o755, 0o777 | os.ModeSticky} {
		f, as := users(t)
		must(t, os.Chown(f.dir, owner, owner))
		must(t, os.Chmod(f.dir, mode))
		file := f.sales("park", 700)
		f.expect(0, as(owner, "load", "sales", file))
		f.expect(0, as(guest, "check"))
		f.expect(1, as(guest, "load", "sales", file, "--again"))
		if left, _ := filepath.Glob(f.path("tally.db?*")); left != nil {
			t.Fatalf("the guest left %s behind", left)
		}

		var reading sync.WaitGroup
		reading.Go(func() {
			for range 40 {
				var rows, scoops int
				out := f.expect(0, as(guest, "sql", countBothWays, "--format", "answer"))
				if _, err := fmt.Sscan(out, &rows, &scoops); err != nil || rows != scoops || rows%700 != 0 {
					t.Errorf("the guest saw %q", out)
				}
			}
		})
		for range 20 {
			f.expect(0, as(owner, "load", "sales", file, "--again"))
		}
		reading.Wait()
		if out := f.expect(0, as(guest, "report", "top-flavors", "--top", "1", "--format", "csv")); !strings.HasSuffix(out, "flavor0,2100") {
			t.Errorf("the guest's report is %q", out)
		}
	}
}

func TestInterruptWhileWaitingForInput(t *testing.T) {
	f := newFolder(t)
	cmd := f.command("tally", "load", "sales")
	stdin, err := cmd.StdinPipe()
	must(t, err)
	must(t, cmd.Start())
	// More than a pipe holds, so the process is reading by the time this returns.
	_, err = stdin.Write(bytes.Repeat([]byte("\n"), 1<<20))
	must(t, err)
	must(t, cmd.Process.Signal(os.Interrupt))
	if status := statusOf(cmd.Wait()); status != 1 {
		t.Errorf("the status is %d", status)
	}
	f.expectRows(0)
}
