package store_test

import (
	"fmt"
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

func TestSecondFile(t *testing.T) {
	t.Parallel()
	const day = "2026-03-01"
	dated := func(scoops ...int) string { return salesOf(day, scoops...) }
	for _, c := range thinned(5, []struct {
		name, first, second, path string
		added                     int64
		// says is the refusal or, if added is not negative, the warning.
		says string
	}{
		{"older copy", dated(1, 2, 3), dated(1, 2), "a", 0, ""},
		{"short, and side by side", dated(1, 2), dated(1, 2, 3), "b", 3, "--source"},
		{"sorted another way", dated(1, 2, 3), dated(3, 1, 2), "b", 0, ""},
		{"saved again", "kiosk,flavor,scoops,date,price\npark,mint,1,2026-03-01 09:05,2.50\n", "Price;Qty;Item;Shop;Date\n2,5;1,0;MINT;Park;1.3.2026 9:05:00\n", "b", 0, ""},
		{"another time of day", salesOf(day+" 09:05", 1), salesOf(day+" 09:06", 1), "a", 1, ""},
		{"another till", "kiosk,flavor,scoops,till\np,m,1,1\n", "kiosk,flavor,scoops,till\np,m,1,2\n", "a", 1, "--source"},
		{"grown by equal rows", dated(1, 1), dated(1, 1, 1, 1, 1), "a", 3, ""},
		{"grown past a chunk", dated(span(1, 9000)...), dated(span(1, 9005)...), "b", 5, ""},
		{"undated, another path", salesOf("", 1, 2), salesOf("", 1, 2), "b", 0, "--again"},
		{"undated, grown, another path", salesOf("", 1, 2), salesOf("", 1, 2, 3), "b", 1, "--again"},
		{"undated overlap, another path", salesOf("", 1, 2, 3, 4), salesOf("", 2, 3, 4, 5), "b", 4, "same values"},
		{"two rows alike", dated(1, 2, 3), dated(1, 2, 4), "b", 3, ""},
		{"a row corrected", dated(1, 2, 3), dated(1, 2, 4), "a", -1, "--refresh"},
		{"begin alike", dated(1, 2, 3, 4), dated(1, 2, 3, 5), "b", -1, "--merge"},
		{"begin alike for long", dated(span(1, 9000)...), dated(append(span(1, 8999), 0)...), "b", -1, "--replace"},
		{"end alike", dated(1, 2, 3, 4), dated(5, 2, 3, 4), "b", -1, "--again"},
		{"begins as the other ends", dated(span(1, 40)...), dated(span(38, 90)...), "b", -1, "--merge"},
		{"begins well before the other ends", dated(span(1, 9000)...), dated(span(500, 9100)...), "b", -1, "--merge"},
		{"ends as the other begins", dated(span(38, 90)...), dated(span(1, 40)...), "b", -1, "--merge"},
		{"holds the other", dated(3, 4, 5), dated(span(1, 9)...), "b", -1, "--merge"},
		{"is inside the other", dated(span(1, 9000)...), dated(8191, 8192, 8193), "b", -1, "--merge"},
		{"undated overlap, the same path", salesOf("", 1, 2, 3, 4), salesOf("", 2, 3, 4, 5), "a", -1, "--merge"},
		{"sorted another way, with a new row", salesOf(day, 1, 2) + salesOf("2026-03-02", 3, 4), salesOf("2026-03-02", 5, 4, 3) + salesOf(day, 2, 1), "a", -1, "--refresh"},
		{"a last line that only looks cut off", "kiosk,flavor,scoops\np,m,1\np,m,2", "kiosk,flavor,scoops\np,m,1\np,m,25\np,m,3", "b", 3, ""},
		{"the same values with a new column", "kiosk,flavor,scoops,date\np,m,1,2026-03-01\np,m,2,2026-03-02\np,m,3,2026-03-03\n",
			"kiosk,flavor,scoops,date,x\np,m,1,2026-03-01,x\np,m,2,2026-03-02,x\np,m,3,2026-03-03,x\n", "b", 0, ""},
	}) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			first := f.load("sales", "a", c.first)
			second, err := f.try("sales", c.path, c.second, options{})
			if c.added < 0 {
				wantError(t, err, store.ErrBadInput, c.says)
				f.expect("SELECT count(*) FROM sales", fmt.Sprint(first.Added))
				equal(t, "added again", f.loadWith("sales", c.path, c.second, options{Mode: store.Again}).Added, int64(strings.Count(c.second, "\n")-strings.Count(c.second, "kiosk,")))
				return
			}
			must(t, err)
			equal(t, "added", second.Added, c.added)
			wantWarning(t, second, c.says)
			equal(t, "a third load", f.load("sales", c.path, c.second).ID, 0)
		})
	}
}

func TestFilesJoinedEndToEnd(t *testing.T) {
	t.Parallel()
	f, monday, tuesday := newFixture(t), salesOf("2026-03-02", 1, 2), salesOf("2026-03-03", 1, 2)
	f.load("sales", "monday", monday)
	f.load("sales", "tuesday", tuesday)
	week := monday + tuesday + salesOf("2026-03-04", 1)
	_, err := f.try("sales", "week", week, options{})
	wantError(t, err, store.ErrBadInput, "--merge")
	equal(t, "merged", f.loadWith("sales", "week", week, options{Mode: store.Merge}).Added, 1)
	_, err = f.Unload(t.Context(), 2)
	wantError(t, err, nil, "tally unload 3")
}

