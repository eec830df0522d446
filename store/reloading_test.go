package store_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

// salesOf has a sale for each number, dated unless the date is empty.
func salesOf(date string, scoops ...int) string {
	text := []byte("kiosk,flavor,scoops,date\n")
	for _, n := range scoops {
		text = fmt.Appendf(text, "park,mint,%d,%s\n", n, date)
	}
	return string(text)
}

func span(from, to int) (numbers []int) {
	for n := from; n <= to; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

// tillOf has a sale for each of some words, which read "DAY HH:MM RECEIPT FLAVOR SCOOPS". A dash leaves a column out.
func tillOf(sales ...string) string {
	text := "kiosk,date,receipt,flavor,scoops\n"
	for _, sale := range sales {
		w := strings.Fields(strings.ReplaceAll(sale, "-", "_"))
		text += strings.ReplaceAll(
			fmt.Sprintf("Park,2026-03-%02s %s,%s,%s,%s\n", w[0], w[1], w[2], w[3], w[4]),
			"_",
			"",
		)
	}
	return text
}

// week has six sales a day, from one day to another, each with a time and a receipt.
func week(from, to int) (sales []string) {
	for day := from; day <= to; day++ {
		for n := range 6 {
			sales = append(
				sales,
				fmt.Sprintf("%d 1%d:05 %d %s %d", day, n, 1000+10*day+n, list("Mint", "Lime", "Plum")[n*day%3], 1+n),
			)
		}
	}
	return sales
}

// without returns sales less those at some places.
func without(sales []string, places ...int) (kept []string) {
	for i, sale := range sales {
		if !slices.Contains(places, i) {
			kept = append(kept, sale)
		}
	}
	return kept
}

// deeds sums up a load: the rows added, changed and taken back.
func deeds(r store.Loaded) string { return fmt.Sprintf("+%d ~%d -%d", r.Added, r.Changed, r.TakenBack) }

var modes = map[string]store.Mode{
	"":        store.Recognise,
	"refresh": store.Refresh,
	"merge":   store.Merge,
	"append":  store.Append,
	"replace": store.Replace,
}

// Each case loads its first file at the path a. It then wants a second to load with no flag, or to ask and offer
// just some flags, each of which must do what the question said.
func TestSecondFile(t *testing.T) {
	t.Parallel()
	const day = "2026-03-01"
	dated := func(scoops ...int) string { return salesOf(day, scoops...) }
	backwards := func(sales []string) []string { slices.Reverse(sales); return sales }
	type by = map[string]string
	for _, c := range thinned(3, []struct {
		name, first, second, path string
		deeds                     by
	}{
		{"an exact copy", dated(1, 2, 3), dated(1, 2, 3), "b", by{"": "+0 ~0 -0"}},
		{"sorted another way", dated(1, 2, 3), dated(3, 1, 2), "b", by{"": "+0 ~0 -0"}},
		{"an older, shorter copy", dated(span(1, 9)...), dated(span(1, 6)...), "b", by{"": "+0 ~0 -0"}},
		{
			"saved again",
			"kiosk,flavor,scoops,date\npark,mint,1,2026-03-01 09:05:27\n",
			"Qty;Item;Shop;Date\n1,0;MINT;Park;1.3.2026 9:05\n",
			"b", by{"": "+0 ~0 -0"},
		},
		{"grown by equal rows", dated(1, 1), dated(1, 1, 1, 1, 1), "a", by{"": "+3 ~0 -0"}},
		{"grown past a batch", dated(span(1, 40_000)...), dated(span(1, 40_005)...), "b", by{"": "+5 ~0 -0"}},
		{"another time of day", salesOf(day+" 09:05", 1), salesOf(day+" 09:06", 1), "a", by{"": "+1 ~0 -0"}},
		{
			"another till's receipts",
			tillOf(week(1, 1)...), strings.ReplaceAll(tillOf(week(1, 1)[:4]...), ",10", ",20"),
			"b", by{"": "+4 ~0 -0"},
		},
		{"a window", tillOf(week(1, 7)...), tillOf(week(2, 8)...), "a", by{"": "+6 ~0 -0"}},
		{
			"a window from mid-day, newest first",
			tillOf(week(1, 7)...), tillOf(backwards(week(2, 8)[3:])...),
			"b", by{"": "+6 ~0 -0"},
		},
		{
			"a corrected row",
			tillOf(week(1, 2)...), strings.Replace(tillOf(week(1, 2)...), "Lime,2", "Lime,20", 1),
			"b", by{"": "+0 ~1 -0"},
		},
		{
			"a corrected flavor",
			tillOf(week(1, 2)...), strings.Replace(tillOf(week(1, 2)...), "Lime", "Fig", 1),
			"a", by{"": "+0 ~1 -0"},
		},
		{
			"a corrected row with dates alone",
			dated(span(1, 7)...), dated(1, 2, 3, 40, 5, 6, 7),
			"a", by{"": "+0 ~1 -0"},
		},
		{"a void", tillOf(week(1, 2)...), tillOf(without(week(1, 2), 4)...), "a", by{"": "+0 ~0 -1"}},
		{
			"a back-dated sale",
			tillOf(week(1, 7)...), tillOf(append(week(5, 8), "1 12:30 7777 Fig 1")...),
			"a", by{"": "+7 ~0 -0"},
		},
		{
			"a half-written window",
			tillOf(week(1, 7)...), tillOf(week(2, 4)...) + "Park,2026-03-0",
			"a", by{"": "+0 ~0 -0"},
		},
		{
			"receipts that a spreadsheet spoilt",
			tillOf(week(1, 2)...), regexp.MustCompile(`,10\d\d,`).ReplaceAllString(tillOf(week(1, 3)...), ",7,"),
			"a", by{"": "+6 ~12 -0"},
		},
		{"a few rows in another layout", tillOf(week(1, 2)...), dated(7, 8), "b", by{"": "+2 ~0 -0"}},
		{"one equal undated row", salesOf("", 1, 2, 3), salesOf("", 1), "b", by{"": "+1 ~0 -0"}},

		{
			"the same day and flavor",
			dated(1, 2, 3), dated(1, 2, 4),
			"b", by{"refresh": "+0 ~1 -0", "merge": "+1 ~0 -0", "append": "+3 ~0 -0"},
		},
		{
			"undated, at the same path",
			salesOf("", 1, 2, 3, 4), salesOf("", 2, 3, 9, 5),
			"a", by{"replace": "+0 ~2 -0", "merge": "+2 ~0 -0", "append": "+4 ~0 -0"},
		},
		{
			"a void at another path",
			tillOf(week(1, 2)...), tillOf(without(week(1, 2), 4)...),
			"b", by{"refresh": "+0 ~0 -1", "merge": "+0 ~0 -0"},
		},
		{
			"over a tenth lost",
			tillOf(week(1, 3)...), tillOf(without(week(1, 3), 2, 8, 9)...),
			"a", by{"refresh": "+0 ~0 -3", "merge": "+0 ~0 -0"},
		},
		{
			"a whole day lost",
			tillOf(week(1, 20)...), tillOf(append(week(1, 9), week(11, 20)...)...),
			"a", by{"refresh": "+0 ~0 -6", "merge": "+0 ~0 -0"},
		},
		{
			"over half lost",
			tillOf(week(1, 7)...), tillOf(week(1, 2)...),
			"a", by{"replace": "+0 ~0 -30", "merge": "+0 ~0 -0"},
		},
		{
			"an older export with more",
			tillOf(without(week(1, 3), 4)...), tillOf(week(1, 2)...),
			"b", by{"refresh": "+0 ~0 -0", "merge": "+1 ~0 -0"},
		},
		{
			"a mended date", tillOf(slices.Concat(week(20, 20), list("2 12:30 7777 Fig 1"), week(21, 21))...),
			tillOf(slices.Concat(week(20, 20), list("20 19:30 7777 Fig 1"), week(21, 21))...),
			"a", by{"replace": "+1 ~0 -1", "refresh": "+1 ~0 -0"},
		},
		{
			"a renamed kiosk", tillOf(week(1, 2)...), strings.ReplaceAll(tillOf(week(1, 2)...), "Park", "Lane"), "a",
			by{"refresh": "+0 ~12 -0", "append": "+12 ~0 -0"},
		},
	}) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			f.load("sales", "a", c.first)
			before := f.stored("sales")
			var question string
			if c.deeds[""] == "" {
				_, err := f.try("sales", c.path, c.second, options{})
				wantError(t, err, store.ErrBadInput, "?")
				refusal, _ := errors.AsType[*store.Error](err)
				equal(t, "answers", len(refusal.Problems[0].Remedies), len(c.deeds))
				equal(t, "rows after a question", f.stored("sales"), before)
				question = said(refusal.Problems)
			}
			for flag, want := range c.deeds {
				f := newFixture(t)
				f.load("sales", "a", c.first)
				loaded := f.loadWith("sales", c.path, c.second, options{Mode: modes[flag]})
				equal(t, "the deeds of --"+flag, deeds(loaded), want)
				promise := fmt.Sprintf(
					`--%s would add %d rows?, change %d and take back %d\n`,
					flag,
					loaded.Added,
					loaded.Changed,
					loaded.TakenBack,
				)
				if flag != "" && !regexp.MustCompile(promise).MatchString(question) {
					t.Errorf("the question does not say %q:\n%s", promise, question)
				}
				equal(t, "a third load", f.load("sales", c.path, c.second).ID, 0)
				f.expectSound()
				if loaded.ID != 0 {
					f.unload(loaded.ID)
				}
				equal(t, "rows after undoing --"+flag, f.stored("sales"), before)
			}
		})
	}
}

