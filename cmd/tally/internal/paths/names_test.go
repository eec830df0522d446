package paths

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAPlainNameIsItsFileName(t *testing.T) {
	names := []string{"Park", "Old Town", "St. Anne's", "Набережная", "Conway", "com10", strings.Repeat("x", 100)}
	if got := SafeNames(names); !slices.Equal(got, names) {
		t.Errorf("got %q, want %q", got, names)
	}
}

func TestAnyOtherNameGetsADigest(t *testing.T) {
	for name, stem := range map[string]string{
		"../up":                  "___up",
		"NUL":                    "NUL",
		"com1.x":                 "com1_x",
		strings.Repeat("x", 101): strings.Repeat("x", 100),
	} {
		got := SafeNames([]string{name})[0]
		if digest, ok := strings.CutPrefix(got, stem+"~"); !ok || len(digest) != 8 {
			t.Errorf("%q is written to %q", name, got)
		}
	}
}

func isFitForAnySystem(part string) bool {
	staysInFolder := filepath.IsLocal(part) && !strings.ContainsAny(part, "/\\:\x00\n")
	isHidden := part[0] == '.'
	return staysInFolder && !isHidden && len(part) <= 200 && !windowsDevice.MatchString(strings.ToLower(part))
}

func FuzzSafeNames(f *testing.F) {
	long := strings.Repeat("я", 200)
	f.Add("../up", `..\up`)
	f.Add(".", "..")
	f.Add("a/b", "a_b")
	f.Add("ı", "i")
	f.Add("é", "e\u0301")
	f.Add("NUL", "com1.x")
	f.Add(long, long+"a")
	f.Add("a\x00", "a\xff")
	f.Fuzz(func(t *testing.T, a, b string) {
		if a == b || a == "" || b == "" {
			return
		}
		// The third name is the one that the first's file has.
		names := []string{a, b}
		if third := SafeNames(names)[0]; !slices.Contains(names, third) {
			names = append(names, third)
		}
		parts := SafeNames(names)
		for i, part := range parts {
			if !isFitForAnySystem(part) {
				t.Errorf("%q is written to %q", names[i], part)
			}
			if slices.ContainsFunc(parts[:i], func(other string) bool { return Fold(other) == Fold(part) }) {
				t.Errorf("%q share a file: %q", names, parts)
			}
		}
	})
}
