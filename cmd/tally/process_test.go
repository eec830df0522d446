//go:build unix

package main

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
)

var kills = flag.Int("kills", 8, "how many loads TestKilledLoad kills")

// spareKills is how many more tries a test gets while every load has outrun its kill.
const spareKills = 20

func TestKilledLoad(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it loads 120,000 rows twice for each kill")
	}
	const smallRows, largeRows = 10, 120_000
	files := newFolder(t)
	small := files.path(files.sales("small", smallRows))
	large := files.path(files.sales("large", largeRows))
	files.tally("load", "sales", large)
	fullSize := files.storedBytes()
	random := rand.New(rand.NewPCG(1, 2))

	// landed counts the kills that left a load half written, by the sales that were there before it.
	landed := map[int]int{}
	for i := 0; i < *kills || len(landed) < 2; i++ {
		if i == *kills+spareKills {
			t.Fatalf("kills must land in mid-load on both a new and a used database; by earlier sales: %v", landed)
		}
		f := newFolder(t)
		// Half of the loads create their database, and two in eight get Ctrl-C instead.
		before := 0
		if i%2 == 1 {
			f.tally("load", "sales", small)
			before = smallRows
		}
		signal := syscall.SIGKILL
		if i%8 >= 6 {
			signal = syscall.SIGINT
		}
		status := f.signalOnceGrown(signal, 1+random.Int64N(fullSize), "load", "sales", large)
		added := f.rows() - before
		if !isAllOrNothing(status, added, largeRows) {
			t.Fatalf("after %v and status %d, the database has gained %d sales", signal, status, added)
		}
		if status == killed && added == 0 {
			landed[before]++
		}
		f.tally("load", "sales", large)
		f.expectRows(before + largeRows)
		must(t, os.RemoveAll(f.dir))
	}
	t.Logf("kills in mid-load, by earlier sales: %v", landed)
}

// isAllOrNothing reports whether a load added all its rows or none, as its status says. One that was killed may have
// done either.
func isAllOrNothing(status, added, all int) bool {
	switch status {
	case 0:
		return added == all
	case killed:
		return added == all || added == 0
	}
	return added == 0
}

// This test is not parallel, since each kill has only one try to land in time.
func TestKilledReplace(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes back 120,000 rows three times")
	}
	const rows, fewer = 120_000, 100_000
	f := newFolder(t)
	f.tally("load", "sales", f.sales("park", rows))
	// Every flavor is renamed, so the load takes back each row and adds others.
	text, err := os.ReadFile(f.path(f.sales("park", fewer)))
	must(t, err)
	renamed := strings.ReplaceAll(string(text), ",flavor", ",renamed")
	must(t, os.WriteFile(f.path("park.csv"), []byte(renamed), 0o644))
	replace := []string{"load", "sales", "park.csv", "--replace", "--map", "flavor=renamed"}

	// One kill comes at the first write, and one once most of the work is done.
	for _, growth := range []int64{1, 2 * f.storedBytes()} {
		if status := f.signalOnceGrown(syscall.SIGKILL, growth+64<<10, replace...); status != killed {
			t.Fatalf("the load ended with status %d before it had written %d bytes", status, growth)
		}
		f.expectRows(rows)
	}
	f.tally(replace...)
	f.expectRows(fewer)
	f.tally("unload", "2")
	f.expectRows(rows)
}

func TestManyLoadsOnANewDatabase(t *testing.T) {
	t.Parallel()
	processes := unlessShort(20, 6)
	for name, files := range map[string]int{"different files": processes, "the same file": 1} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			loadAtOnce(newFolder(t), processes, files)
		})
	}
}

// loadAtOnce has some processes load some files between them, and checks that each file counts once.
func loadAtOnce(f folder, processes, fileCount int) {
	var files []string
	allRows := 0
	for i := range fileCount {
		// A large load creates a database differently from a small one.
		rows := 500
		if i%10 == 0 && !testing.Short() {
			rows = 101_000
		}
		files = append(files, f.sales(fmt.Sprint("kiosk", i), rows))
		allRows += rows
	}
	var loads sync.WaitGroup
	for i := range processes {
		loads.Go(func() {
			if out := f.tally("load", "-q", "sales", files[i%fileCount]); out != "" {
				f.Errorf("a healthy load printed %q", out)
			}
		})
	}
	loads.Wait()
	f.expectRows(allRows)
	f.expectOneFile()
}

func TestFullDisk(t *testing.T) {
	t.Parallel()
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

func TestInterruptWhileWaitingForInput(t *testing.T) {
	t.Parallel()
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
