package main

import (
	"strings"
	"testing"
)

func TestEverySuiteRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds tally and runs every benchmark")
	}
	var out strings.Builder
	// With fewer rows, a week may hold no sale of the selected kiosks.
	if err := run([]string{"-rows", "20000", "-runs", "1"}, &out); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.String(), "10 files") {
		t.Errorf("the tracks are missing from:\n%s", &out)
	}
}

func TestDisagreementIsAnError(t *testing.T) {
	b := &bench{dir: t.TempDir(), out: new(strings.Builder)}
	b.race("env", 1, entrant{name: "one", command: []string{"go", "env", "GOOS"}, want: []string{"go", "env", "GOARCH"}})
	if b.err == nil || !strings.Contains(b.err.Error(), "but go answers") {
		t.Errorf("got %v", b.err)
	}
}
