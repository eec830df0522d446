package store_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tally/tally/store"
)

// These tests are of kiosks and runners that have several names, and of files under the wrong one.

// keptExports returns the weekly files of a till, which either grow or slide. A later one may correct a sale.
func keptExports(t *rapid.T) (files []string) {
	slides, hasMarks := rapid.Bool().Draw(t, "slides"), rapid.Bool().Draw(t, "has times and receipts")
	sales := week(1, 28)
	const perWeek = 7 * 6
	weeks := rapid.IntRange(2, 4).Draw(t, "weeks")
	for end := perWeek; end <= weeks*perWeek; end += perWeek {
		start := 0
		if slides {
			start = max(end-2*perWeek, 0)
		}
		if hasMarks && rapid.Bool().Draw(t, "corrects") {
			sales[rapid.IntRange(start, end-1).Draw(t, "sale")] += "0"
		}
		some := slices.Clone(sales[start:end])
		for i, sale := range some {
			if w := strings.Fields(sale); !hasMarks {
				some[i] = strings.Join([]string{w[0], "-", "-", w[3], w[4]}, " ")
			}
		}
		files = append(files, strings.Replace(tillOf(some...), "kiosk", "till", 1))
	}
	return files
}

func TestRenamingAFolderOfExportsChangesNoSum(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		f := newFixture(t)
		files := keptExports(t)
		for i, text := range files {
			f.loadWith("sales", fmt.Sprint("Pier", i), text, options{Set: list("kiosk=Pier")})
		}
		hasAlias := rapid.Bool().Draw(t, "has an alias")
		if hasAlias {
			f.alias("kiosk", "Pier", "Harbour")
		}
		f.edit("UPDATE sales SET scoops = 500 WHERE id = 3")
		f.edit("DELETE FROM sales WHERE id = 50")
		const sums = "SELECT count(*), sum(scoops) FROM sales"
		before := f.query(sums)

		for _, move := range [][2]string{{"Pier", "Harbour"}, {"Harbour", "Pier"}, {"Pier", "Harbour"}} {
			from, to := move[0], move[1]
			for i := range files {
				must(t, os.Remove(filepath.Join(f.dir, fmt.Sprint(from, i))))
			}
			for _, i := range rapid.Permutation(span(0, len(files)-1)).Draw(t, "order") {
				o := options{Set: list("kiosk=" + to)}
				_, err := f.try("sales", fmt.Sprint(to, i), files[i], o)
				if !hasAlias && errors.Is(err, store.ErrBadInput) {
					o.Mode = store.Refresh
					_, err = f.try("sales", fmt.Sprint(to, i), files[i], o)
				}
				must(t, err)
			}
			f.expect(sums, before...)
			f.expect("SELECT DISTINCT kiosk FROM sales", to)
		}
		f.expectSound()
	})
}

func TestSwappedFilesOfAFewWorkoutsAreAskedAbout(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	sheetOf := func(km int) string {
		const text = "Date,Type,Distance (km)\n2026-03-01,Run,%[1]d.1\n2026-03-02,Run,%[1]d.2\n2026-03-03,Run,%[1]d.3\n"
		return fmt.Sprintf(text, km)
	}
	f.loadWith("diary", "ada", sheetOf(5), runner("Ada"))
	must(t, os.WriteFile(filepath.Join(f.dir, "ada"), []byte(sheetOf(9)), 0o666))
	_, err := f.try("diary", "bo", sheetOf(5), runner("Bo"))
	wantError(t, err, store.ErrBadInput, "is a file in the wrong place")
}

func TestReplacingASheetKeepsWhatAWatchKnowsOfItsWorkouts(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	sheetOf := func(km string) string { return "Date,Type,Distance (km)\n2026-03-05,Run," + km + "\n" }
	f.loadWith("diary", "watch", runsOf("09:00:10", 1.01, 5), runner("Ada"))
	o := runner("Ada L")
	f.loadWith("diary", "sheet", sheetOf("5"), o)
	f.alias("runner", "Ada L", "Ada")
	o.Mode = store.Replace
	f.loadWith("diary", "sheet", sheetOf("5"), o)
	f.expect("SELECT distance, time, seconds FROM diary", "5050|09:00:10|2700")
	f.loadWith("diary", "sheet", sheetOf("5.1"), o)
	f.expect("SELECT distance, time, seconds FROM diary", "5100|09:00:10|2700")
}

