//go:build unix

package main

import (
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
		date := time.Date(2020, 1, i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		text := "kiosk,flavor,scoops,date\n" + strings.Repeat("Park,Mint,1,"+date+"\n", rows)
		f.appendTo(fmt.Sprintf("%04d.csv", i), text)
	}
	// One kill comes inside the first transaction.
	if status := f.signalOnceGrown(syscall.SIGKILL, 1, "update"); status != killed {
		t.Fatalf("the update ended with status %d before it was killed", status)
	}
	f.expectRows(0)

	// Another comes after its commit, which the first summary shows.
	cmd := f.command("tally", "update")
	summaries, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, readErr := summaries.Read(make([]byte, 1))
	must(t, cmd.Process.Kill())
	must(t, readErr)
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
	f := newFolder(t)
	at := time.Now().Add(-time.Hour)
	f.appendTo("tally.toml", tills)
	f.writeAt("a.csv", "kiosk,flavor,scoops\nPark,Mint,1\n", at)
	f.update()
	// Reading this would refuse it.
	f.writeAt("a.csv", "kiosk,flavor,scoops\nPark,Mint,x\n", at)
	f.update()
	f.appendTo("tally.toml", "decimal = \".\"\n")
	f.expect(3, f.command("tally", "update"))
}

// tillPair is two tills of one kiosk, which write their sales to the same folder.
type tillPair struct {
	// hasTimes is set if the sales have times, and hasDailyFiles if each day has its own files.
	hasTimes, hasDailyFiles bool

	random *rand.Rand
	sales  int
}

// sellForAnHour has each till add a sale to its file every three minutes.
func (p *tillPair) sellForAnHour(f folder, day, hour int) {
	for till := 1; till <= 2; till++ {
		file := fmt.Sprintf("till%d.csv", till)
		if p.hasDailyFiles {
			file = fmt.Sprintf("till%d-%d.csv", till, day)
		}
		if _, err := os.Stat(f.path(file)); err != nil {
			f.appendTo(file, "Date,Receipt,Shop,Product,Qty\n")
		}
		for minute := 0; minute < 60; minute += 3 {
			date := fmt.Sprintf("2026-03-%02d", day)
			if p.hasTimes {
				date += fmt.Sprintf(" %d:%02d", hour, minute)
			}
			p.sales++
			receipt := till*10000 + p.sales
			f.appendTo(file, fmt.Sprintf("%s,%d,Park,flavor%d,1\n", date, receipt, p.random.IntN(6)))
		}
	}
}

// trade sells for two hours a day, with an update after each.
func (p *tillPair) trade(f folder, days int) {
	p.random = rand.New(rand.NewPCG(1, 2))
	for day := 1; day <= days; day++ {
		for _, hour := range []int{10, 11} {
			p.sellForAnHour(f, day, hour)
			// A file of several days is first met when it has them.
			if p.hasDailyFiles || day > 1 {
				f.update()
			}
		}
	}
}

func TestTwoTillsInOneSource(t *testing.T) {
	t.Parallel()
	modes := unlessShort([]string{"", "merge = true", "refresh = true"}, []string{"refresh = true"})
	for _, keys := range modes {
		for _, pair := range []tillPair{
			{hasTimes: true, hasDailyFiles: true},
			{hasDailyFiles: true},
			{hasTimes: true},
			{},
		} {
			t.Run(fmt.Sprintf("%s times=%t daily=%t", keys, pair.hasTimes, pair.hasDailyFiles), func(t *testing.T) {
				t.Parallel()
				f := newFolder(t)
				f.appendTo("tally.toml", tills+keys)
				pair.trade(f, unlessShort(4, 2))
				f.expectRows(pair.sales)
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
			scoops := 1
			if i == 5 {
				scoops += export
			}
			text += fmt.Sprintf("2026-03-01 10:1%d,%d,Park,flavor%d,%d\n", i, 100*export+i, i, scoops)
		}
		f.appendTo(fmt.Sprint(export, ".csv"), text)
		f.update()
	}
	f.expectAnswer("SELECT count(*), sum(scoops) FROM sales", "6 8")
}

func TestExampleProjects(t *testing.T) {
	t.Parallel()
	for name, wants := range map[string]map[string]string{
		"chain": {
			"index.html":      "tills, Pier: stale",
			"kiosks/Pier.csv": "1,Dark chocolate,53",
			"busy.csv":        "date,kiosk,scoops\n2026-06",
		},
		"club":   {"above-average.html": "Chen", "leaderboard.csv": "Kavya"},
		"school": {"index.html": "term dates", "top-pages.csv": "/term-dates"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkExampleProject(newFolder(t), name, wants)
		})
	}
}

// checkExampleProject updates a copy of a project in testdata. wants holds some text of each of its outputs.
func checkExampleProject(f folder, name string, wants map[string]string) {
	must(f.T, os.CopyFS(f.dir, os.DirFS("../../testdata/"+name)))
	f.update()
	for file, want := range wants {
		if text, err := os.ReadFile(f.path("out/" + file)); !strings.Contains(string(text), want) {
			f.Errorf("%s lacks %q: %v\n%s", file, want, err, text)
		}
	}
	if out := f.tally("update"); strings.Contains(out, "added") {
		f.Errorf("a second update says:\n%s", out)
	}
	if out := f.tally("status"); strings.Contains(out, "failed") || strings.Contains(out, "empty") {
		f.Errorf("the status is:\n%s", out)
	}
}
