package accesslog_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/format/formattest"
	"github.com/tally/tally/store/internal/read/input"
)

func TestW3CLines(t *testing.T) {
	const fields = "#Fields: cs-uri-stem cs-uri-query cs(User-Agent)\n"
	for line, want := range map[string]string{
		"/a+b c%25 A+B":             "/a%20b?c%25|A B",
		"/a%2520b\tc%25\tA%20B\t\t": "/a%20b?c%|A B",
		`/a - "A B"`:                "/a|A B",
		"/a -":                      "bad",
	} {
		if got := formattest.Columns(t, fields+line+"\n", input.Options{}, "cs-uri", "cs(User-Agent)"); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestTabInAnAgentSplitsNoLine(t *testing.T) {
	const text = "#Fields: cs-uri cs(User-Agent) sc-status\n/a x\ty 200\n"
	if got := formattest.Columns(t, text, input.Options{}, "cs-uri", "sc-status"); got != "/a|200" {
		t.Errorf("got %s", got)
	}
}

func TestLongW3CName(t *testing.T) {
	withName := func(size int) string { return "#Fields: cs-uri " + strings.Repeat("n", size) + "\n/a b\n" }
	if got := formattest.Columns(t, withName(1<<10), input.Options{}, "cs-uri"); got != "/a" {
		t.Errorf("got %s", got)
	}
	got := formattest.Refusal(t, withName(1<<10+1), input.Options{})
	if !strings.Contains(got, "the name of a field is over the limit of 1 KiB") {
		t.Errorf("got %s", got)
	}
}

// FuzzW3C checks that each good line has a cell for every column.
func FuzzW3C(f *testing.F) {
	f.Add("#Date: 2026-03-01\n#Fields: time cs-uri-stem cs(User-Agent)\n10:00 /a+b \"c d\"\n" +
		"#Fields: cs-uri-query cs-uri\n%2520\t/\n")
	f.Add("#Fields: cs-uri\n\"a b\"  \t\n")
	f.Fuzz(func(t *testing.T, text string) {
		all, _ := formattest.Records(t, text, input.Options{Format: input.W3C})
		for _, r := range all {
			if r.Fault == "" && len(r.Cells) != len(all[0].Cells) {
				t.Errorf("%q has the cells %q under %q", r.Raw, r.Cells, all[0].Cells)
			}
		}
	})
}
