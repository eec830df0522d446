package xmlscan_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/format/xmlscan"
)

// describe returns each element with its parent, and the text of each <t>. If there is an error, it returns that.
func describe(document string) string {
	scanner := xmlscan.New(strings.NewReader(document))
	var elements []string
	for name := range scanner.Elements() {
		element := scanner.Parent() + "/" + name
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

func TestElements(t *testing.T) {
	for document, want := range map[string]string{
		"<a><x:b/><t> c<i>d</i> </t></a>": "/a a/b a/t=cd",
		"<a><b></a>":                      "</a> closes nothing",
		"<a><b/>":                         "unexpected EOF",
		"":                                "unexpected EOF",
	} {
		if got := describe(document); got != want {
			t.Errorf("%q: got %q, want %q", document, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("<a>", depth) + strings.Repeat("</a>", depth) }
	text := func(size int) string { return "<t>" + strings.Repeat("x", size) + "</t>" }
	comment := func(size int) string { return "<a><!--" + strings.Repeat("x", size) + "--></a>" }
	tag := func(size int) string { return `<a>text<b c="` + strings.Repeat("x", size) + `"/></a>` }
	name := func(size int) string { return "<" + strings.Repeat("x", size) + "/>" }
	// The length of a token is known only to within the decoder's buffer.
	const slack = 16 << 10
	for _, c := range []struct{ name, within, past string }{
		{"depth", nested(64), nested(65)},
		{"text", text(1 << 20), text(1<<20 + 1)},
		{"tag", tag(1<<20 - slack), tag(1<<20 + slack)},
		{"name", name(1 << 10), name(1<<10 + 1)},
		{"any token", comment(8<<20 - slack), comment(8<<20 + slack)},
	} {
		if got := describe(c.within); !strings.HasPrefix(got, "/") {
			t.Errorf("%s within the limit: %.80s", c.name, got)
		}
		if got := describe(c.past); !strings.Contains(got, "the limit") {
			t.Errorf("%s past the limit: %.80s", c.name, got)
		}
	}
}
