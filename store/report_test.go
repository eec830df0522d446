package store_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tally/tally/store"
)

// sizes bounds a random counted file. Small ones are rich in ties.
type sizes struct{ names, rows, amount, letters int }

func randomWords(r *rand.Rand, count, shortest, longest int) []string {
	seen := map[string]bool{}
	for len(seen) < count {
		word := make([]byte, shortest+r.IntN(longest-shortest+1))
		for i := range word {
			word[i] = byte('a' + r.IntN(min(3+count/5, 26)))
		}
		seen[string(word)] = true
	}
	words := slices.Sorted(maps.Keys(seen))
	r.Shuffle(count, func(i, j int) { words[i], words[j] = words[j], words[i] })
	return words
}

func oneOf[T any](r *rand.Rand, items []T) T { return items[r.IntN(len(items))] }

func countedList(names []string) string {
	return fmt.Sprintf("%d\n%s\n", len(names), strings.Join(names, "\n"))
}

func checkCountedFiles(t tester, r *rand.Rand, most sizes) {
	f := inMemory(t)
	flavors, kiosks := randomWords(r, max(most.names/4, 3), 1, 15), randomWords(r, max(most.names/4, 2), 1, 15)
	query, text := kiosks[r.IntN(2):], fmt.Sprintf("%d %d\n%s\n", len(flavors), most.rows, strings.Join(flavors, "\n"))
	var sales, diary, visits []entry
	for range most.rows {
		e := entry{first: oneOf(r, kiosks), second: oneOf(r, flavors), amount: r.Int64N(int64(most.amount/10 + 2))}
		sales, text = append(sales, e), text+fmt.Sprintln(e.first, e.second, e.amount)
	}
	f.load("sales", "", text+countedList(query))
	equal(t, "flavors", f.report(store.TopFlavors, store.Selection{}), naiveFlavors(flavors, sales, store.Selection{Names: query}))

	runners, types := randomWords(r, most.names, 3, 12), randomWords(r, 8, 3, 12)[:min(most.names, 8)]
	query, text = types[r.IntN(2):], fmt.Sprintln(most.rows)
	for range most.rows {
		e := entry{first: oneOf(r, runners), second: oneOf(r, types), amount: oneOf(r, []int64{-1, 1, int64(most.amount), 1 + r.Int64N(int64(most.amount))})}
		diary, text = append(diary, e), text+fmt.Sprintln(e.first, e.second, e.amountIn("diary"))
	}
	f.load("diary", "", text+countedList(query))
	equal(t, "runners", f.report(store.AboveAverage, store.Selection{}), naiveRunners(diary, store.Selection{Names: query}))

	codes := append(randomWords(r, most.names/2, 1, 12), "A1", "a1", "7", "007", `#a,"?`, "/x?y", "/x")
	words, titles := randomWords(r, most.names, 1, most.letters), map[string]string{}
	listed := codes[1:min(len(codes), 1001)]
	text = fmt.Sprintln(most.rows/2+1, len(listed))
	for i := range most.rows/2 + 1 {
		visits = append(visits, entry{first: oneOf(r, codes), amount: 1})
		text += fmt.Sprintln(i, visits[i].first)
	}
	for _, code := range listed {
		for range 1 + r.IntN(10) {
			titles[code] += " " + oneOf(r, words)
		}
		text += code + titles[code] + "\n"
	}
	f.load("visits", "", text)
	equal(t, "bigrams", f.report(store.TopBigram, store.Selection{Top: 5}), naiveBigrams(titles, visits, store.Selection{Top: 5}))
}

func TestCountedFilesRichInTies(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		most := sizes{rapid.IntRange(2, 16).Draw(t, "names"), rapid.IntRange(1, 30).Draw(t, "rows"), rapid.IntRange(1, 20).Draw(t, "amount"), 3}
		checkCountedFiles(t, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), most)
	})
}

func TestCountedFilesOfTheLargestSizes(t *testing.T) {
	t.Parallel()
	for seed := range unlessShort[uint64](3, 1) {
		r := rand.New(rand.NewPCG(seed, 0))
		checkCountedFiles(t, r, sizes{2000 >> (3 * seed), 2000, 100_000, 20})
	}
}

