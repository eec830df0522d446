//go:build unix

package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
)

const (
	releaseFolder = "../../testdata/format5/"
	releaseSales  = 44
)

// unpackRelease gives a folder the database that the first release wrote, and returns its bytes.
func unpackRelease(f folder) []byte {
	packed, err := os.ReadFile(releaseFolder + "tally.db.gz")
	must(f.T, err)
	r, err := gzip.NewReader(bytes.NewReader(packed))
	must(f.T, err)
	content, err := io.ReadAll(r)
	must(f.T, err)
	must(f.T, os.WriteFile(f.path("tally.db"), content, 0o644))
	return content
}

// expectReleaseAnswers compares the three reports with the release's. tally returns what a command prints.
func expectReleaseAnswers(f folder, tally func(args ...string) string) {
	f.Helper()
	for _, args := range [][]string{
		{"top-flavors", "--all", "--top", "0"},
		{"above-average"},
		{"top-bigram", "--top", "0"},
	} {
		want, err := os.ReadFile(releaseFolder + "answers/" + args[0] + ".csv")
		must(f.T, err)
		got := tally(append([]string{"report", "--format", "csv"}, args...)...)
		if got != strings.TrimSpace(string(want)) {
			f.Errorf("%s gives:\n%s\nbut the release gave:\n%s", args[0], got, want)
		}
	}
}

func TestUserWhoMayOnlyReadTheReleasesDatabase(t *testing.T) {
	t.Parallel()
	for _, mode := range folderModes {
		f, as := newSharedFolder(t)
		before := unpackRelease(f)
		must(t, os.Chown(f.path("tally.db"), owner, owner))
		must(t, os.Chmod(f.dir, mode))

		expectReleaseAnswers(f, func(args ...string) string { return f.expect(0, as(guest, args...)) })
		f.expect(0, as(guest, "loads"))
		f.expect(0, as(guest, "check"))

		after, err := os.ReadFile(f.path("tally.db"))
		must(t, err)
		if !bytes.Equal(before, after) {
			t.Error("the guest changed the database")
		}
		f.expectOneFile()
	}
}

// The first write is the one that upgrades the file.
func TestKilledFirstWriteToTheReleasesDatabase(t *testing.T) {
	t.Parallel()
	needSQLiteShell(t)
	const newRows = 100_000
	files := newFolder(t)
	large := files.path(files.sales("large", newRows))

	// Sales of no scoops give an upgrade work to do, and change no answer.
	padding := unlessShort(20_000, 2_000)
	unpackRelease(files)
	files.expect(0, files.command("sqlite3", "tally.db", fmt.Sprintf(`
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
		INSERT INTO sales (kiosk, flavor, scoops) SELECT 'Park', 'Mango', 0 FROM n`, padding)))
	padded, err := os.ReadFile(files.path("tally.db"))
	must(t, err)
	oldRows := releaseSales + padding

	// killInMidWrite returns the folder of a load that was killed before it could commit.
	killInMidWrite := func(growth int64) folder {
		for range spareKills {
			f := newFolder(t)
			must(t, os.WriteFile(f.path("tally.db"), padded, 0o644))
			status := f.signalOnceGrown(syscall.SIGKILL, growth, "load", "sales", large)
			found := f.tally("sql", "SELECT count(*) FROM sales", "--format", "answer")
			f.tally("check")
			outranTheKill := found == fmt.Sprint(oldRows+newRows)
			if outranTheKill {
				continue
			}
			if found != fmt.Sprint(oldRows) || status != killed {
				t.Fatalf("after status %d, the database holds %s sales", status, found)
			}
			return f
		}
		t.Fatalf("no kill landed in mid-write, %d bytes in", growth)
		return folder{}
	}
	// The first kill comes with the first page that is written, and the second well into the write.
	for _, growth := range unlessShort([]int64{1, 1 << 20}, []int64{1}) {
		f := killInMidWrite(growth)
		expectReleaseAnswers(f, f.tally)
		f.tally("load", "sales", f.sales("small", 10))
		f.tally("check")
	}
}
