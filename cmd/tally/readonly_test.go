//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// These users need not exist.
const owner, guest = 60001, 60002

// folderModes are those of a folder in which a guest cannot create files, and of one in which anyone can.
var folderModes = []os.FileMode{0o755, 0o777 | os.ModeSticky}

// tallyAs returns a tally command that runs as a user.
type tallyAs func(uid uint32, args ...string) *exec.Cmd

// newSharedFolder returns a folder that the caller may open to other users, and a function to run tally in it.
func newSharedFolder(t *testing.T) (folder, tallyAs) {
	if os.Geteuid() != 0 {
		skipUnlessCI(t, "acting as two users takes root")
	}
	f := folder{t, reachableTempDir(t)}
	self, err := os.Executable()
	must(t, err)
	// If this process wrote the copy, a child of a parallel test could hold it open, and it would not run.
	f.expect(0, f.command("cp", self, "tally"))
	must(t, os.Chmod(f.path("tally"), 0o755))

	// Under -cover, tally writes its counts as it exits, and complains if it cannot. Only root can reach the folder
	// that `go test` has for them, so other users' counts go to one that is thrown away.
	coverDir := reachableTempDir(t)
	must(t, os.Chmod(coverDir, 0o777))

	return f, func(uid uint32, args ...string) *exec.Cmd {
		cmd := f.command(f.path("tally"), args...)
		cmd.Env = append(cmd.Env, "GOCOVERDIR="+coverDir)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uid, Gid: uid}}
		return cmd
	}
}

// reachableTempDir is t.TempDir without the private folder above it.
func reachableTempDir(t *testing.T) string {
	dir, err := os.MkdirTemp("", "tally-users-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func TestUserWhoMayOnlyRead(t *testing.T) {
	t.Parallel()
	loads := unlessShort(20, 3)
	for _, mode := range folderModes {
		f, as := newSharedFolder(t)
		must(t, os.Chown(f.dir, owner, owner))
		must(t, os.Chmod(f.dir, mode))
		file := f.sales("park", 700)
		f.expect(0, as(owner, "load", "sales", file))
		f.expect(0, as(guest, "check"))
		f.expect(1, as(guest, "load", "sales", file, "--again"))
		f.expectOneFile()

		var reading sync.WaitGroup
		reading.Go(func() {
			for range 2 * loads {
				var rows, scoops int
				out := f.expect(0, as(guest, "sql", countRowsAndTotals, "--format", "answer"))
				_, err := fmt.Sscan(out, &rows, &scoops)
				if err != nil || rows != scoops || rows%700 != 0 {
					t.Errorf("the guest saw %q", out)
				}
			}
		})
		for range loads {
			f.expect(0, as(owner, "load", "sales", file, "--again"))
		}
		reading.Wait()
		out := f.expect(0, as(guest, "report", "top-flavors", "--top", "1", "--format", "csv"))
		if !strings.HasSuffix(out, fmt.Sprint("flavor0,", 100*(loads+1))) {
			t.Errorf("the guest's report is %q", out)
		}
	}
}

func TestUserWhoMayOnlyReadMeetsAJournal(t *testing.T) {
	t.Parallel()
	needSQLiteShell(t)
	f, as := newSharedFolder(t)
	must(t, os.Chmod(f.dir, 0o755))
	f.tally("load", "sales", f.sales("park", 700))
	expectAll := func(when string) {
		if out := f.expect(0, as(guest, "sql", countRowsAndTotals, "--format", "answer")); out != "700 700" {
			t.Errorf("%s the guest saw %q", when, out)
		}
	}
	for _, mode := range []string{"PERSIST", "TRUNCATE", "DELETE"} {
		f.expect(0, f.command("sqlite3", "tally.db", "PRAGMA journal_mode = "+mode, "CREATE TABLE "+mode+"d (x)"))
		expectAll("under " + mode)
	}

	// With so small a cache the change reaches the file, and then the shell kills itself.
	f.expect(killed, f.command("sqlite3", "tally.db", "PRAGMA cache_size = 1", "BEGIN", "DELETE FROM sales",
		"CREATE TABLE large AS SELECT zeroblob(1000000)", ".shell kill -9 $PPID"))
	if out := f.expect(1, as(guest, "report", "top-flavors")); !strings.Contains(out, "must be rolled back") {
		t.Errorf("the guest was told: %s", out)
	}
	f.expectRows(700)
	expectAll("after the owner's command")
}

func TestStatusOfUserWhoMayOnlyRead(t *testing.T) {
	t.Parallel()
	f, as := newSharedFolder(t)
	must(t, os.Chown(f.dir, owner, owner))
	must(t, os.Chmod(f.dir, 0o755))
	f.appendTo("tally.toml", tills+"expect = \"2d\"\n")
	f.appendTo("a.csv", "kiosk,flavor,scoops,date\nPark,Mint,1,2020-01-05\n")
	f.expect(0, as(owner, "update"))
	out := f.expect(6, as(guest, "status", "--stale", "--format", "csv"))
	if !strings.HasSuffix(out, "tills,Park,1,2020-01-05,stale") {
		t.Errorf("the guest saw %q", out)
	}
	f.expectOneFile()
}

func TestOutputKeepsItsGroup(t *testing.T) {
	t.Parallel()
	const webServer = 60003
	// Root may give a file to any group. The owner is not in this one.
	for _, writer := range []uint32{0, owner} {
		f, as := newSharedFolder(t)
		f.appendTo("top.csv", "old, and longer than the new text, which must not end in it\n")
		must(t, os.Chown(f.dir, owner, owner))
		must(t, os.Chown(f.path("top.csv"), owner, webServer))
		must(t, os.Chmod(f.path("top.csv"), 0o640))
		f.expect(0, as(writer, "run", "top-flavors", f.sales("park", 1), "-o", "top.csv"))
		text, _ := os.ReadFile(f.path("top.csv"))
		info, err := os.Stat(f.path("top.csv"))
		must(t, err)
		ids := info.Sys().(*syscall.Stat_t)
		keptRights := ids.Uid == owner && ids.Gid == webServer && info.Mode() == 0o640
		if !keptRights || string(text) != "rank,flavor,scoops\n1,flavor0,1\n" {
			t.Errorf("user %d leaves %d:%d %v, with %q", writer, ids.Uid, ids.Gid, info.Mode(), text)
		}
	}
}

func TestFolderThatCannotBeReadIsFailed(t *testing.T) {
	t.Parallel()
	f, as := newSharedFolder(t)
	must(t, os.Chown(f.dir, owner, owner))
	must(t, os.Mkdir(f.path("Park"), 0o755))
	f.appendTo("tally.toml", "[[source]]\nname = 'tills'\ntable = 'sales'\nfiles = '{kiosk}/*.csv'\n")
	f.appendTo("Park/a.csv", "flavor,scoops\nMint,1\n")
	for _, step := range []struct {
		mode   os.FileMode
		status int
		want   string
	}{{0o755, 0, "tills,Park,1,,ok"}, {0o700, 3, "tills,Park,1,,failed"}, {0o755, 0, "tills,Park,1,,ok"}} {
		must(t, os.Chmod(f.path("Park"), step.mode))
		f.expect(step.status, as(owner, "update", "-q"))
		if out := f.expect(0, as(owner, "status", "--format", "csv")); !strings.Contains(out, step.want) {
			t.Errorf("with mode %o: %s", step.mode, out)
		}
	}
	f.expectRows(1)
}