func TestMergeCountsRepeats(t *testing.T) {
	t.Parallel()
	f, merge := newFixture(t), options{Mode: store.Merge}
	f.load("sales", "a", salesOf("", 1, 1, 2))
	equal(t, "added", f.loadWith("sales", "b", salesOf("", 2, 1, 3, 1, 1, 2), merge).Added, 3)
	f.expect("SELECT scoops, count(*) FROM sales GROUP BY 1", "1|3", "2|2", "3|1")
	// A correction to a merged file is still a merge.
	f.loadWith("sales", "b", salesOf("", 2, 1, 4, 1), options{Mode: store.Replace})
	f.expect("SELECT scoops, count(*) FROM sales GROUP BY 1", "1|2", "2|1", "4|1")
}

func TestMergeOfManyPiles(t *testing.T) {
	t.Parallel()
	skipIfShort(t, "it merges more rows than one pile holds")
	f := newFixture(t)
	f.load("sales", "a", salesOf("", span(1, 150_000)...))
	equal(t, "added", f.loadWith("sales", "b", salesOf("", span(100_001, 320_000)...), options{Mode: store.Merge}).Added, 170_000)
	f.expect("SELECT count(*), count(DISTINCT scoops) FROM sales", "320000|320000")
}

func TestFileReadAnotherWay(t *testing.T) {
	t.Parallel()
	const text = "runner,type,distance\nada,run,0\nada,run,5\n"
	f := newFixture(t)
	f.loadWith("diary", "a", text, options{Unit: list("mi")})
	for _, path := range []string{"a", "b"} {
		for _, mode := range []store.Mode{store.Recognise, store.Merge} {
			_, err := f.try("diary", path, text+"bob,run,1\n", options{Unit: list("km"), Mode: mode})
			wantError(t, err, store.ErrBadInput, "--replace")
		}
	}
	f.expect("SELECT sum(distance) FROM diary", "5000")
}

func TestMendedFile(t *testing.T) {
	t.Parallel()
	f, text := newFixture(t), "kiosk,flavor,scoops\na,b,one\na,b,2\na,b,3\n"
	f.loadWith("sales", "a", text, options{SkipBad: true})
	text = strings.Replace(text, "one", "1", 1)
	_, err := f.try("sales", "a", text, options{})
	wantError(t, err, store.ErrBadInput, "--merge")
	f.loadWith("sales", "a", text, options{Mode: store.Merge})
	f.load("sales", "a", text+"a,b,2\n")
	f.expect("SELECT scoops FROM sales ORDER BY 1", "1", "2", "2", "3")
}

func TestReplaceKeepsToItsOwnFlags(t *testing.T) {
	t.Parallel()
	f, text := newFixture(t), "kiosk,flavor,scoops\na,mint,1\nb,mint,2\n"
	for _, kiosk := range []string{"a", "b"} {
		f.loadWith("sales", "both", text, options{Where: list("kiosk=" + kiosk)})
	}
	f.loadWith("sales", "both", strings.Replace(text, "1", "7", 1), options{Where: list("kiosk=a"), Mode: store.Replace})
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
	equal(t, "added by its correction", f.loadWith("sales", "b", salesOf("", 2, 6), options{Mode: store.Replace}).Added, 1)
}

func TestCopyFromWhenTheFileWasCutOff(t *testing.T) {
	t.Parallel()
	f, old := newFixture(t), "date,kiosk,flavor,scoops\n2026-03-01,a,b,1\n2026-03-02,a,b,4"
	for range 2 {
		f.load("sales", "old", old)
		f.load("sales", "new", old+"5\n")
		f.expect("SELECT scoops FROM sales", "1", "45")
	}
}

func TestUTF16CutInsideALineEnd(t *testing.T) {
	t.Parallel()
	f, text := newFixture(t), "\xff\xfe"+strings.Join(strings.Split("scoops,kiosk,flavor\r\n1,a,b\r\n2,a,c\r\n", ""), "\x00")+"\x00"
	f.load("sales", "a", text[:len(text)-3])
	f.load("sales", "a", text)
	equal(t, "rows", f.stored("sales")+" "+f.stored("flavors"), "a|b|1| a|c|2| b c")
}

func TestEqualTextUnderAnotherUnit(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("diary", "a", "runner,type,distance (mi)\nada,run,5\nbob,run,7\n")
	equal(t, "another file", f.load("diary", "b", "runner,type,distance (km)\nada,run,5\ncy,run,9\n").Added, 2)
	_, err := f.try("diary", "a", "runner,type,distance (mi)\ndee,run,1\nada,run,5\nbob,run,7\n", options{Unit: list("yd")})
	wantError(t, err, store.ErrBadInput, "--replace")
}

func TestReplaceUndoesACatalogueThatGrew(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("flavors", "list", "fig\n")
	f.load("flavors", "list", "mnit\n")
	f.load("flavors", "list", "mnit\nplum\n")
	f.loadWith("flavors", "list", "mint\nplum\n", options{Mode: store.Replace})
	equal(t, "flavors", f.stored("flavors"), "fig mint plum")
}

func TestCatalogueCutTwiceAtTheSamePiece(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, rest := range []string{"/a", "/ab\nTwo,/a", "/ab\nTwo,/ac\n"} {
		f.load("pages", "crawl", "title,url\nOne,"+rest)
	}
	equal(t, "pages", f.stored("pages"), "/ab|One /ac|Two")
}
