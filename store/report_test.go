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

// randomWords returns distinct words. The fewer they are, the fewer letters they share.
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
	checkCountedSales(f, r, most)
	checkCountedDiary(f, r, most)
	checkCountedVisits(f, r, most)
}

func checkCountedSales(f *fixture, r *rand.Rand, most sizes) {
	flavors := randomWords(r, max(most.names/4, 3), 1, 15)
	kiosks := randomWords(r, max(most.names/4, 2), 1, 15)
	query := kiosks[r.IntN(2):]
	text := fmt.Sprintf("%d %d\n%s\n", len(flavors), most.rows, strings.Join(flavors, "\n"))
	var sales []entry
	for range most.rows {
		e := entry{first: oneOf(r, kiosks), second: oneOf(r, flavors), amount: r.Int64N(int64(most.amount/10 + 2))}
		sales = append(sales, e)
		text += fmt.Sprintln(e.first, e.second, e.amount)
	}
	f.load("sales", "", text+countedList(query))
	want := naiveFlavors(flavors, sales, store.Selection{Names: query})
	equal(f.t, "flavors", f.report(store.TopFlavors, store.Selection{}), want)
}

func checkCountedDiary(f *fixture, r *rand.Rand, most sizes) {
	runners := randomWords(r, most.names, 3, 12)
	types := randomWords(r, 8, 3, 12)[:min(most.names, 8)]
	query := types[r.IntN(2):]
	text := fmt.Sprintln(most.rows)
	longest := int64(most.amount)
	var diary []entry
	for range most.rows {
		e := entry{first: oneOf(r, runners), second: oneOf(r, types)}
		e.amount = oneOf(r, []int64{unknownDistance, 1, longest, 1 + r.Int64N(longest)})
		diary = append(diary, e)
		text += fmt.Sprintln(e.first, e.second, e.amountIn("diary"))
	}
	f.load("diary", "", text+countedList(query))
	want := naiveRunners(diary, store.Selection{Names: query})
	equal(f.t, "runners", f.report(store.AboveAverage, store.Selection{}), want)
}

func checkCountedVisits(f *fixture, r *rand.Rand, most sizes) {
	codes := append(randomWords(r, most.names/2, 1, 12), "A1", "a1", "7", "007", `#a,"?`, "/x?y", "/x")
	words := randomWords(r, most.names, 1, most.letters)
	// The first code is visited, but not catalogued.
	listed := codes[1:min(len(codes), 1001)]
	text := fmt.Sprintln(most.rows/2+1, len(listed))
	var visits []entry
	for i := range most.rows/2 + 1 {
		visits = append(visits, entry{first: oneOf(r, codes), amount: 1})
		text += fmt.Sprintln(i, visits[i].first)
	}
	titles := map[string]string{}
	for _, code := range listed {
		for range 1 + r.IntN(10) {
			titles[code] += " " + oneOf(r, words)
		}
		text += code + titles[code] + "\n"
	}
	f.load("visits", "", text)
	topFive := store.Selection{Top: 5}
	equal(f.t, "bigrams", f.report(store.TopBigram, topFive), naiveBigrams(titles, visits, topFive))
}

func TestCountedFilesRichInTies(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		most := sizes{
			names:   rapid.IntRange(2, 16).Draw(t, "names"),
			rows:    rapid.IntRange(1, 30).Draw(t, "rows"),
			amount:  rapid.IntRange(1, 20).Draw(t, "amount"),
			letters: 3,
		}
		checkCountedFiles(t, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), most)
	})
}

func TestCountedFilesOfTheLargestSizes(t *testing.T) {
	t.Parallel()
	for seed, names := range unlessShort([]int{2000, 250, 31}, []int{2000}) {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		checkCountedFiles(t, r, sizes{names: names, rows: 2000, amount: 100_000, letters: 20})
	}
}

var (
	someNames = []string{"ada", "Bob", "mint chip", "none", "007", "Яблоко", "ананас"}
	someDates = []string{"", "2025-12-31", "2026-01-01", "2026-02-28", "2026-03-01"}
)

// leastAmounts holds the least amount of a row that is drawn for each log: a refund, no distance, or no views.
var leastAmounts = map[string]int64{"sales": -2, "diary": unknownDistance, "visits": 0}

func entries(table string) *rapid.Generator[entry] {
	return rapid.Custom(func(t *rapid.T) entry {
		e := entry{
			first:  rapid.SampledFrom(someNames).Draw(t, "first"),
			second: rapid.SampledFrom(someNames).Draw(t, "second"),
			amount: rapid.Int64Range(leastAmounts[table], 4).Draw(t, "amount"),
			date:   rapid.SampledFrom(someDates).Draw(t, "date"),
		}
		if table == "sales" {
			e.fraction = rapid.SampledFrom(someFractions).Draw(t, "fraction")
		}
		return e
	})
}

var (
	selections = rapid.Custom(func(t *rapid.T) store.Selection {
		s := store.Selection{
			Top:   rapid.IntRange(-1, 4).Draw(t, "top"),
			Since: rapid.SampledFrom(someDates).Draw(t, "since"),
			Until: rapid.SampledFrom(someDates).Draw(t, "until"),
		}
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(someNames), 0, 3).Draw(t, "names") {
			s.Names = append(s.Names, strings.ToUpper(name))
		}
		return s
	})
	someTitles = rapid.Custom(func(t *rapid.T) string {
		word := rapid.SampledFrom([]string{"go", "Go", "art", "club", "Меню"})
		return strings.Join(rapid.SliceOfN(word, 0, 4).Draw(t, "words"), " ")
	})
)

