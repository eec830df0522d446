package paths

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

func TestFromFolderUndoesInFolder(t *testing.T) {
	for _, path := range []string{"a.csv", "tills/a.csv", "../a.csv"} {
		if got := FromFolder("shop", InFolder("shop", path)); filepath.ToSlash(got) != path {
			t.Errorf("%s comes back as %s", path, got)
		}
	}
}

func TestTargetFollowsFortyLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	// Each link leads to the one with the next lower number, and 0 is no link.
	for n := 1; n <= 41; n++ {
		if err := os.Symlink(strconv.Itoa(n-1), strconv.Itoa(n)); err != nil {
			t.Skip(err)
		}
	}
	for link, want := range map[string]string{"40": "0", "41": "1"} {
		if got := Target(link); got != want {
			t.Errorf("%s leads to %s, want %s", link, got, want)
		}
	}
}
