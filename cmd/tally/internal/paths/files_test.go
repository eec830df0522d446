package paths

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFilesAreKnownByAnyPathAfterTheyChange(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("kept", "a")
	write("other", "a")
	if err := os.Link("kept", "link"); err != nil {
		t.Fatal(err)
	}
	files := Existing("kept", "gone")
	write("kept", "grown")
	absolute, _ := filepath.Abs("kept")
	for path, want := range map[string]bool{"kept": true, absolute: true, "link": true, "other": false, "gone": false} {
		if got := files.Has(path); got != want {
			t.Errorf("%s: got %t, want %t", path, got, want)
		}
	}
}
