package input_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

func inFormat(t *testing.T, text string) input.Options {
	t.Helper()
	format, ok := input.ParseLogFormat(text)
	if !ok {
		t.Fatalf("%q is refused", text)
	}
	return input.Options{LogFormat: format}
}

func TestLogFormats(t *testing.T) {
	const when = "[" + logTime + "]"
	for _, c := range []struct{ format, lines, columns, want string }{
		{`$remote_addr $remote_user [$time_local] "$request" $status ${mine}s`, `::1 a [b "c" ` + when + ` "GET /a\x20" b HTTP/1.1" 200 5s`,
			"remote_user time_local request.method request.uri status mine", `a [b "c"|` + logTime + `|GET|/a%20" b|200|5`},
		{`$time_iso8601\t$status\t$request_uri\t$http_user_agent`, "2026-03-01T10:00:00+01:00\t304\t/é\tA B\n2026-03-01T10:00:00Z\t400\t\t",
			"status request_uri http_user_agent", "304|/%c3%a9|A B; 400||"},
		{`$scheme://$host$request_uri $status`, "https://a.example/b?c 200\nhttps://_- 400", "host request_uri", "a.example|/b?c; |_-"},
		{`$uri$is_args$args $status`, "/a?b 200", "request_uri", "/a?b"},
		{`$status $uri $args`, "200 /a b=1\n200 /a -", "request.uri", "/a?b=1; /a"},
		{`$request $size $http_user_agent $took`, "GET /a HTTP/1.1 5 Some Bot 0.1\nnonsense 0 - 0.1", "request.uri http_user_agent", "/a|Some Bot; |-"},
		{`$month $day $status $request_uri`, "Mar 18 200 /a\nMar  8  200 /b", "request_uri", "/a; /b"},
		{`$msec $status $request_uri`, "1772395200.5 200 /a\nnonsense\n", "msec", "1772395200.5; bad"},
		{`$status $request_uri`, "nonsense\nmore\n", "status", "matches neither this line nor any other"},
		{`$status $request_uri`, "20", "status", "bad"},
		// Trying each way to divide this line would never end.
		{`$a $b $c $d $e $f $g $h $status`, strings.Repeat("x ", 200_000) + "\na b c d e f g h 200", "h", "bad; h"},
	} {
		if got := named(t, c.lines, inFormat(t, c.format), strings.Fields(c.columns)...); got != c.want {
			t.Errorf("%s: got %q, want %q", c.format, got, c.want)
		}
	}
	if _, ok := input.ParseLogFormat("%h %l %u"); ok {
		t.Error("a format with no variable is accepted")
	}
}

func suggestion(text string) string {
	f, err := input.Open(source(text), input.Options{})
	if err != nil {
		return ""
	}
	defer f.Close()
	if p, ok := errors.AsType[*problem.Problem](f.RefuseUnknownLog()); ok {
		return p.Remedies[0].Flags[0].Value
	}
	return ""
}

func TestSuggestedLogFormats(t *testing.T) {
	const when = "[" + logTime + "]"
	for text, want := range map[string]string{
		when + ` 200 GET "/a" [Client 192.0.2.1] "Mozilla/5.0 (X11)"`:                                                     `[$time_local] $status $request_method "$request_uri" [Client $remote_addr] "$http_user_agent"`,
		when + ` - 200 200 - GET https a.example "/a" [Client ::1] [Length 200] [Gzip -] "curl/8.0" "https://a.example/"`: `[$time_local] $field2 $field3 $status $field5 $request_method $field7 $field8 "$request_uri" [Client $remote_addr] [Length $field11] [Gzip $field12] "$http_user_agent" "$http_referer"`,
		"2026-03-01T10:00:00Z|192.0.2.1|GET /a HTTP/1.1|200|404|Mozilla/5.0 (X11; Linux)":                                 `$time_iso8601|$remote_addr|$request|$status|$field7|$http_user_agent`,
		"time:" + when + "\treq:GET /a?b=c HTTP/1.1\tstatus:200":                                                          `$field1[$time_local]\treq:$request\tstatus:$status`,
		`ts=1772395200.123 rt=0.003 request="GET /a HTTP/2.0" status=200 file=/srv/a`:                                     `ts=$msec rt=$field2 request="$request" status=$status file=$field5`,
		// The first line is a probe, and the last has a user's name with a space in it.
		`- ` + when + ` "\x16\x03" 400 "-"` + "\n" + strings.Repeat(`- `+when+` "GET /a HTTP/1.1" 200 "Bot/1.0"`+"\n", 2) + `a b ` + when + ` "GET /b HTTP/1.1" 401 "-"`: `$field1 [$time_local] "$request" $status "$http_user_agent"`,
		"kiosk,flavor\nPark,Mint\n":                      "",
		"Sales for 2026-03-01 10:00:00\nPark Mint 200\n": "",
	} {
		if got := suggestion(text); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

// FuzzLogFormat checks that any format splits any text, and that a suggested one reads some line.
func FuzzLogFormat(f *testing.F) {
	f.Add(`$a$uri "$request" $status ${args}`, "["+logTime+`] 200 GET "/a" [Client ::1] x=y`)
	f.Fuzz(func(t *testing.T, format, text string) {
		if parsed, ok := input.ParseLogFormat(format); ok {
			_, _ = records(t, text, input.Options{LogFormat: parsed})
		}
		if suggested := suggestion(text); suggested != "" {
			all, fault := records(t, text, inFormat(t, suggested))
			if fault != nil || !slices.ContainsFunc(all[1:], func(r *input.Record) bool { return r.Fault == "" }) {
				t.Errorf("%s reads no line: %v", suggested, fault)
			}
		}
	})
}
