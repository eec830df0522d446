package notation_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
)

func TestPageCode(t *testing.T) {
	for address, want := range map[string]string{
		"HTTPS://a.example:8080/b/?c#d": "/b/",
		"http://a.example?x":            "/",
		"/?utm=1&p=7&page_id=":          "/?p=7",
		"/a;JSESSIONID=1":               "/a",
		"/%D0%BC+n":                     "/м+n",
		"/100%":                         "/100%",
		"/%FF":                          "/%FF",
		"/a%00":                         "/a%00",
		"a.example:8080/b":              "/b",
		"192.0.2.1/b":                   "/b",
		"a.io/b":                        "/b",
		"a.b/c":                         "a.b/c",
		"a?b#c":                         "a?b#c",
		"007":                           "007",
		"v1.2/x":                        "v1.2/x",
	} {
		if got := notation.PageCode(address, false); got != want {
			t.Errorf("%q has the code %q, want %q", address, got, want)
		}
	}
}

func TestTidyPath(t *testing.T) {
	for code, want := range map[string]string{
		"/":             "/",
		"/index.html":   "/",
		"/a/":           "/a",
		"/a/Index.htm":  "/a",
		"/a/?x=/":       "/a?x=/",
		"/myindex.html": "/myindex.html",
		"p1/":           "p1/",
	} {
		if got := notation.TidyPath(notation.PageCode(code, true)); got != want {
			t.Errorf("%s is %s, want %s", code, got, want)
		}
	}
}

func FuzzPageCode(f *testing.F) {
	f.Add("https://a.example/%D0%BC?x#y | Café’s  menu")
	f.Fuzz(func(t *testing.T, raw string) {
		text, err := cell.Text([]byte(raw))
		if err != nil || text == "" {
			return
		}
		code := notation.PageCode(text, true)
		if code == "" || !utf8.ValidString(code) || strings.Contains(code, "\x00") {
			t.Errorf("%q has the code %q", text, code)
		}
	})
}
