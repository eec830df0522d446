// Package wordpress reads the XML that WordPress writes under Tools, Export. It takes the text, and gives a view with
// the address and the title of each published post and page. Start with View.
package wordpress

import (
	"bytes"
	"cmp"
	"html"
	"io"
	"strings"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/lazyregexp"
	"github.com/tally/tally/store/internal/read/format/xmlscan"
	"github.com/tally/tally/store/internal/read/record"
)

// IsExport reports whether an RSS document, by its first bytes, is an export and not a site's feed.
func IsExport(start []byte) bool { return bytes.Contains(start, []byte("wordpress.org/export/")) }

// View has the columns url and title. It holds one item at a time, and none of the content.
func View(text content.Text) record.View {
	return record.NamedView([]string{"url", "title"}, func() record.Reader {
		scanner, err := xmlscan.Open(text)
		return record.ReaderFunc(func() (*record.Record, error) {
			if err != nil {
				return nil, err
			}
			return nextPage(scanner)
		})
	})
}

func nextPage(scanner *xmlscan.Scanner) (*record.Record, error) {
	for name := range scanner.Elements() {
		if name != "item" {
			continue
		}
		line := scanner.Line()
		item := readItem(scanner)
		if item.isPublishedPage() && scanner.Err() == nil {
			return &record.Record{Line: line, Cells: [][]byte{[]byte(item.link), []byte(plainTitle(item.title))}}, nil
		}
	}
	return nil, cmp.Or(content.Damaged("WordPress", scanner.Err()), io.EOF)
}

// item is a post, a page, an attachment, an entry of a menu, or a plugin's own kind of thing.
type item struct{ title, link, status, kind string }

func (i item) isPublishedPage() bool {
	return i.status == "publish" && (i.kind == "post" || i.kind == "page")
}

func readItem(scanner *xmlscan.Scanner) (i item) {
	for name := range scanner.Inside() {
		if scanner.Parent() != "item" {
			continue
		}
		// Plugins add such elements as media:title.
		isOfRSS := scanner.Prefix() == ""
		switch {
		case name == "title" && isOfRSS:
			i.title = scanner.Text()
		case name == "link" && isOfRSS:
			i.link = scanner.Text()
		case name == "status":
			i.status = scanner.Text()
		case name == "post_type":
			i.kind = scanner.Text()
		}
	}
	return i
}

var (
	lineBreak = lazyregexp.New(`(?i)<br\s*/?>`)
	// styleTag matches the markup that a title may have. Any other word in angle brackets is part of the title.
	styleTag = lazyregexp.New(`(?i)</?(a|abbr|b|code|del|em|i|mark|s|small|span|strong|sub|sup|u)(\s[^<>]*)?>`)
)

// plainTitle returns a title as a reader sees it. WordPress stores it as HTML.
func plainTitle(title string) string {
	if strings.Contains(title, "<") {
		title = lineBreak().ReplaceAllString(title, " ")
		title = styleTag().ReplaceAllString(title, "")
	}
	return html.UnescapeString(title)
}