func TestQuestionShowsCountsAndRows(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "a.csv", tillOf(week(1, 2)...))
	second := strings.Replace(tillOf(append(without(week(1, 2), 4), "2 17:00 2000 Fig 1")...), "Lime,2", "Lime,20", 1)
	_, err := f.try("sales", "b.csv", second, options{})
	for _, part := range list(
		"b.csv: is a new version of ", "a.csv (load 1)",
		"agree: 10; that differ: 1; only in this file: 1; that would vanish: 1",
		"stored, and not in this file: Park, Lime, 5, 2026-03-01, 14:05:00, 1014",
		"on line 13, and not stored: Park, Fig, 1, 2026-03-02, 17:00:00, 2000",
	) {
		wantError(t, err, store.ErrBadInput, part)
	}
}

func TestFilesJoinedEndToEnd(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "monday", tillOf(week(2, 2)...))
	f.load("sales", "tuesday", tillOf(week(3, 3)...))
	equal(t, "the week", deeds(f.load("sales", "week", tillOf(week(2, 4)...))), "+6 ~0 -0")
	_, err := f.Unload(t.Context(), 2)
	wantError(t, err, nil, "tally unload 3")
	f.unload(3)
	f.unload(1)
	equal(t, "the week again", deeds(f.load("sales", "week", tillOf(week(2, 4)...))), "+12 ~0 -0")
}

