package forgotten

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/cell"
)

// maskerOf returns a Masker that can judge texts, but has no database to store masks in.
func maskerOf(forgotten string, inUse ...string) *Masker {
	m := &Masker{inUse: map[string]bool{}, List: List{
		names: map[int64]bool{digestOfName(forgotten): true},
		words: map[int64]bool{digest(itsWords, runTogether(forgotten)): true},
	}}
	m.Spare(inUse...)
	return m
}

func TestNamesAreFoundAsWholeWords(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       bool
	}{
		{"Al", "al.csv", true},
		{"Al", "AL2026.gpx", true},
		{"Al", "runsAl.csv", true},
		{"Al", "Alice.csv", false},
		{"Al", "local", false},
		{"Ada Lee", "ada_lee-week.csv", true},
		{"Ada Lee", "ADALEE.csv", true},
		{"Ada Lee", "ada.csv", false},
		{"Ada Lee", "ada_lees_runs.csv", true},
		{"McKay", "mckay.csv", true},
		{"Inês", "INE\u0302S.csv", true},
		{"Inês", "ines.csv", false},
		{"Strauß", "STRAUSS.csv", true},
		{"Runner 1", "runner 12.csv", false},
		{"田中", "田中さん.csv", true},
		{"🐢", "slow🐢.csv", true},
		{"Forgotten", Mask("a"), false},
		// These have another reason to be there.
		{"May", "2026-May.csv", false},
		{"Run", "run.gpx", false},
		{"Bo", "Bo Berg.csv", false},
		{"Park", "park.csv", true},
		{"Bo", "Bo Berg and Bo.csv", true},
		{"May Lin", "May Lin.csv", true},
	} {
		if got := maskerOf(c.name, "Bo Berg", c.name).Reveals(c.text); got != c.want {
			t.Errorf("%q in %q: got %v", c.name, c.text, got)
		}
	}
}

func TestKeysAreSearchedWithinTheirWords(t *testing.T) {
	for _, c := range []struct {
		name, key string
		want      bool
	}{
		{"Cleo", "cleowatch", true},
		{"Ada", "canada", false},
		{"May", "may", true},
		{"Berg", "bo berg", false},
		{"Otte", Mask("a"), false},
	} {
		if got := maskerOf(c.name, "Bo Berg").keyReveals(c.key); got != c.want {
			t.Errorf("%q in %q: got %v", c.name, c.key, got)
		}
	}
}

func TestDigestsStayAsDatabasesHaveThem(t *testing.T) {
	// sha256sum of "part:Ada" starts with these bytes, which are shifted by one bit.
	const want = 0x709972c3c1bb42e5 >> 1
	if got := digest(aPart, "Ada"); got != want {
		t.Errorf("got %x", got)
	}
}

func TestLocatorFindsWhatAMaskStandsFor(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "Ada", "runs", "Ada.csv")
	if err := os.MkdirAll(path, 0o777); err != nil {
		t.Fatal(err)
	}
	list := List{masks: map[int64]bool{digest(aPart, "Ada"): true, digest(aPart, "Ada.csv"): true}}
	stored := list.Path(path)
	if strings.Contains(stored, "Ada") || !strings.Contains(stored, "/runs/") {
		t.Fatalf("stored as %s", stored)
	}
	var locator Locator
	if got := locator.Locate(stored); got != path {
		t.Errorf("found %s", got)
	}
	gone := filepath.Join(dir, Mask("Bo"))
	if got := locator.Locate(gone); got != gone {
		t.Errorf("found %s for a file that is gone", got)
	}
}

func FuzzNameIsFoundBetweenDashes(f *testing.F) {
	for _, name := range []string{"Al", "Z. Quill", "Ine\u0302s", "田中", "x1Y"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		const longest = 60
		if _, err := cell.Name([]byte(name)); err != nil || len(name) > longest || runTogether(name) == "" {
			return
		}
		if text := "week-" + name + "-1.csv"; maskerOf(name).mentionsIn(text) == nil {
			t.Errorf("%q is not found in %q", name, text)
		}
	})
}