var (
	someNames = []string{"ada", "Bob", "mint chip", "none", "007", "Яблоко", "ананас"}
	someDates = []string{"", "2025-12-31", "2026-01-01", "2026-02-28", "2026-03-01"}
)

func entries(table string) *rapid.Generator[entry] {
	return rapid.Custom(func(t *rapid.T) entry {
		least := map[string]int64{"sales": -2, "diary": -1}[table]
		return entry{
			rapid.SampledFrom(someNames).Draw(t, "first"), rapid.SampledFrom(someNames).Draw(t, "second"),
			rapid.Int64Range(least, 4).Draw(t, "amount"), rapid.SampledFrom(someDates).Draw(t, "date"),
		}
	})
}

var (
	selections = rapid.Custom(func(t *rapid.T) store.Selection {
		s := store.Selection{
			Top:   rapid.IntRange(-1, 4).Draw(t, "top"),
			Since: rapid.SampledFrom(someDates).Draw(t, "since"), Until: rapid.SampledFrom(someDates).Draw(t, "until"),
		}
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(someNames), 0, 3).Draw(t, "names") {
			s.Names = append(s.Names, strings.ToUpper(name))
		}
		return s
	})
	someTitles = rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"go", "Go", "art", "club", "Меню"}), 0, 4).Draw(t, "words"), " ")
	})
)

func pagesCSV(titles map[string]string) string {
	text := "page_code,title\n"
	for _, code := range slices.Sorted(maps.Keys(titles)) {
		text += code + "," + titles[code] + "\n"
	}
	return text
}

// world is a set of rows, loaded into a fixture.
type world struct {
	flavors              []string
	titles               map[string]string
	sales, diary, visits []entry
}

func loadWorld(t *rapid.T, f *fixture) *world {
	w := &world{flavors: someNames, titles: rapid.MapOf(rapid.SampledFrom(someNames), someTitles).Draw(t, "titles")}
	for _, log := range []struct {
		table string
		rows  *[]entry
	}{{"sales", &w.sales}, {"diary", &w.diary}, {"visits", &w.visits}} {
		*log.rows = rapid.SliceOfN(entries(log.table), 0, 60).Draw(t, log.table)
		f.load(log.table, "", asCSV(log.table, *log.rows))
	}
	f.load("flavors", "", strings.Join(someNames, "\n"))
	f.load("pages", "", pagesCSV(w.titles))
	return w
}

func (w *world) compare(f *fixture, s store.Selection) {
	f.t.Helper()
	equal(f.t, "flavors", f.report(store.TopFlavors, s), naiveFlavors(w.flavors, w.sales, s))
	equal(f.t, "runners", f.report(store.AboveAverage, s), naiveRunners(w.diary, s))
	s.Names, s.Ignore = nil, []string{"go", "art"}[:len(s.Names)%3]
	equal(f.t, "bigrams", f.report(store.TopBigram, s), naiveBigrams(w.titles, w.visits, s))
}

func TestSelectionsAndPeriods(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		f := inMemory(t)
		w := loadWorld(t, f)
		for range 4 {
			w.compare(f, selections.Draw(t, "selection"))
		}
	})
}

func TestPeriodsAcrossBlocksAndBatches(t *testing.T) {
	t.Parallel()
	skipIfShort(t, "it takes 120,000 rows to fill several blocks")
	r, f := rand.New(rand.NewPCG(1, 2)), newFixture(t)
	kiosks, w := randomWords(r, 400, 2, 6), &world{flavors: randomWords(r, 400, 2, 6)}
	for i := range 120_000 {
		date := fmt.Sprintf("2026-%02d-01", oneOf(r, []int{1 + i/10_000, 1 + i/10_000, 1 + i/11_000}))
		w.sales = append(w.sales, entry{oneOf(r, kiosks), oneOf(r, w.flavors), r.Int64N(9), date})
	}
	f.load("sales", "", asCSV("sales", w.sales))
	for _, s := range []store.Selection{{}, {Since: "2026-04-01", Until: "2026-05-01"}, {Until: "2026-01-01"}} {
		for _, s.Names = range [][]string{nil, kiosks[:3], kiosks[:200]} {
			s.Top = -1
			w.compare(f, s)
		}
	}
	f.expectSound()
	f.unload(1)
	f.expect("SELECT (SELECT count(*) FROM tally_sales_totals) + (SELECT count(*) FROM tally_names) + (SELECT count(*) FROM tally_blocks)", "0")
}

