package main

import (
	"io"
	"slices"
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
	b := newBench(settings{dir: t.TempDir()}, io.Discard)
	b.compare("env", 1, task{
		name:        "one",
		command:     []string{"go", "env", "GOOS"},
		rightAnswer: []string{"go", "env", "GOARCH"},
	})
	if err := b.folder.err; err == nil || !strings.Contains(err.Error(), "but go answers") {
		t.Errorf("got %v", err)
	}
}

func TestVersionsOfAnExportAgreeButForTheirCorrections(t *testing.T) {
	sales := tillSales("tills", 200, 3, 5)
	linesOf := func(e export) []string {
		var text strings.Builder
		sales.write(&text, e)
		return strings.Split(strings.TrimSpace(text.String()), "\n")[1:]
	}
	first := linesOf(lastDays(5))
	next := linesOf(lastDays(5).nextDay().corrected())
	if len(first) != 1000 || len(next) != 1200 {
		t.Fatalf("the versions have %d and %d rows", len(first), len(next))
	}
	var corrected []int
	for i := range first {
		if first[i] != next[i] {
			corrected = append(corrected, i)
		}
	}
	if !slices.Equal(corrected, []int{201, 301}) {
		t.Errorf("the rows %v are corrected", corrected)
	}
}
