package read_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store/internal/read/web"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/tables"
)

func logLine(who, request, status, agent string) string {
	return fmt.Sprintf("%s [01/Mar/2026:20:00:00 +0000] \"%s HTTP/1.1\" %s 5 \"-\" %q\n", who, request, status, agent)
}

func visit(path, agent string) string { return logLine("192.0.2.1 - -", "GET "+path, "200", agent) }

func keeping(column, value string) read.Options {
	return read.Options{Columns: columns.Options{Where: []columns.Condition{{Column: column, Value: value}}}}
}

func TestVisitsInLogs(t *testing.T) {
	const (
		client = "192.0.2.1 - -"
		iis    = "#Software: IIS\n#Fields: date time cs-method cs-uri-stem cs-uri-query cs(User-Agent) sc-status\n"
		edge   = "#Version: 1.0\n#Fields: date time cs-method cs-uri-stem sc-status cs(User-Agent) cs-uri-query\n"
	)
	tokyo := read.Options{Zone: time.FixedZone("", 9*3600)}
	hosts := logLine("a.example:443 192.0.2.1 - Ada Byron", "GET /vhost", "200", "") + logLine("192.0.2.2 - Ada Byron", "GET /plain", "200", "") +
		logLine("192.0.2.3, 192.0.2.4 - -", "GET /proxied", "200", "")
	for _, c := range []struct {
		name, text string
		options    read.Options
		want       string // page and day of each visit
		bad        []int  // lines
	}{
		{name: "the rule", want: "/a 03-01; /b 03-01", text: visit("/a", "") + logLine(client, "GET /b", "304", "") +
			logLine(client, "GET /c", "206", "") + logLine(client, "POST /d", "200", "")},
		{name: "bytes that are no text", text: visit("/caf\xe9", "") + visit("/b", ""), want: "/caf%e9 03-01; /b 03-01"},
		{name: "never answered", text: logLine(client, "GET /a", "0", "") + logLine(client, "GET /b", "-", "") + visit("/c", ""), want: "/c 03-01"},
		{name: "client after a virtual host", text: hosts, options: keeping("host", "192.0.2.1"), want: "/vhost 03-01"},
		{name: "virtual host", text: hosts, options: keeping("vhost", ""), want: "/plain 03-01; /proxied 03-01"},
		{name: "user with a space", text: hosts, options: keeping("user", "Ada Byron"), want: "/vhost 03-01; /plain 03-01"},

		{name: "fields that change", want: "/a 03-01; /c 03-02", text: iis + "2026-03-01 20:00:00 GET /a - - 200\n2026-03-01 20:00:00 GET /b - - 404\n" +
			"#Fields: sc-status cs-uri-stem date cs-method\n200 /c 2026-03-02 GET\n200 /d 2026-03-02 POST\n"},
		{name: "numbers are no views", want: "/a 03-01; /b 03-01",
			text: "#Fields: date time cs-uri-stem sc-substatus\n2026-03-01 20:00:00 /a 0\n2026-03-01 20:00:00 /b 0\n"},
		{name: "too few fields", text: iis + "2026-03-01 20:00:00 GET /a 200\n", bad: []int{3}},
		{name: "day in a directive", text: "#Date: 2026-03-01 00:00:00\n#Fields: time cs-method cs-uri\n20:00:00 GET /a\n", options: tokyo, want: "/a 03-02"},
		{name: "W3C times are UTC", text: iis + "2026-03-01 20:00:00 GET /a - - 200\n", options: tokyo, want: "/a 03-02"},
		{name: "unless local", text: "#Fields: date-local time-local cs-uri-stem\n2026-03-01 20:00:00 /a\n", options: tokyo, want: "/a 03-01"},
		{name: "IIS escapes", text: iis + "2026-03-01 20:00:00 GET /a+c# x=1 A+B 200\n", options: keeping("cs(User-Agent)", "A B"), want: "/a c# 03-01"},
		{name: "query", text: iis + "2026-03-01 20:00:00 GET /a x=1 - 200\n2026-03-01 20:00:00 GET /b - - 200\n",
			options: read.Options{Web: web.Options{KeepQuery: true}}, want: "/a?x=1 03-01; /b 03-01"},
		{name: "quotes", text: iis + "2026-03-01 20:00:00 GET /a - \"A B\" 200\n2026-03-01 20:00:00 GET /b - \"A 200\n", want: "/a 03-01; /b 03-01"},
		{name: "CloudFront escapes", text: edge + "2026-03-01\t20:00:00\tGET\t/a%2520c++\t200\tA%20B\t-\n", options: keeping("cs(User-Agent)", "A B"), want: "/a c++ 03-01"},

		{name: "Caddy", options: tokyo, want: "/a 03-02", text: strings.Repeat(`{"ts":1772395200.1,"msg":"starting"}`+"\n", 300) +
			`{"ts":1772395200.4,"logger":"http.handlers.reverse_proxy","request":{"method":"GET","uri":"/a"},"status":200}
			{"ts":1772395200.5,"logger":"http.log.access","request":{"method":"GET","uri":"/a"},"status":200}
			{"ts":1772395200.6,"msg":"aborted","request":{"method":"GET","uri":"/b"}}`},
		{name: "Traefik", want: "/a 03-01", text: `{"DownstreamStatus":200,"OriginStatus":504,"RequestMethod":"GET","RequestPath":"/a","StartUTC":"2026-03-01T20:00:00Z"}
			{"DownstreamStatus":404,"OriginStatus":200,"RequestMethod":"GET","RequestPath":"/b","StartUTC":"2026-03-01T20:00:00Z"}`},
		{name: "request line", want: "/a 03-01", text: `{"time":"0.003","msec":"1772395200.5","uri":"/index.php","request":"GET /a HTTP/2.0","status":"200"}
			{"time":"0.003","msec":"1772395200.5","uri":"/index.php","request":"POST /b HTTP/2.0","status":"200"}`},
		{name: "keys that change", want: "/a 03-01; /b 03-02", text: `{"time":"2026-03-01","method":"GET","path":"/a","status":200}
			{"ts":"2026-03-02","verb":"GET","uri":"/b","status_code":200}
			{"ts":"2026-03-02","verb":"GET","uri":"/c","status_code":404}`},
		{name: "nested key in a filter", options: keeping("request.headers.Host", "b"), want: "/b",
			text: `{"request":{"method":"GET","uri":"/a","headers":{"Host":["a"]}}}` + "\n" + `{"request":{"method":"GET","uri":"/b","headers":{"Host":["b"]}}}`},
		{name: "a log as CSV", text: "url,method,status\n/a,GET,200\n/b,GET,404\n", want: "/a"},
		{name: "request lines in CSV", want: "/a 11-29", text: "IP,Time,URL\n192.0.2.1,[29/Nov/2026:06:58:55,GET /a HTTP/1.1\n" +
			"192.0.2.1,[29/Nov/2026:06:59:02,POST /b HTTP/1.1\n192.0.2.1,[29/Nov/2026:06:59:03,GET /c.js HTTP/1.1\n192.0.2.1,[29/Nov/2026:06:59:04,-\n"},
		{name: "under Request", want: "/a 03-01", text: "time,request,status\n[01/Mar/2026:10:00:00 +0100],GET /a HTTP/1.1,200\n2026-03-01,GET /b HTTP/1.1,404\n"},
		{name: "one address like a request line", want: "GET /b HTTP/1.1; /a", text: `{"method":"GET","uri":"GET /b HTTP/1.1","status":200}
			{"method":"GET","uri":"/a","status":200}`},
		{name: "messages that have a path", want: "/a", text: strings.Repeat(`{"msg":"loading","path":"/etc/site"}`+"\n", 300) +
			`{"method":"GET","path":"/a","status":200}` + "\n" + `{"method":"GET","path":"/b","status":404}`},
		{name: "Cloudflare's nanoseconds", options: tokyo, want: "/a 03-02",
			text: `{"ClientRequestMethod":"GET","ClientRequestURI":"/a","EdgeResponseStatus":200,"EdgeStartTimestamp":1772395200123456789}`},

		{name: "other kinds of status and method", text: `{"url":"/a","status":"draft","method":"search"}`, want: "/a"},
		{name: "status of a page", text: `{"url":"/a","status":404,"views":1}`, want: "/a"},
		{name: "status alone in CSV", text: "url,status\n/a,404\n", want: "/a"},
		{name: "the user's own rule", text: "url,method,status\n/a,GET,200\n/b,GET,404\n", options: keeping("status", "404"), want: "/b"},
		{name: "a nested key yields to another", text: `{"url":"/a","page":{"url":"/b"},"hit":{"id":"v"}}`, want: "/a"},

		{name: "real readers", options: read.Options{Web: web.Options{TidyPaths: true}}, want: "/a 03-01; / 03-01",
			text: visit("/a/", "Firefox") + visit("/b", "GPTBot/1.2") + visit("/c.CSS?v=2", "Firefox") + visit("/index.html", "-")},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := readText(t, tables.Visits, c.text, c.options)
			bad := badLines(f)
			got := strings.NewReplacer("  1", "", "2026-", "").Replace(strings.Join(lines(t, f.Rows, 0), "; "))
			if got != c.want || !slices.Equal(bad, c.bad) || len(f.Warnings)+len(f.Notes) > 0 {
				t.Errorf("got %q with bad lines %v and %v %v, want %q with %v", got, bad, f.Warnings, f.Notes, c.want, c.bad)
			}
		})
	}
}