// The bytes of a shorter version say nothing of the rows that the source holds beyond them.
func TestFileThatGrowsFromAShorterVersion(t *testing.T) {
	t.Parallel()
	datesAlone := regexp.MustCompile(` 1\d:05,\d+`)
	for name, shape := range map[string]func(string) string{
		"marks":       strings.Clone,
		"dates alone": func(text string) string { return datesAlone.ReplaceAllString(text, ",") },
	} {
		whole, short := shape(tillOf(week(1, 3)...)), shape(tillOf(week(1, 3)[:8]...))
		for path, text := range map[string]string{"copy": short, "a": short + "Park,2026-0"} {
			f := newFixture(t)
			f.load("sales", "a", whole)
			f.load("sales", path, text)
			equal(t, name+" after "+path, deeds(f.load("sales", "a", shape(tillOf(week(1, 4)...)))), "+6 ~0 -0")
		}
	}
}

func TestHourlyNewestFirstWithDatesAlone(t *testing.T) {
	t.Parallel()
	f, scoops := newFixture(t), span(1, 6)
	for n := 7; n < 20; n += 3 {
		f.load("sales", "today", salesOf("2026-03-01", scoops...))
		f.expect("SELECT count(*), count(DISTINCT scoops) FROM sales", fmt.Sprintf("%d|%[1]d", len(scoops)))
		scoops = append([]int{n, n + 1, n + 2}, scoops...)
	}
}

