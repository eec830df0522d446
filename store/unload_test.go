package store_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/tally/tally/store"
)

// unloadAsHinted follows the hint of a refused unload, and returns its arguments.
func (f *fixture) unloadAsHinted(err error) []string {
	f.t.Helper()
	needed, isNeeded := errors.AsType[*store.NeededError](err)
	if !isNeeded {
		f.t.Fatalf("got the error %v", err)
	}
	var ids []int64
	var files []string
	for _, argument := range needed.Arguments {
		if id, err := strconv.ParseInt(argument, 10, 64); err == nil {
			ids = append(ids, id)
		} else {
			files = append(files, argument)
		}
	}
	_, err = f.UnloadAll(f.t.Context(), ids, files)
	must(f.t, err)
	return needed.Arguments
}

// drawUndoHistory returns steps that load windows of two tills, two watches' shared workouts, and lists of pages.
func drawUndoHistory(t *rapid.T) (steps []func(*fixture)) {
	for range rapid.IntRange(2, 9).Draw(t, "loads") {
		table := rapid.SampledFrom([]string{"sales", "diary", "pages"}).Draw(t, "table")
		export := rapid.IntRange(0, 1).Draw(t, "export")
		first := rapid.IntRange(1, 6).Draw(t, "first")
		text := map[string]string{
			"sales": "kiosk,time,receipt,flavor,scoops\n",
			"diary": "runner,type,date,distance (km)" + []string{"\n", ",note\n"}[export],
			"pages": "page_code,title\n",
		}[table]
		for day := first; day < first+3; day++ {
			n := rapid.IntRange(0, 2).Draw(t, "figure")
			if n == 0 && day > first {
				continue
			}
			text += map[string]string{
				"sales": fmt.Sprintf("K%d,2026-03-0%d 10:00,%[2]d,F%d,1\n", export, day, n),
				"diary": fmt.Sprintf("Ada,Run,2026-03-0%d 09:00,5.%d%s\n", day, n, []string{"", ",x"}[export]),
				"pages": fmt.Sprintf("/%d,Title %d\n", day, n),
			}[table]
		}
		options := store.LoadOptions{Mode: store.Refresh}
		if table == "pages" {
			options.Mode = store.Replace
		}
		// A question leaves no load, in either database.
		steps = append(steps, func(f *fixture) { _, _ = f.try(table, fmt.Sprint(table, export), text, options) })
	}
	return steps
}

func TestUnloadingTogetherIsUnloadingOneByOne(t *testing.T) {
	t.Parallel()
	const contents = `
		SELECT concat_ws('|', id, load_id, kiosk, date, flavor) FROM sales
		UNION ALL SELECT concat_ws('|', id, load_id, date, distance) FROM diary
		UNION ALL SELECT concat_ws('|', load_id, page_code, title) FROM pages
		UNION ALL SELECT name FROM flavors
		UNION ALL SELECT id FROM loads
		ORDER BY 1`
	rapid.Check(t, func(t *rapid.T) {
		together, apart := inMemory(t), inMemory(t)
		for _, step := range drawUndoHistory(t) {
			step(together)
			step(apart)
		}
		last := int64(len(together.query("SELECT id FROM loads")))
		ids := rapid.SliceOfNDistinct(rapid.Int64Range(1, last), 1, 3, rapid.ID).Draw(t, "ids")
		_, err := together.UnloadAll(t.Context(), ids, nil)
		if err != nil {
			equal(t, "after a refusal", together.query(contents), apart.query(contents))
			ids = nil
			for _, argument := range together.unloadAsHinted(err) {
				id, _ := strconv.ParseInt(argument, 10, 64)
				ids = append(ids, id)
			}
		}
		slices.Sort(ids)
		for _, id := range slices.Backward(ids) {
			apart.unload(id)
		}
		equal(t, "contents", together.query(contents), apart.query(contents))
		together.expectSound()
	})
}

func TestHintNamesAFileWithManyLoadsByItsPath(t *testing.T) {
	t.Parallel()
	for loads, wantArguments := range map[int]int{10: 10, 11: 1} {
		f := inMemory(t)
		f.load("sales", "other.csv", "kiosk,flavor,scoops\nPier,Lime,7\n")
		text := "kiosk,time,receipt,flavor,scoops\n"
		for i := range loads {
			text += fmt.Sprintf("Park,2026-03-01 10:%02d,%[1]d,Mint,1\n", i)
			f.load("sales", "till.csv", text)
		}
		_, err := f.Unload(t.Context(), 2)
		wantError(t, err, nil, fmt.Sprintf("is a later version of it, and %d more loads", loads-2))
		equal(t, "arguments", len(f.unloadAsHinted(err)), wantArguments)
		f.expect("SELECT kiosk FROM sales", "Pier")
	}
}

func TestUnloadNamesTheFilesThatWouldBringItsRowsBack(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	f.load("sales", "till.csv", tillExport)
	must(t, os.Remove(filepath.Join(f.dir, "till.csv")))
	f.load("sales", "renamed.csv", tillExport)
	f.load("sales", "today.csv", "kiosk,date,flavor,scoops\nPier,2026-04-01,Lime,7\n")
	f.load("sales", "today.csv", "kiosk,date,flavor,scoops\nPier,2026-04-02,Lime,8\n")
	undone, err := f.UnloadAll(t.Context(), []int64{2}, []string{filepath.Join(f.dir, "till.csv")})
	must(t, err)
	equal(t, "a file that has moved on", undone[0].Reloadable, nil)
	equal(t, "files", len(undone[1].Reloadable), 1)
	equal(t, "a file that was renamed", filepath.Base(undone[1].Reloadable[0]), "renamed.csv")
}
