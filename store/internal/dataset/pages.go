package dataset

import (
	"bytes"

	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/language"
)

// Pages gives the titles that top-bigram splits.
var Pages = &Table{
	Name: "pages",
	Row:  "page",
	Texts: []Text{pageCode, {IsFree: true, Field: columns.Field{
		Name:  "title",
		Words: language.For(language.Title),
	}}},
}

var pageCode = Text{IsAddress: true, Field: columns.Field{
	Name:  "page_code",
	Words: language.For(language.Page),
	Shows: func(b []byte) bool { return bytes.HasPrefix(b, []byte("/")) || bytes.Contains(b, []byte("://")) },
}}