func TestLogsWithTheSamePages(t *testing.T) {
	t.Parallel()
	hour := func(hour int, host string) (log string) {
		for _, page := range "abcabc" {
			log += fmt.Sprintf("%s - - [01/Mar/2026:%02d:00:00 +0000] \"GET /%c HTTP/1.1\" 200 5\n", host, hour, page)
		}
		return log
	}
	f := newFixture(t)
	f.load("visits", "access.log", hour(1, "192.0.2.1"))
	f.load("visits", "access.log", hour(2, "192.0.2.1"))
	f.loadWith("visits", "mirror.log", hour(2, "192.0.2.2"), options{Mode: store.Refresh})
	equal(
		t,
		"joined",
		deeds(f.load("visits", "all.log", hour(0, "192.0.2.1")+hour(1, "192.0.2.1")+hour(2, "192.0.2.1"))),
		"+6 ~0 -0",
	)
	f.expect("SELECT count(*) FROM visits", "24")
}

func TestRowsGainColumnsAndKeepEdits(t *testing.T) {
	t.Parallel()
	f, marked := newFixture(t), tillOf(week(1, 2)...)
	f.load("sales", "a", regexp.MustCompile(` 1\d:05,\d+`).ReplaceAllString(marked, ","))
	f.edit("UPDATE sales SET scoops = 77 WHERE id = 2; DELETE FROM sales WHERE id = 3")
	gained := f.load("sales", "a", marked)
	equal(t, "rows filled in", gained.Filled, 12)
	const rows = "SELECT id, scoops, time, receipt FROM sales WHERE id < 5"
	f.expect(rows, "1|1|10:05:00|1010", "2|77|11:05:00|1011", "4|4|13:05:00|1013")

	corrected := f.load(
		"sales",
		"a",
		strings.NewReplacer("1011,Lime,2", "1011,Lime,20", "1012,Plum,3", "1012,Plum,30").Replace(marked),
	)
	f.expect("SELECT scoops FROM sales WHERE receipt IN ('1011', '1012') ORDER BY 1", "20", "30")
	f.unload(corrected.ID)
	f.expect(rows, "1|1|10:05:00|1010", "2|77|11:05:00|1011", "4|4|13:05:00|1013")
	f.expectSound()
}

func TestMergeCountsRepeats(t *testing.T) {
	t.Parallel()
	f, merge := newFixture(t), options{Mode: store.Merge}
	f.load("sales", "a", salesOf("", 1, 1, 2))
	equal(t, "added", f.loadWith("sales", "b", salesOf("", 2, 1, 3, 1, 1, 2), merge).Added, 3)
	f.expect("SELECT scoops, count(*) FROM sales GROUP BY 1", "1|3", "2|2", "3|1")
}

func TestMergeOfManyPiles(t *testing.T) {
	t.Parallel()
	skipIfShort(t, "it merges more rows of one day than fit in memory")
	f := newFixture(t)
	f.load("sales", "a", salesOf("", span(1, 300_000)...))
	equal(
		t,
		"added",
		f.loadWith("sales", "b", salesOf("", span(100_001, 320_000)...), options{Mode: store.Merge}).Added,
		20_000,
	)
	f.expect("SELECT count(*), count(DISTINCT scoops) FROM sales", "320000|320000")
}

