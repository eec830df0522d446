package track

import (
	"cmp"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/lazyregexp"
	"github.com/tally/tally/store/internal/read/format/xmlscan"
)

var declaredEncoding = lazyregexp.New(`^\s*<\?xml[^>]*encoding=["']([^"']+)`)

// XMLEncoding returns the encoding that the head of a GPX or TCX file declares.
// It returns nil, which means UTF-8, if there is none or its name is not known.
func XMLEncoding(head []byte) encoding.Encoding {
	groups := declaredEncoding().FindSubmatch(head)
	if groups == nil {
		return nil
	}
	name := strings.ToLower(string(groups[1]))
	// A declaration that could be read as ASCII is not in UTF-16, whatever it says.
	if strings.HasPrefix(name, "utf") {
		return nil
	}
	declared, _ := content.ParseEncoding(name)
	return declared
}

// openXML opens a GPX or TCX file. It lets pass what apps get wrong in titles: a bare &, and bytes that are not UTF-8.
func openXML(text content.Text) (*xmlscan.Scanner, error) {
	r, err := text.Bytes()
	if err != nil {
		return nil, err
	}
	// Unlike text.Open, the decoder of UTF-8 replaces invalid bytes.
	decoder := cmp.Or(text.Encoding, unicode.UTF8).NewDecoder()
	return xmlscan.NewLenient(decoder.Reader(r)), nil
}

// firstRealYear is before any watch recorded a track. An earlier time is a stand-in, such as the 1970 of planners.
const firstRealYear = 1990

var timeLayouts = []string{
	time.RFC3339,
	"2006-01-02T15:04:05Z0700",
	"2006-01-02T15:04:05Z07",
	"2006-01-02T15:04:05",
	time.DateTime,
}

// parseTime reads an XML time, which is in UTC unless it has an offset. It returns zero for what is no real time.
func parseTime(text string) time.Time {
	for _, layout := range timeLayouts {
		t, err := time.Parse(layout, text)
		if err == nil && t.Year() >= firstRealYear {
			return t
		}
	}
	return time.Time{}
}
