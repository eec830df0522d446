package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store"
)

func TestFileThatChangesWhileAnUpdateReadsIt(t *testing.T) {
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