func TestFileReadAnotherWay(t *testing.T) {
	t.Parallel()
	const text = "runner,type,distance\nada,run,0\nada,run,5\n"
	f := newFixture(t)
	f.loadWith("diary", "a", text, options{Unit: list("mi")})
	again := f.loadWith("diary", "a", text+"bob,run,1\n", options{Unit: list("km")})
	f.expect("SELECT id, distance FROM diary", "1|0", "2|5000", "3|1000")
	f.unload(again.ID)
	f.expect("SELECT id, distance FROM diary", "1|0", "2|8047")
}

func TestMendedFile(t *testing.T) {
	t.Parallel()
	f, text := newFixture(t), "kiosk,flavor,scoops\na,b,one\na,b,2\na,b,3\n"
	f.loadWith("sales", "a", text, options{SkipBad: true})
	text = strings.Replace(text, "one", "1", 1)
	equal(t, "the mended file", deeds(f.load("sales", "a", text)), "+1 ~0 -0")
	f.load("sales", "a", text+"a,b,2\n")
	f.expect("SELECT scoops FROM sales ORDER BY 1", "1", "2", "2", "3")
}

func TestReplaceKeepsToItsOwnFlags(t *testing.T) {
	t.Parallel()
	f, text := newFixture(t), "kiosk,flavor,scoops\na,mint,1\nb,mint,2\n"
	for _, kiosk := range []string{"a", "b"} {
		f.loadWith("sales", "both", text, options{Where: list("kiosk=" + kiosk)})
	}
	f.loadWith(
		"sales",
		"both",
		strings.Replace(text, "1", "7", 1),
		options{Where: list("kiosk=a"), Mode: store.Replace},
	)
	f.expect("SELECT kiosk, scoops FROM sales ORDER BY 1", "a|7", "b|2")
	_, err := f.try("sales", "both", "", options{Mode: store.Replace})
	wantError(t, err, store.ErrBadInput, "no rows")
}

func TestCutOffLineIsCompletedAfterRotation(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "today", "date,kiosk,scoops,flavor\n2026-03-01,a,1,lime\n2026-03-01,a,2,mi")
	f.load("sales", "today", "date,kiosk,scoops,flavor\n2026-03-02,a,3,lime\n")
	f.load("sales", "yesterday", "date,kiosk,scoops,flavor\n2026-03-01,a,1,lime\n2026-03-01,a,2,mint\n")
	f.expect("SELECT flavor, scoops FROM flavor_ranking", "lime|4", "mint|2")
}

func TestCountedFileBringsItsQueryEachTime(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	file := func(query string) string { return "2 2\nmint\nlime\npark mint 1\npier lime 2\n1\n" + query }
	best := func(want string) {
		t.Helper()
		equal(t, "best", f.report(store.TopFlavors, store.Selection{Top: 1}), list(want))
	}
	f.load("sales", "a", file("park"))
	equal(t, "unchanged", f.load("sales", "a", file("park")).ID, 0)
	equal(t, "new query", f.load("sales", "a", file("pier")).ID, 2)
	best("1|lime|2")
	f.unload(2)
	best("1|mint|1")
	f.load("sales", "a", file("pier"))
	f.expect("SELECT count(*) FROM sales", "2")
}

func TestUnloadKeepsFlavorsThatOthersName(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("flavors", "", "mint\nlime\nplum\n")
	loaded := f.load("sales", "", "kiosk,flavor,scoops\na,MINT,1\na,fig,1\n")
	equal(t, "warning", said(loaded.Warnings), "in: added 1 flavor that the list lacks: \"fig\"\n\n")
	f.load("flavors", "", "Lime\n")
	for i, want := range []string{"mint lime fig", "lime", ""} {
		f.unload(int64(i + 1))
		equal(t, "flavors", f.stored("flavors"), want)
		f.expectSound()
	}
}

func TestFileThatGrowsAfterAMergeKeepsItsNewRows(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "a", salesOf("", 1, 2))
	f.loadWith("sales", "b", salesOf("", 2, 5), options{Mode: store.Merge})
	equal(t, "added", f.load("sales", "b", salesOf("", 2, 5, 1)).Added, 1)
}

