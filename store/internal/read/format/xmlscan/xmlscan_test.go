package xmlscan_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/xmlscan"
)

// describe returns each element with its parent and its attribute k, and the text of each <t>. If there is an error, it
// returns that.
func describe(document io.Reader) string {
	scanner, err := xmlscan.Open(content.Text{Bytes: func() (io.Reader, error) { return document, nil }})
	if err != nil {
		return err.Error()
	}
	var elements []string
	for name := range scanner.Elements() {
		element := scanner.Parent() + "/" + name
		if value := scanner.Attribute("k"); value != "" {
			element += "[" + value + "]"
		}
		if name == "t" {
			element += "=" + scanner.Text()
		}
		elements = append(elements, element)
	}
	if err := scanner.Err(); err != nil {
		return err.Error()
	}
	return strings.Join(elements, " ")
}

var documents = map[string]string{
	"<a><x:b/><t> c<i>d</i> </t><t/></a >":                  "/a a/b a/t=cd a/t=",
	"<?xml v?><!DOCTYPE a><!-- <b> -> --><a/>\n":            "/a",
	"<t>&lt;&#233;&eacute; & <3 \xff</t>":                   "/t=<éé & <3 \uFFFD",
	"<t><![CDATA[<b>&amp;]]]]><![CDATA[>]]><!--c--></t>":    "/t=<b>&amp;]]>",
	"<a><![CDATA[</a><b>]]></a>":                            "/a",
	"<a kk='k=\"1\"'\n k = 'x>&amp;\"y'><b k=z j='1'/></a>": `/a[x>&"y] a/b[z]`,
	"<a x:k=' v '><t>1\r\n2\r3&#13;4</t></a>":               "/a[ v ] a/t=1\n2\n3\r4",
	"<a><b></a>":       `the end of "a" closes nothing`,
	"<a/></>":          `the end of "" closes nothing`,
	"<a><b/>":          "unexpected EOF",
	"<a/><b k='>":      "unexpected EOF",
	"<a><![CDATA[</a>": "unexpected EOF",
	"":                 "unexpected EOF",
}

func TestElements(t *testing.T) {
	for document, want := range documents {
		if got := describe(strings.NewReader(document)); got != want {
			t.Errorf("%q: got %q, want %q", document, got, want)
		}
	}
}

func TestTheEndOfUnwantedTextIsFoundWhereverItFalls(t *testing.T) {
	const buffer = 32 << 10
	for size := buffer - 20; size < buffer+20; size++ {
		document := "<a><![CDATA[" + strings.Repeat("]", size) + "]]><b/></a>"
		if got := describe(strings.NewReader(document)); got != "/a a/b" {
			t.Errorf("after %d bytes: %s", size, got)
		}
	}
}

func TestLinesAreCountedAcrossBuffers(t *testing.T) {
	const elements = 20_000
	scanner := xmlscan.New(strings.NewReader("<a>" + strings.Repeat("\n<b/>", elements) + "</a>"))
	want := 0
	for range scanner.Elements() {
		want++
		// Asking has the lines counted, so most elements do not.
		if want%9000 == 1 && scanner.Line() != want {
			t.Fatalf("got line %d, want %d", scanner.Line(), want)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("<a>", depth) + strings.Repeat("</a>", depth) }
	filled := func(before, fill string, size int, after string) string {
		return before + strings.Repeat(fill, size) + after
	}
	const limit = 1 << 20
	for _, c := range []struct{ name, within, past string }{
		{"depth", nested(64), nested(65)},
		{"text", filled("<t>", "x", limit, "</t>"), filled("<t>", "x", limit+1, "</t>")},
		{"text in parts", filled("<t>", "x<b/>", limit, "</t>"), filled("<t>", "x<b/>", limit+1, "</t>")},
		{"name", filled("<", "a", 1024, "/>"), filled("<", "a", 1025, "/>")},
		{"tag", filled("<a j='", ">", limit-10, "'/>"), filled("<a j='", ">", limit, "'/>")},
		{"content", filled("<a><![CDATA[", "x", 9*limit, "]]></a>"), filled("<t><![CDATA[", "x", 2*limit, "]]></t>")},
	} {
		if got := describe(strings.NewReader(c.within)); !strings.HasPrefix(got, "/") {
			t.Errorf("%s within the limit: %.80s", c.name, got)
		}
		if got := describe(strings.NewReader(c.past)); !strings.Contains(got, "the limit") {
			t.Errorf("%s past the limit: %.80s", c.name, got)
		}
	}
}

// FuzzScanner checks that the result does not depend on how the bytes arrive, and that a text is always UTF-8.
func FuzzScanner(f *testing.F) {
	for document := range documents {
		f.Add(document)
	}
	f.Fuzz(func(t *testing.T, document string) {
		whole := describe(strings.NewReader(document))
		if byByte := describe(iotest.OneByteReader(strings.NewReader(document))); byByte != whole {
			t.Errorf("got %q at once, and %q byte by byte", whole, byByte)
		}
		if utf8.ValidString(document) && !utf8.ValidString(whole) {
			t.Errorf("got %q", whole)
		}
	})
}
