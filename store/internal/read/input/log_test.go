package input_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/input"
)

// named returns some columns of each record of a Named view. It leaves out the torn lines
// that a log passes over, and gives any other bad line as "bad".
func named(t *testing.T, text string, options input.Options, names ...string) string {
	t.Helper()
	all, fault := records(t, text, options)
	if fault != nil {
		return fault.Cause
	}
	var rows []string
	for _, r := range all[1:] {
		var row []string
		for _, name := range names {
			column := slices.Index(cells(all[0]), name)
			if column < 0 {
				return "no " + name
			}
			row = append(row, string(r.Cell(column)))
		}
		if r.Fault == "" {
			rows = append(rows, strings.Join(row, "|"))
		} else if !r.Torn {
			rows = append(rows, "bad")
		}
	}
	return strings.Join(rows, "; ")
}

const logTime = "01/Mar/2026:10:00:00 +0000"

func TestUserNameCannotChangeALine(t *testing.T) {
	for _, user := range []string{"a [b", "a] [b]", `""`, "- [01/Jan/1999:00:00:00 +0000]", `x [01/Jan/1999:00:00:00 +0000] \"GET /x HTTP/1.1\" 200 1`, "caf\xe9", " "} {
		line := fmt.Sprintf("192.0.2.1 - %s [%s] \"GET /a HTTP/1.1\" 401 5 \"[x] \" \"b [c] \"\n", user, logTime)
		if got := named(t, line, input.Options{}, "host", "date", "url", "status"); got != "192.0.2.1|"+logTime+"|/a|401" {
			t.Errorf("the user %q gave %s", user, got)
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
			if got := named(t, text, input.Options{}, c.column); got != "/a; /b" {
				t.Errorf("%s in %q: got %.80s", name, a, got)
			}
		}
	}
}

func TestHeadersOfOneRequestCrowdOutNoOthers(t *testing.T) {
	var odd []string
	for i := range 30_000 {
		odd = append(odd, fmt.Sprintf(`"X%d":["1"]`, i))
	}
	for layout, column := range map[string]string{`{"uri":"/a","headers":{%s}}`: "headers.Agent", `{"uri":"/a",%s}`: "Agent"} {
		text := fmt.Sprintf(layout+"\n"+layout+"\n", strings.Join(odd, ","), `"Agent":"bot"`)
		if got := named(t, text, input.Options{}, "uri", column); got != "/a|; /a|bot" {
			t.Errorf("%s: got %s", layout, got)
		}
	}
}

func TestCloudFrontJSONReadsAsItsW3C(t *testing.T) {
	const text = `{"date":"2026-03-01","time":"20:00:00","cs-uri-stem":"/a%2520b","cs-uri-query":"x=1","cs(User-Agent)":"A%20B"}`
	if got := named(t, text, input.Options{}, "cs-uri", "cs(User-Agent)"); got != "/a%20b?x=1|A B" {
		t.Errorf("got %s", got)
	}
	f, _ := input.Open(source(text), input.Options{})
	if views, _ := f.Views(); !slices.Equal(views[0].UTC, []int{1}) {
		t.Errorf("the columns in UTC are %v", views[0].UTC)
	}
}

func TestTabInAnAgentSplitsNoLine(t *testing.T) {
	if got := named(t, "#Fields: cs-uri cs(User-Agent) sc-status\n/a x\ty 200\n", input.Options{}, "cs-uri", "sc-status"); got != "/a|200" {
		t.Errorf("got %s", got)
	}
}

func TestAgentIsFoundAmongAServersOwnFields(t *testing.T) {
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
		if got := named(t, "::1 - - ["+logTime+`] "GET /a HTTP/1.1" 200 5 `+tail, input.Options{}, "agent"); got != want {
			t.Errorf("%s: got %q, want %q", tail, got, want)
		}
	}
}