func TestAnOlderWindowThatIsSavedOverANewerOneChangesNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	older := tillOf(week(1, 14)...)
	f.load("sales", "till.csv", older)
	equal(t, "the next week", deeds(f.load("sales", "till.csv", tillOf(without(week(8, 21), 9)...))), "+42 ~0 -1")
	equal(t, "the older again", deeds(f.load("sales", "till.csv", older)), "+0 ~0 -0")
	equal(t, "a week on", deeds(f.load("sales", "till.csv", tillOf(week(15, 28)...))), "+42 ~0 -0")
}

// runsOf has a run on each of some days, of as many km as the day's number times a factor.
func runsOf(clock string, factor float64, days ...int) string {
	text := watchHeader
	for _, day := range days {
		text += fmt.Sprintf("Run,2026-03-%02d %s,%.2f,0:45:00\n", day, clock, float64(day)*factor)
	}
	return text
}

func runner(name string) options { return options{Set: list("runner=" + name)} }

func TestARunnerHasEachWorkoutOnceUnderAnyAlias(t *testing.T) {
	t.Parallel()
	const sheet = "Date,Type,Distance (km)\n2026-03-05,Run,5\n2026-03-06,Run,6\n"
	const counts = "SELECT runner, count(*) FROM clean_diary WHERE runner NOT LIKE 'Other%' GROUP BY 1"
	// With many others, the files are found by their fingerprints.
	for _, others := range []int{0, 9} {
		for _, isAliasLate := range []bool{false, true} {
			f := newFixture(t)
			for i := range others {
				name := fmt.Sprint("Other ", i)
				f.loadWith("diary", name, runsOf("18:00:00", 2, 5, 6), runner(name))
			}
			f.loadWith("diary", "watch", runsOf("09:00:10", 1, 5, 6, 7), runner("Ada"))
			o := runner("Ada L")
			if isAliasLate {
				f.loadWith("diary", "sheet", sheet, o)
				o.Mode = store.Replace
			}
			f.alias("runner", "Ada L", "Ada")
			f.loadWith("diary", "sheet", sheet, o)
			f.expect(counts, "Ada|3")

			o.Mode = store.Recognise
			f.loadWith("diary", "sheet", sheet+"2026-03-07,Run,7\n2026-03-08,Run,8\n", o)
			f.loadWith("diary", "watch", runsOf("09:00:10", 1, 5, 6, 7, 8), runner("Ada"))
			f.expect(counts, "Ada|4")
			f.expectSound()
		}
	}
}

func TestMembersOfOneTeamMayRunTogether(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.loadWith("diary", "ada", runsOf("09:00:10", 1, 5, 6), runner("Ada"))
	f.alias("runner", "Ada", "Hares")
	f.alias("runner", "Bo", "Hares")
	f.loadWith("diary", "bo", runsOf("09:00:20", 1, 5, 6), runner("Bo"))
	f.expect("SELECT count(*) FROM diary", "4")
}

func TestOneRunnersExportUnderAnotherIsAskedAbout(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	byWatch := runsOf("09:00:10", 1, span(5, 9)...)
	f.loadWith("diary", "ada", byWatch, runner("Ada"))
	_, err := f.try("diary", "bo", byWatch, runner("Bo"))
	wantError(t, err, store.ErrBadInput, "is a file in the wrong place")

	// A group that meets at six notes the same times.
	byHand := runsOf("18:00", 1, span(15, 19)...)
	f.loadWith("diary", "cy", byHand, runner("Cy"))
	equal(t, "a group's run", deeds(f.loadWith("diary", "di", byHand, runner("Di"))), "+5 ~0 -0")
}

func TestWorkoutsThatTurnIntoMilesAreAskedAbout(t *testing.T) {
	t.Parallel()
	const inMiles = 0.621371
	for _, c := range []struct {
		factor float64
		days   []int
		asks   bool
	}{
		{inMiles, span(5, 7), true},
		{1 / inMiles, span(5, 7), true},
		{inMiles, span(5, 6), false},
		{1.03 * inMiles, span(5, 7), false},
	} {
		f := newFixture(t)
		f.loadWith("diary", "watch", runsOf("09:00:10", 1, c.days...), ada)
		changed := runsOf("09:00:10", c.factor, c.days...)
		_, err := f.try("diary", "watch", changed, ada)
		if !c.asks {
			must(t, err)
			continue
		}
		wantError(t, err, store.ErrBadInput, "seems to be in miles")
		answered := ada
		answered.Mode = store.Refresh
		equal(t, "the answer", deeds(f.loadWith("diary", "watch", changed, answered)), "+0 ~3 -0")
	}
}
