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
