//go:build unix

package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

const tills = "[[source]]\nname = \"tills\"\ntable = \"sales\"\nfiles = \"*.csv\"\n"

// update runs an update that must be healthy.
func (f folder) update() {
	f.Helper()
	if out := f.tally("update", "-q"); out != "" {
		f.Errorf("a healthy update printed:\n%s", out)
	}
}

func TestUpdatesAtOnce(t *testing.T) {
	t.Parallel()
	const rows = 200
	files := unlessShort(10, 3)
	for _, keys := range []string{"", "refresh = true\n", "replace = true\n"} {
		f := newFolder(t)
		f.appendTo("tally.toml", tills+keys+"[[output]]\nreport = \"top-flavors\"\nfile = \"top.csv\"\n")
		for i := range files {
			f.sales(fmt.Sprint("kiosk", i), rows)
		}
		var updates sync.WaitGroup
		for range 4 {
			updates.Go(f.update)
		}
		updates.Wait()
		f.expectRows(files * rows)
		f.expectAnswer("SELECT count(*) FROM loads", fmt.Sprint(files))
	}
}

// This test is not parallel, since each kill has only one try to land in time.
func TestKilledUpdate(t *testing.T) {
	if testing.Short() {
		t.Skip("it loads 900 files")
	}
	// They take two transactions, of 500 and 400.
	const files, rows = 900, 20
	f := newFolder(t)
	f.appendTo("tally.toml", tills)
	for i := range files {
		text := "kiosk,flavor,scoops,date\n" + strings.Repeat("Park,Mint,1,"+time.Date(2020, 1, i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)+"\n", rows)
		f.appendTo(fmt.Sprintf("%04d.csv", i), text)
	}
	// One kill comes inside the first transaction.
	if status := f.signalOnceGrown(syscall.SIGKILL, 1, "update"); status != -1 {
		t.Fatalf("the update ended with status %d before it was killed", status)
	}
	f.expectRows(0)

	// Another comes after its commit, which the first summary shows.
	cmd := f.command("tally", "update")
	summaries, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = summaries.Read(make([]byte, 1))
	must(t, cmp.Or(err, cmd.Process.Kill()))
	_ = cmd.Wait()
	f.expectRows(500 * rows)
	f.update()
	f.expectRows(files * rows)
}

func TestChangeWithinOneTick(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.appendTo("tally.toml", tills+"refresh = true\n")
	// A time that is just ahead stays recent however slowly the test runs.
	at := time.Now().Add(50 * time.Second)
	const text = "kiosk,flavor,scoops,date\nPark,Lemon,1,2026-03-01\nPark,Mint,%d,2026-03-01\n"
	for scoops := range 3 {
		f.writeAt("a.csv", fmt.Sprintf(text, scoops+1), at)
		f.update()
		f.expectAnswer("SELECT sum(scoops) FROM sales", fmt.Sprint(scoops+2))
	}
}

func TestUnchangedFileIsNotOpened(t *testing.T) {
	t.Parallel()
	f, at := newFolder(t), time.Now().Add(-time.Hour)
	f.appendTo("tally.toml", tills)
	f.writeAt("a.csv", "kiosk,flavor,scoops\nPark,Mint,1\n", at)
	f.update()
	// Reading this would refuse it.
	f.writeAt("a.csv", "kiosk,flavor,scoops\nPark,Mint,x\n", at)
	f.update()
	f.appendTo("tally.toml", "decimal = \".\"\n")
	f.expect(3, f.command("tally", "update"))
}

func TestTwoTillsInOneSource(t *testing.T) {
	t.Parallel()
	days := unlessShort(4, 2)
	modes := unlessShort([]string{"", "merge = true", "refresh = true"}, []string{"refresh = true"})
	for _, keys := range modes {
		for _, shape := range []struct{ timed, daily bool }{{true, true}, {false, true}, {true, false}, {false, false}} {
			t.Run(fmt.Sprintf("%s %+v", keys, shape), func(t *testing.T) {
				t.Parallel()
				f, random, rows := newFolder(t), rand.New(rand.NewPCG(1, 2)), 0
				f.appendTo("tally.toml", tills+keys)
				for day := 1; day <= days; day++ {
					for hour := 10; hour < 12; hour++ {
						for till := 1; till <= 2; till++ {
							name := fmt.Sprintf("till%d-%d.csv", till, map[bool]int{true: day}[shape.daily])
							if _, err := os.Stat(f.path(name)); err != nil {
								f.appendTo(name, "Date,Receipt,Shop,Product,Qty\n")
							}
							for minute := 0; minute < 60; minute += 3 {
								clock := map[bool]string{true: fmt.Sprintf(" %d:%02d", hour, minute)}[shape.timed]
								rows++
								f.appendTo(name, fmt.Sprintf("2026-03-0%d%s,%d,Park,flavor%d,1\n", day, clock, till*10000+rows, random.IntN(6)))
							}
						}
						// A file of several days is first met when it has them.
						if shape.daily || day > 1 {
							f.update()
						}
					}
				}
				f.expectRows(rows)
			})
		}
	}
}

func TestRenumberedExportIsNoSecondTill(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.appendTo("tally.toml", tills)
	for export := 1; export <= 2; export++ {
		text := "Date,Receipt,Shop,Product,Qty\n"
		for i := range 6 {
			// The second export corrects the last sale.
			text += fmt.Sprintf("2026-03-01 10:1%d,%d,Park,flavor%d,%d\n", i, 100*export+i, i, 1+i/5*export)
		}
		f.appendTo(fmt.Sprint(export, ".csv"), text)
		f.update()
	}
	f.expectAnswer("SELECT count(*), sum(scoops) FROM sales", "6 8")
}

func TestExampleProjects(t *testing.T) {
	t.Parallel()
	for name, wants := range map[string]map[string]string{
		"chain":  {"index.html": "tills, Pier: stale", "kiosks/Pier.csv": "1,Dark chocolate,53", "busy.csv": "date,kiosk,scoops\n2026-06"},
		"club":   {"above-average.html": "Chen", "leaderboard.csv": "Kavya"},
		"school": {"index.html": "term dates", "top-pages.csv": "/term-dates"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFolder(t)
			must(t, os.CopyFS(f.dir, os.DirFS("../../testdata/"+name)))
			f.update()
			for file, want := range wants {
				if text, err := os.ReadFile(f.path("out/" + file)); !strings.Contains(string(text), want) {
					t.Errorf("%s lacks %q: %v\n%s", file, want, err, text)
				}
			}
			if out := f.tally("update"); strings.Contains(out, "added") {
				t.Errorf("a second update says:\n%s", out)
			}
			if out := f.tally("status"); strings.Contains(out, "failed") || strings.Contains(out, "empty") {
				t.Errorf("the status is:\n%s", out)
			}
		})
	}
}