func TestCopyFromWhenTheFileWasCutOff(t *testing.T) {
	t.Parallel()
	f, old := newFixture(t), "date,kiosk,flavor,scoops\n"+strings.Repeat("2026-03-01,a,b,1\n", 4)+"2026-03-02,a,b,4"
	for range 2 {
		f.load("sales", "old", old)
		f.load("sales", "new", old+"5\n")
		f.expect("SELECT scoops, count(*) FROM sales GROUP BY 1", "1|4", "45|1")
	}
}

func TestUTF16CutInsideALineEnd(t *testing.T) {
	t.Parallel()
	f, text := newFixture(
		t,
	), "\xff\xfe"+strings.Join(
		strings.Split("scoops,kiosk,flavor\r\n1,a,b\r\n2,a,c\r\n", ""),
		"\x00",
	)+"\x00"
	f.load("sales", "a", text[:len(text)-3])
	f.load("sales", "a", text)
	equal(t, "rows", f.stored("sales")+" "+f.stored("flavors"), "a|b|1| a|c|2| b c")
}

func TestEqualTextUnderAnotherUnit(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("diary", "a", "runner,type,distance (mi)\nada,run,5\nbob,run,7\n")
	equal(t, "another file", f.load("diary", "b", "runner,type,distance (km)\nada,run,5\ncy,run,9\n").Added, 2)
	_, err := f.try(
		"diary",
		"a",
		"runner,type,distance (mi)\ndee,run,1\nada,run,5\nbob,run,7\n",
		options{Unit: list("yd")},
	)
	wantError(t, err, store.ErrBadInput, "--replace")
}

func TestReplacedListsCanBeUndone(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("flavors", "list", "fig\n")
	f.load("flavors", "list", "mnit\n")
	f.load("flavors", "list", "mnit\nplum\n")
	f.load("flavors", "other", "fig\n"+"kiwi\n")
	replacing := f.loadWith("flavors", "list", "mint\nplum\n", options{Mode: store.Replace})
	f.expect("SELECT name FROM flavors ORDER BY 1", "fig", "kiwi", "mint", "plum")
	f.unload(replacing.ID)
	f.expect("SELECT name FROM flavors ORDER BY 1", "fig", "kiwi", "mnit", "plum")

	f.load("pages", "other", "url,title\n/b,Other\n")
	f.load("pages", "crawl", "url,title\n/a,One\n/b,Two\n/c,Three\n")
	replacing = f.loadWith("pages", "crawl", "url,title\n/a,First\n", options{Mode: store.Replace})
	f.expect("SELECT page_code, title FROM pages ORDER BY 1", "/a|First", "/b|Other")
	f.unload(replacing.ID)
	f.expect("SELECT page_code, title FROM pages ORDER BY 1", "/a|One", "/b|Two", "/c|Three")
	f.expectSound()
}

func TestCatalogueCutTwiceAtTheSamePiece(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, rest := range []string{"/a", "/ab\nTwo,/a", "/ab\nTwo,/ac\n"} {
		f.load("pages", "crawl", "title,url\nOne,"+rest)
	}
	equal(t, "pages", f.stored("pages"), "/ab|One /ac|Two")
}

func TestCopyOfAReplacedFileBringsItsRowsBack(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "a", tillOf(week(1, 2)...))
	f.loadWith("sales", "a", tillOf(week(8, 9)...), options{Mode: store.Replace})
	equal(t, "the backup", deeds(f.load("sales", "backup", tillOf(week(1, 2)...))), "+12 ~0 -0")
}

func TestMisfiledFileThatGrowsAfterItsRowsWereMoved(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	sales := func(count int) string { return strings.Replace(tillOf(week(1, 2)[:count]...), "kiosk", "till", 1) }
	pier := options{Set: list("kiosk=Pier")}
	f.loadWith("sales", "misfiled", sales(6), pier)
	f.loadWith("sales", "right", sales(6), options{Set: list("kiosk=Park"), Mode: store.Refresh})
	equal(t, "the same bytes", f.loadWith("sales", "misfiled", sales(6), pier).ID, 0)
	_, err := f.try("sales", "misfiled", sales(8), pier)
	wantError(t, err, store.ErrBadInput, "was the kiosk renamed")
}

