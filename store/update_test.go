package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store"
)

func TestFileThatChangesWhileAnUpdateReadsIt(t *testing.T) {
	t.Parallel()
	const header, rows = "kiosk,flavor,scoops,date\n", 40_000
	before := header + strings.Repeat("Park,Mint,1,2026-03-01\n", rows)
	for name, c := range map[string]struct {
		after string
		added int64
	}{
		"rewritten": {header + strings.Repeat("Pier,Lime,2,2026-03-01\n", rows), rows},
		"grown":     {before + "Park,Mint,1,2026-03-02\n", rows + 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			path, old := filepath.Join(f.dir, "till.csv"), time.Now().Add(-time.Hour)
			must(t, os.WriteFile(path, []byte(before), 0o666))
			must(t, os.Chtimes(path, old, old))
			feed, changed := store.Feed{Table: "sales", Folder: f.dir, Files: []store.Source{{Name: path}}}, false
			feed.Options.Source = "tills"
			feed.Options.Progress = func(step string, done, total int64) {
				if strings.HasPrefix(step, "reading") && done > total/2 && !changed {
					changed = os.WriteFile(path, []byte(c.after), 0o666) == nil
				}
			}
			var added int64
			for range 2 {
				must(t, f.Update(t.Context(), feed, func(r store.Loaded, refusal error) {
					must(t, refusal)
					added += r.Added
				}))
				equal(t, "the file was changed in mid-read", changed, true)
			}
			equal(t, "rows added", added, c.added)
			must(t, f.Read(t.Context(), func(r *store.Reader) error {
				kiosks, err := r.Status([]store.Watch{{Table: "sales"}}, time.Now())
				equal(t, "kiosks", len(kiosks), 1)
				return err
			}))
		})
	}
}

// update writes a feed's only file, and returns why an update refused it, or nil.
func (f *fixture) update(feed store.Feed, text string) (refusal error) {
	f.t.Helper()
	path := filepath.Join(f.dir, "export.csv")
	must(f.t, os.WriteFile(path, []byte(text), 0o666))
	feed.Folder, feed.Files, feed.Options.Source = f.dir, []store.Source{{Name: path}}, "exports"
	must(f.t, f.Update(f.t.Context(), feed, func(_ store.Loaded, err error) { refusal = err }))
	return refusal
}

func TestReplaceForOneRunTakesAFileThatCannotBeRefreshed(t *testing.T) {
	t.Parallel()
	f, feed := newFixture(t), store.Feed{Table: "sales", Options: refreshing}
	wantError(t, f.update(feed, salesOf("", 1)), store.ErrBadInput, "--replace")
	feed.Once = store.Replace
	must(t, f.update(feed, salesOf("", 1)))
	f.expect("SELECT scoops FROM sales", "1")
}

func TestRulesDoNotReachAFileThatHasNoName(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ table, kind, text, state string }{
		{"sales", "kiosk", "kiosk,flavor,scoops\nPark,Mint,many\n", store.StateFailed},
		{"flavors", "flavor", "flavor\nMint\n", store.StateOK},
	} {
		f := newFixture(t)
		_ = f.update(store.Feed{Table: c.table}, c.text)
		_, err := f.AddRules(t.Context(), store.Rule{Kind: c.kind, Name: "*"})
		must(t, err)
		must(t, f.Read(t.Context(), func(r *store.Reader) error {
			standings, err := r.Status([]store.Watch{{Source: "exports", Table: c.table, Folder: f.dir}}, time.Now())
			equal(t, "standings of "+c.table, len(standings), 1)
			equal(t, "state of "+c.table, standings[0].State, c.state)
			return err
		}))
	}
}

func TestDryRunOfManyFilesKnowsTheFirstAtTheLast(t *testing.T) {
	if testing.Short() {
		t.Skip("loads more files than one transaction takes")
	}
	t.Parallel()
	const files = 501
	f := newFixture(t)
	f.load("flavors", "", "flavor\nMint\n")
	feed := store.Feed{Table: "sales", Folder: f.dir, DryRun: true, Options: store.LoadOptions{Source: "tills"}}
	for i := range files {
		path, day := filepath.Join(
			f.dir,
			fmt.Sprint(i, ".csv"),
		), time.Date(
			2024,
			1,
			1+i%(files-1),
			0,
			0,
			0,
			0,
			time.UTC,
		)
		must(
			t,
			os.WriteFile(path, []byte("kiosk,flavor,scoops,date\nPark,Mint,1,"+day.Format(time.DateOnly)+"\n"), 0o666),
		)
		feed.Files = append(feed.Files, store.Source{Name: path})
	}
	var added int64
	must(t, f.Update(t.Context(), feed, func(r store.Loaded, refusal error) {
		must(t, refusal)
		added += r.Added
	}))
	equal(t, "rows added", added, files-1)
	f.expect("SELECT count(*) FROM sales", "0")
}

func TestEditedSetUnderUpdate(t *testing.T) {
	t.Parallel()
	f, days := newFixture(
		t,
	), func(from, to int) string { return strings.ReplaceAll(tillOf(week(from, to)...), "kiosk", "till") }
	feed := func(kiosk string) store.Feed {
		return store.Feed{Table: "sales", Options: options{Set: list("kiosk=" + kiosk)}}
	}
	must(t, f.update(feed("Prak"), days(1, 2)))
	must(t, f.update(feed("Park"), days(1, 2)))
	f.expect("SELECT kiosk, count(*) FROM sales GROUP BY 1", "Park|12")
	// With other bytes too, only the user can say.
	wantError(t, f.update(feed("Lane"), days(2, 3)), store.ErrBadInput, "--refresh")
}
