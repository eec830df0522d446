package web_test

import (
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestSiteBeforeACode(t *testing.T) {
	site := func(name string) api.LoadOptions { return api.LoadOptions{Site: name} }
	auto := site("auto")
	readtest.Check(t, tables.Visits, "page_code", []readtest.Case{
		{Name: "a name", Flags: site("Lib"), Text: "url|/a|https://b.example|p1", Want: "Lib/a Lib/ Lib/p1"},
		{Name: "an address as the name", Flags: site("https://WWW.a.example/"), Text: "url|/a", Want: "a.example/a"},
		{Name: "tidied", Flags: api.LoadOptions{Site: "s", TidyPaths: true}, Text: "url|/|/a/", Want: "s/ s/a"},
		{
			Name: "in addresses", Flags: auto, Want: "a.example/x b.example/ c.example/y [::1]/",
			Text: "url|https://WWW.A.example:8443/x|http://me@b.example|www.c.example/y|http://[::1]:80/",
		},
		{Name: "in a column", Flags: auto, Text: "Hostname,Page path,Views|www.a.example,/x,2", Want: "a.example/x"},
		{
			Name: "a virtual host beats the address", Flags: auto, Want: "a.example/x",
			Text: logLine("a.example:443 "+client, "GET http://b.example/x", "200", firefox),
		},
		{
			Name: "Caddy", Flags: auto, Want: "a.example/x",
			Text: `{"request":{"method":"GET","host":"a.example","uri":"/x"},"status":200}`,
		},
		{
			Name: "a visitor's name is none", Flags: auto, Want: "/x", Says: "found no host for 1 row",
			Text: logLine("dsl.isp.example - -", "GET /x", "200", firefox),
		},
		{
			Name: "nor is a visitor's address", Flags: auto, Want: "/x", Says: "--site NAME",
			Text: `{"host":"192.0.2.1","path":"/x","method":"GET"}`,
		},
	})
}