func TestReplaceTakesOutFirstRowsEachTime(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	sales := week(1, 3)
	f.load("sales", "till.csv", tillOf(sales...))
	for _, lost := range []int{1, 1, 3, 2} {
		sales = sales[lost:]
		equal(t, "seen by cron", deeds(f.load("sales", "till.csv", tillOf(sales...))), "+0 ~0 -0")
		replaced := f.loadWith("sales", "till.csv", tillOf(sales...), options{Mode: store.Replace})
		equal(t, "replaced", deeds(replaced), fmt.Sprint("+0 ~0 -", lost))
	}
	f.expectSound()
}

func TestReplaceKeepsWhatAWindowHasLeftBehind(t *testing.T) {
	t.Parallel()
	for leftBehind, want := range map[int]string{2: "+0 ~0 -2", 3: "+0 ~0 -0"} {
		f := inMemory(t)
		f.load("sales", "till.csv", tillOf(week(1, 3)...))
		later := tillOf(week(1, 4)[leftBehind:]...)
		f.load("sales", "till.csv", later)
		equal(t, "replaced", deeds(f.loadWith("sales", "till.csv", later, options{Mode: store.Replace})), want)
	}
}

func TestUndatedFileIsFoundAfterManyOthers(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	f.load("sales", "first.csv", salesOf("", span(1, 8)...))
	for n := 1; n <= 51; n++ {
		f.load("sales", fmt.Sprint(n, ".csv"), salesOf("", 100+n))
	}
	resaved := strings.ReplaceAll(salesOf("", span(1, 9)...), "\n", "\r\n")
	equal(t, "grown and saved again", deeds(f.load("sales", "resaved.csv", resaved)), "+1 ~0 -0")
	for n := 1; n <= 51; n++ {
		f.load("sales", fmt.Sprint(n, "b.csv"), salesOf("", 200+n))
	}
	sorted := salesOf("", 5, 6, 7, 8, 9, 1, 2, 3, 4)
	equal(t, "in another order", deeds(f.load("sales", "sorted.csv", sorted)), "+0 ~0 -0")
}

func TestOlderExportThatIsSavedOverANewerOne(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	older := salesOf("2026-03-01", span(1, 40)...)
	f.load("sales", "till.csv", older)
	f.load("sales", "till.csv", salesOf("2026-03-01", span(1, 43)...))
	_, err := f.try("sales", "till.csv", older, options{})
	wantError(t, err, store.ErrBadInput, "lacks some of its rows")
	f.expect("SELECT count(*) FROM sales", "43")
}

func TestMendedDateOfASheetsEarliestWorkout(t *testing.T) {
	t.Parallel()
	const header = "date,runner,type,distance (km)\n"
	var others string
	for day := 3; day <= 9; day++ {
		others += fmt.Sprintf("2026-12-%02d,Ben,Run,5.%d\n", day, day)
	}
	for _, c := range []struct {
		typed, mended string
		asks          bool
	}{
		{"2026-11-28", "2026-12-05", true},
		{"2025-12-10", "2026-12-10", true},
		{"2026-02-05", "2026-12-10", true},
		// These may be a window that has moved on, and a runner who has run the same distance again.
		{"2026-02-06", "2026-12-10", false},
		{"2026-11-28", "2026-12-10", false},
	} {
		f := newFixture(t)
		f.load("diary", "sheet", header+c.typed+",Ada,Run,8.5\n"+others)
		mended := header + others + c.mended + ",Ada,Run,8.5\n"
		_, err := f.try("diary", "sheet", mended, options{})
		if !c.asks {
			must(t, err)
			continue
		}
		wantError(t, err, store.ErrBadInput, "was a date mistyped?")
		f.loadWith("diary", "sheet", mended, options{Mode: store.Replace})
		f.expect("SELECT date FROM diary WHERE runner = 'Ada'", c.mended)
	}
}
