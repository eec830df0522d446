package store_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/tally/tally/store"
)

// leaver is the runner who is forgotten. Each of her spellings holds one of leaverWords.
const leaver = "Zoë Quill"

var (
	leaverSpellings = []string{leaver, "ZOE\u0308  QUILL", "Z. Quill", "Quillfeather", "Zizou"}
	leaverWords     = []string{"zoë", "quill", "zizou"}
	leaverRules     = []store.Rule{
		{Kind: "runner", Name: "Z. Quill", CountsAs: leaver},
		{Kind: "runner", Name: "Quill*", CountsAs: "Z. Quill"},
		{Kind: "runner", Name: leaver, CountsAs: "Zizou"},
	}
)

// expectNoTrace fails if the database, or a file that SQLite keeps beside it, has one of some words in any case.
func (f *fixture) expectNoTrace(words ...string) {
	f.t.Helper()
	files, err := filepath.Glob(f.path + "*")
	must(f.t, err)
	for _, file := range files {
		content := bytes.ToLower(readFile(f.t, file))
		for _, word := range words {
			for _, form := range []norm.Form{norm.NFC, norm.NFD} {
				if at := bytes.Index(content, []byte(form.String(word))); at >= 0 {
					f.t.Fatalf("%s has %q", filepath.Base(file), content[max(at-80, 0):min(at+40, len(content))])
				}
			}
		}
	}
}

func (f *fixture) forget(name string) store.Forgotten {
	f.t.Helper()
	erased, err := f.ForgetRunner(f.t.Context(), name)
	must(f.t, err)
	return erased
}

