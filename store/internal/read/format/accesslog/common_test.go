package accesslog_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/format/accesslog"
	"github.com/tally/tally/store/internal/read/format/formattest"
	"github.com/tally/tally/store/internal/read/input"
)

const logTime = formattest.LogTime

func TestUserNameCannotChangeALine(t *testing.T) {
	for _, user := range []string{
		"a [b",
		"a] [b]",
		`""`,
		"- [01/Jan/1999:00:00:00 +0000]",
		`x [01/Jan/1999:00:00:00 +0000] \"GET /x HTTP/1.1\" 200 1`,
		"caf\xe9",
		" ",
	} {
		line := fmt.Sprintf(`192.0.2.1 - %s [%s] "GET /a HTTP/1.1" 401 5 "[x] " "b [c] "`+"\n", user, logTime)
		got := formattest.Columns(t, line, input.Options{}, "host", "date", "url", "status")
		if got != "192.0.2.1|"+logTime+"|/a|401" {
			t.Errorf("the user %q gave %s", user, got)
		}
	}
}

func TestLeastThatALineHolds(t *testing.T) {
	for line, want := range map[string]bool{
		`h - - [2026-03-01] "GET /" 200 5`:  true,
		`h - [2026-03-01] "GET /" 200 5`:    false,
		`h - - [2026-03-1] "GET /" 200 5`:   false,
		`h - - [2026-03-01] "GET /" 0 -`:    true,
		`h - - [2026-03-01] "GET /" 20 5`:   false,
		`h - - [2026-03-01] "GET /" 2000 5`: false,
		`h - - [2026-03-01] "GET /" 200`:    false,
	} {
		if got := accesslog.IsLine([]byte(line)); got != want {
			t.Errorf("%s: got %v", line, got)
		}
	}
}

func TestTornLinesSpoilNoOther(t *testing.T) {
	nuls, long := strings.Repeat("\x00", 2<<20), strings.Repeat("x", 3<<20)
	for _, c := range []struct{ head, line, column string }{
		{"", "a.example:443 192.0.2.1 - - [" + logTime + "] \"GET %s HTTP/1.1\" 200 5\n", "url"},
		{"", `{"request":"GET %s HTTP/1.1","status":200}` + "\r\n", "request.uri"},
		{"#Fields: cs-method cs-uri-stem date time sc-status\n", "GET %s 2026-03-01 10:00:00 200\n", "cs-uri"},
	} {
		a, b, huge := fmt.Sprintf(c.line, "/a"), fmt.Sprintf(c.line, "/b"), fmt.Sprintf(c.line, long)
		for name, text := range map[string]string{
			"NULs first":         nuls + c.head + a + b,
			"NULs between":       c.head + a + nuls + b + nuls,
			"NULs after a piece": c.head + a + b[:20] + "\x00\x00\x00" + b,
			"NULs before one":    c.head + a + "\x00\x00\x00" + b[len(b)/2:] + b,
			"long lines":         c.head + huge + huge + huge + a + huge + b + huge[:2<<20],
		} {
			if got := formattest.Columns(t, text, input.Options{}, c.column); got != "/a; /b" {
				t.Errorf("%s in %q: got %.80s", name, a, got)
			}
		}
	}
}

func TestAgentIsFoundAmongAServersOwnValues(t *testing.T) {
	for tail, want := range map[string]string{
		`"-" "Googlebot" "192.0.2.9"`:                     "Googlebot",
		`"https://a.example/b c" "-" "192.0.2.9, ::1"`:    "-",
		`"a.example/spam" "Bot/1.0"`:                      "Bot/1.0",
		`0.003 "-" "Bot/1.0"`:                             "Bot/1.0",
		`"Bot/1.0"`:                                       "Bot/1.0",
		`"a.example" "https://b.example/" "Some Bot" "-"`: "Some Bot",
		`rt=0.003 ua="Bot/1.0"`:                           "Bot/1.0",
		`0.003`:                                           "",
	} {
		line := "::1 - - [" + logTime + `] "GET /a HTTP/1.1" 200 5 ` + tail
		if got := formattest.Columns(t, line, input.Options{}, "agent"); got != want {
			t.Errorf("%s: got %q, want %q", tail, got, want)
		}
	}
}

// FuzzLog checks that each good line has a cell for every column, and a status of no more than three digits.
func FuzzLog(f *testing.F) {
	f.Add(`::1 - ada [01/Mar/2026:10:00:00 +0000] "GET /a\x20\"b HTTP/1.1" 200 - "-" "cut`)
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = formattest.Records(t, text, input.Options{})
		all, _ := formattest.Records(t, text, input.Options{Format: input.Log})
		for _, r := range formattest.BelowHeader(all) {
			if r.Fault != "" {
				continue
			}
			header := formattest.Cells(all[0])
			if len(r.Cells) != len(header) || len(r.Cell(slices.Index(header, "status"))) > 3 {
				t.Errorf("%q has the cells %q", r.Raw, r.Cells)
			}
		}
	})
}