func pagesCSV(titles map[string]string) string {
	text := "page_code,title\n"
	for _, code := range slices.Sorted(maps.Keys(titles)) {
		text += code + "," + titles[code] + "\n"
	}
	return text
}

// contents is what the five tables should hold.
type contents struct {
	flavors              []string
	titles               map[string]string
	sales, diary, visits []entry
}

// loadContents draws some rows for each table, and loads them.
func loadContents(t *rapid.T, f *fixture) *contents {
	loadLog := func(table string) []entry {
		rows := rapid.SliceOfN(entries(table), 0, 60).Draw(t, table)
		f.load(table, "", asCSV(table, rows))
		return rows
	}
	w := &contents{
		flavors: someNames,
		titles:  rapid.MapOf(rapid.SampledFrom(someNames), someTitles).Draw(t, "titles"),
		sales:   loadLog("sales"),
		diary:   loadLog("diary"),
		visits:  loadLog("visits"),
	}
	f.load("flavors", "", strings.Join(someNames, "\n"))
	f.load("pages", "", pagesCSV(w.titles))
	return w
}

// compare holds the three first reports against the naive ones.
func (w *contents) compare(f *fixture, s store.Selection) {
	f.t.Helper()
	equal(f.t, "flavors", f.report(store.TopFlavors, s), naiveFlavors(w.flavors, w.sales, s))
	equal(f.t, "runners", f.report(store.AboveAverage, s), naiveRunners(w.diary, s))
	// Visits have no names to select, so their number chooses the words to ignore.
	s.Ignore = []string{"go", "art"}[:len(s.Names)%3]
	s.Names = nil
	equal(f.t, "bigrams", f.report(store.TopBigram, s), naiveBigrams(w.titles, w.visits, s))
}

func TestSelectionsAndPeriods(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		f := inMemory(t)
		w := loadContents(t, f)
		for range 4 {
			w.compare(f, selections.Draw(t, "selection"))
		}
	})
}

func TestPeriodsAcrossBlocksAndBatches(t *testing.T) {
	t.Parallel()
	skipIfShort(t, "it takes 120,000 rows to fill several blocks")
	r := rand.New(rand.NewPCG(1, 2))
	f := newFixture(t)
	kiosks := randomWords(r, 400, 2, 6)
	w := &contents{flavors: randomWords(r, 400, 2, 6)}
	for i := range 120_000 {
		// A third of the rows come late, so that the blocks' dates overlap.
		date := fmt.Sprintf("2026-%02d-01", oneOf(r, []int{1 + i/10_000, 1 + i/10_000, 1 + i/11_000}))
		sale := entry{first: oneOf(r, kiosks), second: oneOf(r, w.flavors), amount: r.Int64N(9), date: date}
		w.sales = append(w.sales, sale)
	}
	f.load("sales", "", asCSV("sales", w.sales))
	for _, s := range []store.Selection{{}, {Since: "2026-04-01", Until: "2026-05-01"}, {Until: "2026-01-01"}} {
		for _, names := range [][]string{nil, kiosks[:3], kiosks[:200]} {
			s.Names = names
			s.Top = -1
			w.compare(f, s)
		}
	}
	f.expectSound()
	f.unload(1)
	for _, table := range list("tally_sales_totals", "tally_names", "tally_blocks") {
		f.expect("SELECT count(*) FROM "+table, "0")
	}
}

func TestViewsAndScriptsAgreeWithReportsInTheShell(t *testing.T) {
	t.Parallel()
	needShell(t)
	rapid.Check(t, func(t *rapid.T) {
		f := newFixture(t)
		loadContents(t, f)
		name := rapid.SampledFrom(slices.Sorted(maps.Keys(rankingViews))).Draw(t, "report")
		view := rankingViews[name]
		equal(t, view, f.shell("SELECT * FROM "+view), f.report(name, store.Selection{Top: -1}))

		// These edits leave work pending, which the report does for itself and Settle for the script.
		f.shell(`INSERT INTO sales (kiosk, flavor, scoops) VALUES ('ЯБЛОКО', 'АНАНАС', 9);
			INSERT INTO diary (runner, type, distance) VALUES ('ЯБЛОКО', 'АНАНАС', 9);
			INSERT INTO visits (page_code) VALUES ('x');
			INSERT INTO pages (page_code, title) VALUES ('x', 'O''Hare art');`)
		s := selections.Draw(t, "selection")
		script, err := prepared(f, name, s).Script()
		must(t, err)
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
	f.edit(`
		UPDATE tally_diary_totals
		SET measured = iif(runner = 'ada', ?1, ?2), distance = iif(runner = 'ada', ?1, ?2) * ?3 - 1`, adas, bobs, far)
	f.expect(`
		SELECT typeof(a.distance * (a.measured + b.measured)),
		       1.0 * a.distance / a.measured = 1.0 * b.distance / b.measured
		FROM tally_diary_totals AS a
		JOIN tally_diary_totals AS b USING (parts)
		WHERE parts = 1 AND a.runner < b.runner`, "real|1")
	want := []string{"ada|2000001|20000009999999|10000000.0|10000000.0"}
	equal(t, "report", f.report(store.AboveAverage, store.Selection{}), want)
}

func TestReportWarnings(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	f.load("sales", "", "kiosk,flavor,scoops\nBeach,mint,1\npark,mint,1\n")
	must(t, f.Read(t.Context(), func(r *store.Reader) error {
		report, err := r.Report(store.TopFlavors, store.Selection{Names: list("baech", "PARK"), Since: "2026-01-01"})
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
