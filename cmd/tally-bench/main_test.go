package main

import (
	"strings"
	"testing"
)

func TestEverySuiteRunsAndAgrees(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds tally and runs every benchmark")
	}
	var out strings.Builder
	if err := run([]string{"-rows", "3000", "-runs", "1", "-suites", "load,refresh,update,report,run,shapes,scale"}, &out); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.String(), "30000 rows") {
		t.Errorf("the last suite is missing from:\n%s", &out)
	}
}

func TestDisagreementIsAnError(t *testing.T) {
	b := &bench{dir: t.TempDir(), out: new(strings.Builder)}
	err := b.race("env", 1, entrant{name: "one", command: []string{"go", "env", "GOOS"}}, entrant{name: "two", command: []string{"go", "env", "GOARCH"}})
	if err == nil || !strings.Contains(err.Error(), "but two answers") {
		t.Errorf("got %v", err)
	}
}
