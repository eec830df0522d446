package html_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	xhtml "golang.org/x/net/html"

	"github.com/tally/tally/store/internal/read/format/formattest"
	"github.com/tally/tally/store/internal/read/format/html"
	"github.com/tally/tally/store/internal/read/record"
)

func readPage(text string) (string, error) { return html.ReadTitle(formattest.Section(text), nil) }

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
	if title, err := readPage("<title>Caf\xe9</title>"); !record.IsFault(err) {
		t.Errorf("got %q, %v", title, err)
	}
	if title, err := readPage("<title>Café</title><p>Caf\xe9"); title != "Café" {
		t.Errorf("got %q, %v", title, err)
	}
}

func TestLimitOfAScript(t *testing.T) {
	page := func(size int) string { return "<script>" + strings.Repeat("x", size) + "</script><title>A</title>" }
	// The tokenizer counts the closing tag too.
	if title, err := readPage(page(32<<20 - 100)); title != "A" {
		t.Errorf("within the limit: %q, %v", title, err)
	}
	if title, err := readPage(page(32 << 20)); !record.IsFault(err) {
		t.Errorf("past the limit: %q, %v", title, err)
	}
}

// FuzzPage checks that any page gives a valid title or a fault, and that any title that is escaped comes back.
func FuzzPage(f *testing.F) {
	f.Add("<svg><title>é &amp;</title><meta charset=big5>")
	f.Fuzz(func(t *testing.T, text string) {
		title, err := readPage(text)
		if formattest.Fault(t, err) == nil && !utf8.ValidString(title) {
			t.Errorf("got %q", title)
		}
		if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
			return
		}
		title, _ = readPage("<title>" + xhtml.EscapeString(text) + "</title>")
		if want := strings.Join(strings.Fields(text), " "); title != want {
			t.Errorf("got %q, want %q", title, want)
		}
	})
}
