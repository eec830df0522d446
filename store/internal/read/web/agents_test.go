package web_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

const firefox = "Mozilla/5.0 Firefox/120.0"

func TestLinesThatNameNoBrowser(t *testing.T) {
	readers := func(count int) string { return repeated(visit("/", firefox), count) }
	nameless := func(count int) string { return repeated(visit("/", "-"), count) }
	const common = client + ` [01/Mar/2026:20:00:00 +0000] "GET / HTTP/1.1" 200 5`
	for _, c := range []struct {
		name   string
		lines  []string
		visits int64
	}{
		{"most name one", lines(nameless(1), visit("/", "Qx7"), readers(3)), 3},
		{"half do", lines(readers(2), nameless(2)), 4},
		{"none does", lines(nameless(3)), 3},
		{"bots count for neither side", lines(repeated(visit("/", "curl/8"), 5), readers(2), nameless(1)), 2},
		{"assets count", lines(repeated(visit("/a.css", firefox), 2), nameless(1)), 0},
		{"a flood of scripts comes first", lines(nameless(300), readers(301)), 301},
		{"a flood follows a settling lead", lines(readers(20), nameless(300)), 20},
		{"a flood follows a smaller lead", lines(readers(19), nameless(300)), 319},
		{"agents were not logged at first", lines(common, readers(3)), 4},
	} {
		f := readtest.Read(t, tables.Visits, strings.Join(c.lines, "\n")+"\n", read.Options{})
		if f.Count != c.visits {
			t.Errorf("%s: got %d visits, want %d", c.name, f.Count, c.visits)
		}
	}
}

func TestOnlyAServersLogHasScriptsAndAnAPI(t *testing.T) {
	const (
		servers = `{"uri":"/a","status":200,"ua":"Mozilla/5.0"}|` +
			`{"uri":"https://a.example/API/b","status":200,"ua":"Edge"}|` +
			`{"uri":"/docs/api/c","status":200,"ua":"Edge"}|{"uri":"/d","status":200}`
		sites = "url,user_agent|/a,Mozilla/5.0|/api/b,Mozilla/5.0|/c,"
	)
	readtest.Check(t, tables.Visits, "page_code", []readtest.Case{
		{Name: "a server's", Text: servers, Want: "/a /docs/api/c"},
		{
			Name: "with all kept", Text: servers, Want: "/a /API/b /docs/api/c /d",
			Flags: api.LoadOptions{NoBots: new(false), NoAssets: new(false)},
		},
		{Name: "a site's own", Text: sites, Want: "/a /api/b /c"},
		{Name: "with no assets", Text: sites, Flags: api.LoadOptions{NoAssets: new(true)}, Want: "/a /c"},
	})
}

func TestOtherKeysOfAStatusAndAPath(t *testing.T) {
	format := func(layout string) api.LoadOptions { return api.LoadOptions{LogFormat: layout} }
	readtest.Check(t, tables.Visits, "page_code", []readtest.Case{
		{Name: "response", Text: `{"request":"/a","response":"404"}|{"request":"/b","response":"200"}`, Want: "/b"},
		{Name: "response in CSV", Text: "url,verb,response|/a,GET,404|/b,GET,200", Want: "/b"},
		{Name: "milliseconds", Text: `{"url":"/a","response":250}|{"url":"/a","response":200}`, Want: "/a /a"},
		{
			Name: "upstream", Flags: format("$upstream_status $request"), Want: "/b /c",
			Text: "404 GET /a HTTP/1.1|502, 200 GET /b HTTP/1.1|- GET /c HTTP/1.1|200 : 404 GET /d HTTP/1.1",
		},
		{
			Name: "nginx's own status comes first", Flags: format("$status $upstream_status $request_uri"),
			Text: "200 504 /a|500 200 /b", Want: "/a",
		},
		{Name: "$uri", Flags: format("$uri"), Text: `/50%25|/c#?|/\xC3\xA9`, Want: "/50%25 /c#? /é"},
		{Name: "$document_uri", Flags: format("$document_uri $args"), Text: "/%41 p=%41", Want: "/%41?p=A"},
		{Name: "joined", Flags: format("$status $uri$is_args$args"), Text: "200 /%41?p=%41", Want: "/%41?p=A"},
		{Name: "in JSON", Text: `{"document_uri":"/%41","status":200}`, Want: "/%41"},
	})
}
