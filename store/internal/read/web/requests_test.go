package web_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/read/web"
	"github.com/tally/tally/store/internal/tables"
)

// logCase is a file of visits, and what reading it gives.
type logCase struct {
	name    string
	lines   []string
	options read.Options
	// want has the page and day of each visit, and bad the lines of the bad rows.
	want string
	bad  []int
}

func checkLogs(t *testing.T, cases []logCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			f := readtest.Read(t, tables.Visits, strings.Join(c.lines, "\n")+"\n", c.options)
			got := strings.Join(readtest.Lines(t, f.Rows, 0), "; ")
			got = strings.NewReplacer("  1", "", "2026-", "").Replace(got)
			if bad := readtest.BadLines(f); got != c.want || !slices.Equal(bad, c.bad) {
				t.Errorf("got %q with bad lines %v, want %q with %v", got, bad, c.want, c.bad)
			}
			if len(f.Warnings)+len(f.Notes) > 0 {
				t.Errorf("warned %v and %v", f.Warnings, f.Notes)
			}
		})
	}
}

func lines(all ...string) []string { return all }

// repeated returns so many lines as one.
func repeated(line string, count int) string {
	return strings.Join(slices.Repeat(lines(line), count), "\n")
}

const client = "192.0.2.1 - -"

func logLine(who, request, status, agent string) string {
	return fmt.Sprintf(`%s [01/Mar/2026:20:00:00 +0000] "%s HTTP/1.1" %s 5 "-" %q`, who, request, status, agent)
}

func visit(path, agent string) string { return logLine(client, "GET "+path, "200", agent) }

func keeping(column, value string) read.Options {
	return read.Options{Columns: readtest.Where(columns.Condition{Column: column, Value: value})}
}

var tokyo = read.Options{Zone: time.FixedZone("", 9*3600)}

func TestCombinedLogs(t *testing.T) {
	hosts := lines(
		logLine("a.example:443 192.0.2.1 - Ada Byron", "GET /vhost", "200", ""),
		logLine("192.0.2.2 - Ada Byron", "GET /plain", "200", ""),
		logLine("192.0.2.3, 192.0.2.4 - -", "GET /proxied", "200", ""),
	)
	checkLogs(t, []logCase{
		{name: "the rule", want: "/a 03-01; /b 03-01", lines: lines(
			visit("/a", ""),
			logLine(client, "GET /b", "304", ""),
			logLine(client, "GET /c", "206", ""),
			logLine(client, "POST /d", "200", ""),
		)},
		{name: "bytes that are no text", want: "/caf%e9 03-01; /b 03-01", lines: lines(
			visit("/caf\xe9", ""),
			visit("/b", ""),
		)},
		{name: "never answered", want: "/c 03-01", lines: lines(
			logLine(client, "GET /a", "0", ""),
			logLine(client, "GET /b", "-", ""),
			visit("/c", ""),
		)},
		{
			name: "client after a virtual host", lines: hosts, options: keeping("host", "192.0.2.1"),
			want: "/vhost 03-01",
		},
		{name: "virtual host", lines: hosts, options: keeping("vhost", ""), want: "/plain 03-01; /proxied 03-01"},
		{
			name: "user with a space", lines: hosts, options: keeping("user", "Ada Byron"),
			want: "/vhost 03-01; /plain 03-01",
		},
		{
			name: "real readers", options: read.Options{Web: web.Options{TidyPaths: true}}, want: "/a 03-01; / 03-01",
			lines: lines(
				visit("/a/", "Firefox"),
				visit("/b", "GPTBot/1.2"),
				visit("/c.CSS?v=2", "Firefox"),
				visit("/index.html", "Firefox"),
				visit("/d", "-"),
			),
		},
	})
}

func TestW3CLogs(t *testing.T) {
	const (
		iis  = "#Software: IIS\n#Fields: date time cs-method cs-uri-stem cs-uri-query cs(User-Agent) sc-status"
		edge = "#Version: 1.0\n#Fields: date time cs-method cs-uri-stem sc-status cs(User-Agent) cs-uri-query"
	)
	keepQuery := read.Options{Web: web.Options{KeepQuery: true}}
	checkLogs(t, []logCase{
		{name: "fields that change", want: "/a 03-01; /c 03-02", lines: lines(
			iis,
			"2026-03-01 20:00:00 GET /a - - 200",
			"2026-03-01 20:00:00 GET /b - - 404",
			"#Fields: sc-status cs-uri-stem date cs-method",
			"200 /c 2026-03-02 GET",
			"200 /d 2026-03-02 POST",
		)},
		{name: "numbers are no views", want: "/a 03-01; /b 03-01", lines: lines(
			"#Fields: date time cs-uri-stem sc-substatus",
			"2026-03-01 20:00:00 /a 0",
			"2026-03-01 20:00:00 /b 0",
		)},
		{name: "too few fields", bad: []int{3}, lines: lines(iis, "2026-03-01 20:00:00 GET /a 200")},
		{name: "day in a directive", options: tokyo, want: "/a 03-02", lines: lines(
			"#Date: 2026-03-01 00:00:00",
			"#Fields: time cs-method cs-uri",
			"20:00:00 GET /a",
		)},
		{name: "times are UTC", options: tokyo, want: "/a 03-02", lines: lines(
			iis,
			"2026-03-01 20:00:00 GET /a - - 200",
		)},
		{name: "unless local", options: tokyo, want: "/a 03-01", lines: lines(
			"#Fields: date-local time-local cs-uri-stem",
			"2026-03-01 20:00:00 /a",
		)},
		{name: "IIS escapes", options: keeping("cs(User-Agent)", "A B"), want: "/a c# 03-01", lines: lines(
			iis,
			"2026-03-01 20:00:00 GET /a+c# x=1 A+B 200",
		)},
		{name: "query", options: keepQuery, want: "/a?x=1 03-01; /b 03-01", lines: lines(
			iis,
			"2026-03-01 20:00:00 GET /a x=1 - 200",
			"2026-03-01 20:00:00 GET /b - - 200",
		)},
		{name: "quotes", want: "/a 03-01; /b 03-01", lines: lines(
			iis,
			`2026-03-01 20:00:00 GET /a - "A B" 200`,
			`2026-03-01 20:00:00 GET /b - "A 200`,
		)},
		{name: "CloudFront escapes", options: keeping("cs(User-Agent)", "A B"), want: "/a c++ 03-01", lines: lines(
			edge,
			"2026-03-01\t20:00:00\tGET\t/a%2520c++\t200\tA%20B\t-",
		)},
	})
}

