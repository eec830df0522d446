package dataset

import (
	"bytes"

	"github.com/tally/tally/store/internal/columns"
)

// Pages gives the titles that top-bigram splits.
var Pages = &Table{
	Name: "pages",
	Row:  "page",
	Texts: []Text{pageCode, {IsFree: true, Field: columns.Field{
		Name: "title",
		Aliases: "title 1, page title, meta title, title tag, page title and screen name, page title and screen class, " +
			"заголовок, заголовок страницы",
		Weak: "name, page name, название, название страницы",
	}}},
}

var pageCode = Text{IsAddress: true, Field: columns.Field{
	Name: "page_code",
	Aliases: "url, page url, full page url, address, page address, path, page path, url path, uri, request uri, " +
		"cs-uri-stem, page location, page path and screen class, page path query string, " +
		"page path query string and screen class, адрес, адрес страницы, код страницы, путь",
	Weak:  "page, top pages, landing page, page id, code, link, permalink, slug, страница, код, ссылка",
	Shows: func(b []byte) bool { return bytes.HasPrefix(b, []byte("/")) || bytes.Contains(b, []byte("://")) },
}}
