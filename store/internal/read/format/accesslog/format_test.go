package accesslog_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/format/accesslog"
	"github.com/tally/tally/store/internal/read/format/formattest"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

func inFormat(t *testing.T, text string) input.Options {
	t.Helper()
	format, ok := accesslog.ParseFormat(text)
	if !ok {
		t.Fatalf("%q is refused", text)
	}
	return input.Options{LogFormat: format}
}

const when = "[" + logTime + "]"

func TestLogFormats(t *testing.T) {
	for _, c := range []struct{ format, lines, columns, want string }{
		{
			format:  `$remote_addr $remote_user [$time_local] "$request" $status ${mine}s`,
			lines:   `::1 a [b "c" ` + when + ` "GET /a\x20" b HTTP/1.1" 200 5s`,
			columns: "remote_user time_local request.method request.uri status mine",
			want:    `a [b "c"|` + logTime + `|GET|/a%20" b|200|5`,
		},
		{
			format:  `$time_iso8601\t$status\t$request_uri\t$http_user_agent`,
			lines:   "2026-03-01T10:00:00+01:00\t304\t/é\tA B\n2026-03-01T10:00:00Z\t400\t\t",
			columns: "status request_uri http_user_agent",
			want:    "304|/%c3%a9|A B; 400||",
		},
		{
			format:  `$scheme://$host$request_uri $status`,
			lines:   "https://a.example/b?c 200\nhttps://_- 400",
			columns: "host request_uri",
			want:    "a.example|/b?c; |_-",
		},
		{
			format:  `$request $size $http_user_agent $took`,
			lines:   "GET /a HTTP/1.1 5 Some Bot 0.1\nnonsense 0 - 0.1",
			columns: "request.uri http_user_agent",
			want:    "/a|Some Bot; |-",
		},
		{`$uri$is_args$args $status`, "/a?b 200", "request_uri", "/a?b"},
		{`$status $uri $args`, "200 /a b=1\n200 /a -", "request.uri", "/a?b=1; /a"},
		{`$month $day $status $request_uri`, "Mar 18 200 /a\nMar  8  200 /b", "request_uri", "/a; /b"},
		{`$msec $status $request_uri`, "1772395200.5 200 /a\nnonsense\n", "msec", "1772395200.5; bad"},
		{`$status $request_uri`, "nonsense\nmore\n", "status", "matches neither this line nor any other"},
		{`$status $request_uri`, "20", "status", "bad"},
		// Trying each way to divide this line would never end.
		{`$a $b $c $d $e $f $g $h $status`, strings.Repeat("x ", 200_000) + "\na b c d e f g h 200", "h", "bad; h"},
	} {
		if got := formattest.Columns(t, c.lines, inFormat(t, c.format), strings.Fields(c.columns)...); got != c.want {
			t.Errorf("%s: got %q, want %q", c.format, got, c.want)
		}
	}
	if _, ok := accesslog.ParseFormat("%h %l %u"); ok {
		t.Error("a format with no variable is accepted")
	}
}

// suggestion returns the format that is suggested for a text, or "".
func suggestion(text string) string {
	f, err := input.Open(formattest.Section(text), input.Options{})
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
	for _, c := range []struct{ text, want string }{
		{
			when + ` 200 GET "/a" [Client 192.0.2.1] "Mozilla/5.0 (X11)"`,
			`[$time_local] $status $request_method "$request_uri" [Client $remote_addr] "$http_user_agent"`,
		},
		{
			when +
				` - 200 200 - GET https a.example "/a" [Client ::1] [Length 200] [Gzip -] "curl/8.0" "https://a.example/"`,
			`[$time_local] $field2 $field3 $status $field5 $request_method $field7 $field8 "$request_uri" [Client $remote_addr] [Length $field11] [Gzip $field12] "$http_user_agent" "$http_referer"`,
		},
		{
			"2026-03-01T10:00:00Z|192.0.2.1|GET /a HTTP/1.1|200|404|Mozilla/5.0 (X11; Linux)",
			`$time_iso8601|$remote_addr|$request|$status|$field7|$http_user_agent`,
		},
		{
			"time:" + when + "\treq:GET /a?b=c HTTP/1.1\tstatus:200",
			`$field1[$time_local]\treq:$request\tstatus:$status`,
		},
		{
			`ts=1772395200.123 rt=0.003 request="GET /a HTTP/2.0" status=200 file=/srv/a`,
			`ts=$msec rt=$field2 request="$request" status=$status file=$field5`,
		},
		{
			// The first line is a probe, and the last has a user's name with a space in it.
			`- ` + when + ` "\x16\x03" 400 "-"` + "\n" +
				strings.Repeat(`- `+when+` "GET /a HTTP/1.1" 200 "Bot/1.0"`+"\n", 2) +
				`a b ` + when + ` "GET /b HTTP/1.1" 401 "-"`,
			`$field1 [$time_local] "$request" $status "$http_user_agent"`,
		},
		{"kiosk,flavor\nPark,Mint\n", ""},
		{"Sales for 2026-03-01 10:00:00\nPark Mint 200\n", ""},
	} {
		if got := suggestion(c.text); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestSuggestionMustMatchMostOfTheSample(t *testing.T) {
	const good = "200 /a\n"
	bad := func(count int) string { return strings.Repeat("nonsense\n", count) }
	ofLength := func(length int) string { return "200 /" + strings.Repeat("a", length-len("200 /")) + "\n" }
	for _, c := range []struct {
		name, text  string
		isSuggested bool
	}{
		{"half of the lines", bad(1) + good, false},
		{"over half", bad(1) + good + good, true},
		{"over half with the 100th line", bad(49) + strings.Repeat(good, 49) + ofLength(5000) + good, true},
		{"over half only with the 101st", bad(50) + strings.Repeat(good, 51), false},
		{"a line of 4 KiB", ofLength(4096), true},
		{"a longer line", ofLength(4097), false},
	} {
		if got := suggestion(c.text); (got != "") != c.isSuggested {
			t.Errorf("%s: got %q", c.name, got)
		}
	}
}

// FuzzLogFormat checks that any format splits any text, and that a suggested one reads some line.
func FuzzLogFormat(f *testing.F) {
	f.Add(`$a$uri "$request" $status ${args}`, when+` 200 GET "/a" [Client ::1] x=y`)
	isGood := func(r *record.Record) bool { return r.Fault == "" }
	f.Fuzz(func(t *testing.T, format, text string) {
		if parsed, ok := accesslog.ParseFormat(format); ok {
			_, _ = formattest.Records(t, text, input.Options{LogFormat: parsed})
		}
		suggested := suggestion(text)
		if suggested == "" {
			return
		}
		all, fault := formattest.Records(t, text, inFormat(t, suggested))
		if fault != nil || !slices.ContainsFunc(formattest.BelowHeader(all), isGood) {
			t.Errorf("%s reads no line: %v", suggested, fault)
		}
	})
}
