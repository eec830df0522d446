package safefile

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteReplacesAFileWholeOrNotAtAll(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "out.txt")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(path)
	for _, step := range []struct {
		outcome error
		want    string
	}{{errors.New("failed"), "old"}, {nil, "new"}} {
		err := Write(t.Context(), path, func(w io.Writer) error {
			_, err := io.WriteString(w, "new")
			return cmp.Or(err, step.outcome)
		})
		text, _ := os.ReadFile(path)
		entries, _ := os.ReadDir(folder)
		if !errors.Is(err, step.outcome) || string(text) != step.want || len(entries) != 1 {
			t.Errorf("with the outcome %v: %v, %q, and the folder holds %v", step.outcome, err, text, entries)
		}
	}
	if after, _ := os.Stat(path); after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
}

func TestWriteFollowsALinkThatLeadsNowhereYet(t *testing.T) {
	t.Chdir(t.TempDir())
	// The .. starts from www/site, and not from where the link to that folder stands.
	err := errors.Join(
		os.MkdirAll("www/site", 0o777),
		os.Symlink("www/site", "site"),
		os.Symlink("../page.html", "site/index.html"),
		os.Symlink("loop", "loop"),
	)
	if err != nil {
		t.Skip(err)
	}
	fill := func(w io.Writer) error {
		_, err := io.WriteString(w, "new")
		return err
	}
	err = Write(t.Context(), "site/index.html", fill)
	text, _ := os.ReadFile("www/page.html")
	link, _ := os.Readlink("site/index.html")
	if err != nil || string(text) != "new" || link != "../page.html" {
		t.Errorf("%v: the link leads to %q, which holds %q", err, link, text)
	}
	if Write(t.Context(), "loop", fill) == nil {
		t.Error("a loop of links was replaced")
	}
}
