package wordpress_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

const head = `<?xml version="1.0" encoding="UTF-8" ?>|<!-- generator="WordPress/6.5" -->|` +
	`<rss version="2.0" xmlns:wp="http://wordpress.org/export/1.2/"><channel><title>School</title>|`

func export(items ...string) string { return head + strings.Join(items, "|") + "</channel></rss>" }

func item(title, link, status, kind, more string) string {
	return "<item><title>" + title + "</title><link>" + link + "</link>" + more +
		"<wp:status><![CDATA[" + status + "]]></wp:status><wp:post_type>" + kind + "</wp:post_type></item>"
}

func titled(title string) string { return export(item(title, "/a", "publish", "page", "")) }

func TestOnlyPublishedPostsAndPagesAreTaken(t *testing.T) {
	all := export(
		item("A", "https://school.example/a/", "publish", "page", `<atom:link href="/x"/>`),
		item("B", "https://school.example/?p=2&amp;x=1", "publish", "post", ""),
		item("C", "https://school.example/c/", "draft", "post", ""),
		item("D", "https://school.example/d/", "private", "page", ""),
		item("E", "https://school.example/e/", "publish", "nav_menu_item", ""),
		item("F", "https://school.example/f/", "inherit", "attachment", ""),
	)
	readtest.Check(t, tables.Pages, "page_code", []readtest.Case{
		{Name: "of all kinds", Text: all, Want: "/a/ /?p=2"},
		{Name: "of none", Text: export()},
		{Name: "a bad one has its line", Text: export("", item("A", "", "publish", "page", "")), Says: "5: page_code"},
		{Name: "cut short", Text: strings.TrimSuffix(all, "</rss>"), Says: "cut short"},
		{Name: "a feed", Text: `<?xml version="1.0"?><rss><channel/></rss>`, Says: "other markup"},
	})
	readtest.Check(t, tables.Visits, "page_code", []readtest.Case{
		{Name: "as visits", Text: all, Says: "belongs in pages"},
	})
}

func TestTitlesAreAsAReaderSeesThem(t *testing.T) {
	others := "<media:title>No</media:title><wp:comment><title>No</title></wp:comment>" +
		"<content:encoded><![CDATA[\x0b\xff</item>" + strings.Repeat("x", 9<<20) + "]]></content:encoded>"
	readtest.Check(t, tables.Pages, "title", []readtest.Case{
		{Name: "entities", Text: titled("<![CDATA[Fees &amp; Anne&#8217;s caf&eacute;]]>"), Want: "Fees & Anne’s café"},
		{Name: "an older export's", Text: titled("Fees &amp;amp; forms &#038; more"), Want: "Fees & forms & more"},
		{Name: "markup", Text: titled("<![CDATA[<em>New</em><br/>term <2027>]]>"), Want: "New term <2027>"},
		{Name: "beside any content", Text: export(item("Yes", "/a", "publish", "post", others)), Want: "Yes"},
	})
}
