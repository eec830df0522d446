package input_test

import (
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/read/input"
)

func readPage(text string) (string, error) {
	return input.ReadTitle(source(text), nil)
}

func TestPageTitles(t *testing.T) {
	for text, want := range map[string]string{
		"<TITLE lang=en>\n A &amp;\tB &#233; <b> </TITLE><title>no</title>":                       "A & B é <b>",
		"<!-- <title>no</title> --><script>'<title>no</title>'</script><title>A</title>":          "A",
		"<body><svg><title>no</title><style/></svg><svg/><title>A</title>":                        "A",
		"<body><svg><title>no</title></svg>":                                                      "",
		"<meta charset=KOI8-R><title>\xed\xc9\xd2</title>":                                        "Мир",
		"<title>\x93\xfa</title><meta http-equiv=content-type content='text/html; charset=sjis'>": "日",
		"<meta charset=utf-16><title>é</title>":                                                   "é",
		"\ufeff<meta charset=latin1><title>é</title>":                                             "é",
		"\xff\xfe<\x00t\x00i\x00t\x00l\x00e\x00>\x00\xe9\x00":                                     "é",
		strings.Repeat("<link>", 1000) + "<title>é</title>":                                       "é",
	} {
		if got, err := readPage(text); got != want || err != nil {
			t.Errorf("%.90q gave %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestTitleThatIsNotUTF8IsRefused(t *testing.T) {
	if title, err := readPage("<title>Caf\xe9</title>"); !input.IsFault(err) {
		t.Errorf("got %q, %v", title, err)
	}
	if title, err := readPage("<title>Café</title><p>Caf\xe9"); title != "Café" {
		t.Errorf("got %q, %v", title, err)
	}
}

// FuzzPage checks that any title that is escaped comes back.
func FuzzPage(f *testing.F) {
	f.Add("<svg><title>é &amp;</title><meta charset=big5>")
	f.Fuzz(func(t *testing.T, text string) {
		if page, err := readPage(text); err != nil && !input.IsFault(err) || !utf8.ValidString(page) {
			t.Errorf("got %q, %v", page, err)
		}
		page, _ := readPage("<title>" + html.EscapeString(text) + "</title>")
		if want := strings.Join(strings.Fields(text), " "); utf8.ValidString(text) && !strings.Contains(text, "\x00") && page != want {
			t.Errorf("got %q, want %q", page, want)
		}
	})
}

func FuzzW3C(f *testing.F) {
	f.Add("#Date: 2026-03-01\n#Fields: time cs-uri-stem cs(User-Agent)\n10:00 /a+b \"c d\"\n#Fields: cs-uri-query cs-uri\n%2520\t/\n")
	f.Add("#Fields: cs-uri\n\"a b\"  \t\n")
	f.Fuzz(func(t *testing.T, text string) {
		all, _ := records(t, text, input.Options{Format: input.W3C})
		for _, r := range all {
			if r.Fault == "" && len(r.Cells) != len(all[0].Cells) {
				t.Errorf("%q has the cells %q under %q", r.Raw, r.Cells, all[0].Cells)
			}
		}
	})
}

// FuzzJSONParts checks a nested string against encoding/json.
func FuzzJSONParts(f *testing.F) {
	f.Add("uri", "GET /é\" HTTP/1.1")
	f.Fuzz(func(t *testing.T, key, value string) {
		line, _ := json.MarshalIndent(map[string]any{"a": map[string]any{key: []string{value}, "b.b": struct{}{}}, "z": 1}, "", " ")
		all, _ := records(t, string(line), input.Options{})
		if !utf8.ValidString(key) || !utf8.ValidString(value) || key == "b.b" || len(line) > 1000 {
			return
		}
		if column := slices.Index(cells(all[0]), "a."+key); column < 2 || string(all[1].Cell(column)) != value {
			t.Errorf("%s has %q under %q", line, all[1].Cells, all[0].Cells)
		}
	})
}

func TestNestedKeysWithoutEndDoNotRefuseAFile(t *testing.T) {
	var text strings.Builder
	for i := range input.MaxColumns + 1 {
		fmt.Fprintf(&text, `{"seen":{"user%d":1}}`+"\n", i+input.MaxColumns)
	}
	f, err := input.Open(source(text.String()), input.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if views, err := f.Views(); err != nil || views[0].Parts != 1000 {
		t.Errorf("got %+v, %v", views, err)
	}
}