// write makes a file, and returns its path.
func (f *fixture) write(name, text string) string {
	f.t.Helper()
	path := filepath.Join(f.dir, name)
	must(f.t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(f.t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

// sheetRow is a workout in the club's shared sheet. No two have the same day.
type sheetRow struct {
	day, km int
	runner  string
}

func (r sheetRow) date() string {
	return time.Date(2026, 1, r.day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

// leavingClub has a shared sheet, and two exports in each runner's folder. All are loaded by updates.
type leavingClub struct {
	*fixture
	sheetName string
	sheet     []sheetRow
	// watches has the kilometres of each runner's workouts, by their days.
	watches map[string][]int
	// isUnended leaves out the sheet's last line end, and isReversed has its newest row first.
	isUnended, isReversed bool
}

func newLeavingClub(t *rapid.T) *leavingClub {
	c := &leavingClub{fixture: newFixture(t), watches: map[string][]int{leaver: {5}, "Ada": {5}}}
	c.sheetName = rapid.SampledFrom([]string{"club.csv", "zoë_quill/club.csv", "Ada and ZIZOU.csv"}).Draw(t, "sheet")
	c.isUnended = rapid.Bool().Draw(t, "unended")
	c.sheet = []sheetRow{{day: 1, km: 9, runner: "Quillfeather"}}
	for day := 2; day < 10; day++ {
		c.sheet = append(c.sheet, sheetRow{day: day, km: day, runner: []string{"Ada", "Bo"}[day%2]})
	}
	c.update()
	_, err := c.AddRules(t.Context(), leaverRules...)
	must(t, err)
	return c
}

// update writes the files and loads them. It returns the loads that it made. No file may be refused.
func (c *leavingClub) update() (loads []int64) {
	c.t.Helper()
	var lines []string
	for _, r := range c.sheet {
		lines = append(lines, fmt.Sprintf("\n%s,%s,Run,%d", r.date(), r.runner, r.km))
	}
	if c.isReversed {
		slices.Reverse(lines)
	}
	if !c.isUnended {
		lines = append(lines, "\n")
	}
	sheet := c.write(c.sheetName, "date,runner,type,distance (km)"+strings.Join(lines, ""))
	feeds := map[string][]store.Source{"sheet": {{Name: sheet}}}
	for runner, workouts := range c.watches {
		watch, app := "date,type,distance (km)\n", "date,type,distance (m)\n"
		for day, km := range workouts {
			watch += fmt.Sprintf("2027-01-%02d 09:00,Run,%d\n", day+1, km)
			app += fmt.Sprintf("2027-01-%02d 09:00,Run,%d000\n", day+1, km)
		}
		feeds[runner+"'s watch"] = []store.Source{
			{Name: c.write(runner+"/watch.csv", watch), Runner: runner},
			{Name: c.write(runner+"/app.csv", app), Runner: runner},
		}
	}
	for _, source := range slices.Sorted(maps.Keys(feeds)) {
		feed := store.Feed{Table: "diary", Folder: c.dir, Files: feeds[source]}
		feed.Options.Source = source
		must(c.t, c.Update(c.t.Context(), feed, func(loaded store.Loaded, refusal error) {
			must(c.t, refusal)
			wantWarning(c.t, loaded, "")
			if loaded.ID != 0 {
				loads = append(loads, loaded.ID)
			}
		}))
	}
	return loads
}

// changeFiles changes one thing that an update takes without a question.
func (c *leavingClub) changeFiles(t *rapid.T) {
	anyRunner := rapid.SampledFrom(append([]string{"Ada", "Bo"}, leaverSpellings...))
	// The first rows stay, so that the sheet is always plainly the same export.
	const steadyRows = 7
	last := len(c.sheet) - 1
	switch rapid.IntRange(0, 6).Draw(t, "change") {
	case 0, 1:
		c.sheet = append(c.sheet, sheetRow{day: c.sheet[last].day + 1, km: 7, runner: anyRunner.Draw(t, "runner")})
	case 2:
		c.sheet[rapid.IntRange(steadyRows, last).Draw(t, "row")].km += 3
	case 3:
		c.sheet[rapid.IntRange(steadyRows, last).Draw(t, "row")].runner = anyRunner.Draw(t, "runner")
	case 4:
		if last > steadyRows {
			row := rapid.IntRange(steadyRows, last-1).Draw(t, "row")
			c.sheet = slices.Delete(c.sheet, row, row+1)
		}
	case 5:
		c.isReversed = !c.isReversed
	case 6:
		runner := rapid.SampledFrom([]string{"Ada", leaver}).Draw(t, "watch")
		c.watches[runner][0]++
		c.watches[runner] = append(c.watches[runner], 4)
	}
	c.update()
}

// leaveTrace puts the leaver's name in one more place.
func (c *leavingClub) leaveTrace(t *rapid.T) {
	spelling := rapid.SampledFrom(leaverSpellings).Draw(t, "spelling")
	const herFirst = "(SELECT min(id) FROM diary WHERE runner NOT IN ('Ada', 'Bo', 'Cy'))"
	switch rapid.IntRange(0, 6).Draw(t, "trace") {
	case 0:
		c.edit("INSERT INTO diary (runner, type, distance) VALUES (?, 'Swim', 800)", spelling)
	case 1:
		c.edit("DELETE FROM diary WHERE id = " + herFirst)
	case 2:
		c.edit("UPDATE diary SET runner = ?, distance = 1 WHERE id = "+herFirst, spelling)
	case 3:
		options := store.LoadOptions{Where: []string{"runner!=Zizou"}, Source: "not Zizou"}
		c.loadWith("diary", "guests.csv", "date,runner,type,distance (km)\n2025-01-01,Cy,Run,3\n", options)
	case 4:
		must(t, c.ClaimOutputs(t.Context(), []string{"out/" + leaverSpellings[1] + ".html"}))
	case 5:
		bad := c.write("bad.csv", "date,runner,type,distance (km)\nZizou's day,Cy,Run,3\n")
		feed := store.Feed{Table: "diary", Folder: c.dir, Files: []store.Source{{Name: bad}}}
		feed.Options.Source = "bad"
		must(t, c.Update(t.Context(), feed, func(store.Loaded, error) {}))
	case 6:
		c.load("sales", "ZoëQuill2026.csv", tillExport)
	}
}

// expectRowsOfFiles holds the diary against the files. Her rows are compared only once she has been let back in.
func (c *leavingClub) expectRowsOfFiles(withHers bool) {
	c.t.Helper()
	var want []string
	add := func(date, runner string, km int) {
		if runner == "Ada" || runner == "Bo" {
			want = append(want, fmt.Sprint(date, "|", runner, "|", km))
		} else if withHers {
			want = append(want, fmt.Sprint(date, "|her|", km))
		}
	}
	for _, r := range c.sheet {
		add(r.date(), r.runner, r.km)
	}
	for runner, workouts := range c.watches {
		for day, km := range workouts {
			add(fmt.Sprintf("2027-01-%02d", day+1), runner, km)
		}
	}
	slices.Sort(want)
	c.expect(`
		SELECT date, iif(runner IN ('Ada', 'Bo'), runner, 'her'), distance / 1000 FROM diary WHERE runner <> 'Cy'
		ORDER BY 1, 2`, want...)
}

func TestAfterForgetTheNameIsNowhere(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		c := newLeavingClub(t)
		for range rapid.IntRange(0, 6).Draw(t, "before") {
			c.changeFiles(t)
			c.leaveTrace(t)
		}
		c.forget(rapid.SampledFrom(leaverSpellings).Draw(t, "name"))
		c.expectNoTrace(leaverWords...)
		c.expectSound()
		c.expectRowsOfFiles(false)

		equal(t, "loads of unchanged files", c.update(), nil)
		for range rapid.IntRange(0, 3).Draw(t, "after") {
			c.changeFiles(t)
			c.expectRowsOfFiles(false)
		}
		c.expectNoTrace(leaverWords...)

		if rapid.Bool().Draw(t, "returns") {
			must(t, c.RemoveForgotten(t.Context(), leaver))
			if rapid.Bool().Draw(t, "unchanged") {
				c.update()
				c.expectRowsOfFiles(true)
			}
			c.changeFiles(t)
			c.expectRowsOfFiles(true)
			c.expectSound()
			return
		}
		for _, id := range slices.Backward(c.query("SELECT id FROM loads ORDER BY id")) {
			var load int64
			_, _ = fmt.Sscan(id, &load)
			c.unload(load)
		}
		c.expectNoTrace(leaverWords...)
		c.expect("SELECT runner FROM diary")
		c.expectSound()
	})
}