func TestViewsAndScriptsAgreeWithReportsInTheShell(t *testing.T) {
	t.Parallel()
	needShell(t)
	rapid.Check(t, func(t *rapid.T) {
		f := newFixture(t)
		loadWorld(t, f)
		views := map[string]string{store.TopFlavors: "flavor_ranking", store.AboveAverage: "runner_averages", store.TopBigram: "bigram_counts"}
		name := rapid.SampledFrom(slices.Sorted(maps.Keys(views))).Draw(t, "report")
		equal(t, views[name], f.shell("SELECT * FROM "+views[name]), f.report(name, store.Selection{Top: -1}))

		// These edits leave work pending, which the report does for itself and Settle for the script.
		f.shell(`INSERT INTO sales (kiosk, flavor, scoops) VALUES ('ЯБЛОКО', 'АНАНАС', 9);
			INSERT INTO diary (runner, type, distance) VALUES ('ЯБЛОКО', 'АНАНАС', 9);
			INSERT INTO visits (page_code) VALUES ('x'); INSERT INTO pages (page_code, title) VALUES ('x', 'O''Hare art');`)
		s, script := selections.Draw(t, "selection"), ""
		must(t, f.Read(t.Context(), func(r *store.Reader) error {
			report, err := r.Report(name, s)
			if err == nil {
				script, err = report.Script()
			}
			return err
		}))
		want := f.report(name, s)
		f.Settle(t.Context())
		equal(t, script, f.shell(script), want)
	})
}

func TestMeansTooCloseForAFloat(t *testing.T) {
	t.Parallel()
	// Ada's mean is 1e7 - 1/2000001 and Bob's 1e7 - 1/2000000: the same float.
	// Four million rows would be slow to load, so they go straight into the totals.
	const adas, bobs, far = 2_000_001, 2_000_000, 10_000_000
	f := newFixture(t)
	f.load("diary", "", "runner,type,distance\nada,run,1\nbob,run,1\n")
	f.edit("UPDATE tally_diary_totals SET measured = iif(runner = 'ada', ?1, ?2), distance = iif(runner = 'ada', ?1, ?2) * ?3 - 1", adas, bobs, far)
	f.expect(`
		SELECT typeof(a.distance * (a.measured + b.measured)), 1.0 * a.distance / a.measured = 1.0 * b.distance / b.measured
		FROM tally_diary_totals AS a JOIN tally_diary_totals AS b USING (parts) WHERE parts = 1 AND a.runner < b.runner`, "real|1")
	want := []string{"ada|2000001|20000009999999|10000000.0|10000000.0"}
	equal(t, "report", f.report(store.AboveAverage, store.Selection{}), want)
}

func TestReportWarnings(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	f.load("sales", "", "kiosk,flavor,scoops\nBeach,mint,1\npark,mint,1\n")
	must(t, f.Read(t.Context(), func(r *store.Reader) error {
		report, err := r.Report(store.TopFlavors, store.Selection{Names: []string{"baech", "PARK"}, Since: "2026-01-01"})
		must(t, err)
		equal(t, "names", report.Names, []string{"baech", "park"})
		equal(t, "warnings", report.Warnings, []store.Problem{
			{Cause: `no kiosk named "baech" was loaded`, Hint: `the nearest is "Beach"`},
			{Cause: "the period leaves out 2 undated rows of sales"},
		})
		_, err = r.Report(store.AboveAverage, store.Selection{})
		wantError(t, err, store.ErrNoData, "diary")
		_, err = r.Report(store.TopFlavors, store.Selection{Until: "2026-02-30"})
		wantError(t, err, store.ErrBadOption, "2026-02-30")
		return nil
	}))
}
