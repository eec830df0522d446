package store_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tally/tally/store"
)

// An earlier release may have overwritten a loaded file with an output, in a job that has been healthy since.
func TestFileOfAnEarlierReleaseIsLoadedWhileItHasItsBytes(t *testing.T) {
	t.Parallel()
	for name, asEarlierRelease := range map[string]string{
		"format 9": "UPDATE tally_versions SET headers = 0",
		"format 8": "UPDATE tally_versions SET headers = 0, size = 0, reading = 0",
	} {
		f := newFixture(t)
		f.load("sales", "till.csv", tillExport)
		f.edit(asEarlierRelease)
		path := filepath.Join(f.dir, "till.csv")
		for text, want := range map[string]int{tillExport: 1, tillExport + "more\n": 1, "rank,flavor\n": 0} {
			must(t, os.WriteFile(path, []byte(text), 0o666))
			loaded, err := f.LoadedAmong(t.Context(), []string{path})
			must(t, err)
			equal(t, name+": "+text, len(loaded), want)
		}
	}
}

func TestLookingForLoadedFilesUpgradesNothing(t *testing.T) {
	t.Parallel()
	f := released(t)
	before := f.bytes()
	path := filepath.Join(f.dir, "out.csv")
	must(t, os.WriteFile(path, []byte("rank,flavor\n"), 0o666))
	loaded, err := f.LoadedAmong(t.Context(), []string{path})
	must(t, err)
	equal(t, "loaded", loaded, nil)
	equal(t, "the file is as it was", string(f.bytes()) == string(before), true)
}

func TestStatusOfAWholeCatalogue(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	f.load("flavors", "", "flavor\nMint\nLime\n")
	watches := []store.Watch{{Table: "flavors", Expects: true, Days: 3}, {Table: "pages"}}
	for days, state := range map[int]string{0: store.StateOK, 5: store.StateStale} {
		must(t, f.Read(t.Context(), func(r *store.Reader) error {
			standings, err := r.Status(watches, time.Now().AddDate(0, 0, days))
			equal(t, "standings", standings, []store.Standing{{Source: "flavors", Rows: 2, State: state}})
			return err
		}))
	}
}