func TestJSONLogs(t *testing.T) {
	checkLogs(t, []logCase{
		{name: "Caddy", options: tokyo, want: "/a 03-02", lines: lines(
			repeated(`{"ts":1772395200.1,"msg":"starting"}`, 300),
			`{"ts":1772395200.4,"logger":"http.handlers.reverse_proxy","request":{"method":"GET","uri":"/a"},"status":200}`,
			`{"ts":1772395200.5,"logger":"http.log.access","request":{"method":"GET","uri":"/a"},"status":200}`,
			`{"ts":1772395200.6,"msg":"aborted","request":{"method":"GET","uri":"/b"}}`,
		)},
		{name: "Traefik", want: "/a 03-01", lines: lines(
			`{"DownstreamStatus":200,"OriginStatus":504,"RequestMethod":"GET","RequestPath":"/a","StartUTC":"2026-03-01T20:00:00Z"}`,
			`{"DownstreamStatus":404,"OriginStatus":200,"RequestMethod":"GET","RequestPath":"/b","StartUTC":"2026-03-01T20:00:00Z"}`,
		)},
		{name: "request line", want: "/a 03-01", lines: lines(
			`{"time":"0.003","msec":"1772395200.5","uri":"/index.php","request":"GET /a HTTP/2.0","status":"200"}`,
			`{"time":"0.003","msec":"1772395200.5","uri":"/index.php","request":"POST /b HTTP/2.0","status":"200"}`,
		)},
		{name: "keys that change", want: "/a 03-01; /b 03-02", lines: lines(
			`{"time":"2026-03-01","method":"GET","path":"/a","status":200}`,
			`{"ts":"2026-03-02","verb":"GET","uri":"/b","status_code":200}`,
			`{"ts":"2026-03-02","verb":"GET","uri":"/c","status_code":404}`,
		)},
		{name: "nested key in a filter", options: keeping("request.headers.Host", "b"), want: "/b", lines: lines(
			`{"request":{"method":"GET","uri":"/a","headers":{"Host":["a"]}}}`,
			`{"request":{"method":"GET","uri":"/b","headers":{"Host":["b"]}}}`,
		)},
		{name: "one address like a request line", want: "GET /b HTTP/1.1; /a", lines: lines(
			`{"method":"GET","uri":"GET /b HTTP/1.1","status":200}`,
			`{"method":"GET","uri":"/a","status":200}`,
		)},
		{name: "messages that have a path", want: "/a", lines: lines(
			repeated(`{"msg":"loading","path":"/etc/site"}`, 300),
			`{"method":"GET","path":"/a","status":200}`,
			`{"method":"GET","path":"/b","status":404}`,
		)},
		{name: "Cloudflare's nanoseconds", options: tokyo, want: "/a 03-02", lines: lines(
			`{"ClientRequestMethod":"GET","ClientRequestURI":"/a","EdgeResponseStatus":200,"EdgeStartTimestamp":1772395200123456789}`,
		)},
	})
}

func TestLogsAsCSV(t *testing.T) {
	plain := lines("url,method,status", "/a,GET,200", "/b,GET,404")
	checkLogs(t, []logCase{
		{name: "a method and a status", lines: plain, want: "/a"},
		{name: "the user's own rule", lines: plain, options: keeping("status", "404"), want: "/b"},
		{name: "request lines", want: "/a 11-29", lines: lines(
			"IP,Time,URL",
			"192.0.2.1,[29/Nov/2026:06:58:55,GET /a HTTP/1.1",
			"192.0.2.1,[29/Nov/2026:06:59:02,POST /b HTTP/1.1",
			"192.0.2.1,[29/Nov/2026:06:59:03,GET /c.js HTTP/1.1",
			"192.0.2.1,[29/Nov/2026:06:59:04,-",
		)},
		{name: "under Request", want: "/a 03-01", lines: lines(
			"time,request,status",
			"[01/Mar/2026:10:00:00 +0100],GET /a HTTP/1.1,200",
			"2026-03-01,GET /b HTTP/1.1,404",
		)},
	})
}

func TestTablesThatAreNoLogs(t *testing.T) {
	checkLogs(t, []logCase{
		{name: "other kinds of status and method", want: "/a", lines: lines(
			`{"url":"/a","status":"draft","method":"search"}`,
		)},
		{name: "status of a page", want: "/a", lines: lines(`{"url":"/a","status":404,"views":1}`)},
		{name: "status alone in CSV", want: "/a", lines: lines("url,status", "/a,404")},
		{name: "a nested key yields to another", want: "/a", lines: lines(
			`{"url":"/a","page":{"url":"/b"},"hit":{"id":"v"}}`,
		)},
	})
}
