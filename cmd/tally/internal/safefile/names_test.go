package safefile

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAPlainNameIsItsFileName(t *testing.T) {
	names := []string{"Park", "Old Town", "St. Anne's", "Набережная"}
	if got := Names(names); !slices.Equal(got, names) {
		t.Errorf("got %q, want %q", got, names)
	}
}

func FuzzFileNames(f *testing.F) {
	long := strings.Repeat("я", 200)
	for _, pair := range [][2]string{{"../up", `..\up`}, {".", ".."}, {"a/b", "a_b"}, {"ı", "i"}, {"é", "e\u0301"}, {"NUL", "com1.x"}, {long, long + "a"}, {"a\x00", "a\xff"}} {
		f.Add(pair[0], pair[1])
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		if a == b || a == "" || b == "" {
			return
		}
		// The third name is the one that the first's file has.
		names := []string{a, b}
		if third := Names(names)[0]; !slices.Contains(names, third) {
			names = append(names, third)
		}
		parts := Names(names)
		for i, part := range parts {
			if !filepath.IsLocal(part) || strings.ContainsAny(part, "/\\:\x00\n") || part[0] == '.' || len(part) > 200 || isDevice(strings.ToLower(part)) {
				t.Errorf("%q is written to %q", names[i], part)
			}
			if slices.ContainsFunc(parts[:i], func(other string) bool { return fold(other) == fold(part) }) {
				t.Errorf("%q share a file: %q", names, parts)
			}
		}
	})
}
