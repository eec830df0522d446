package xmlscan

import (
	"strings"

	"golang.org/x/text/encoding"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/lazyregexp"
)

var declaredEncoding = lazyregexp.New(`^\s*<\?xml[^>]*encoding=["']([^"']+)`)

// Encoding returns the encoding that the head of a document declares.
// It returns nil, which means UTF-8, if there is none or its name is not known.
func Encoding(head []byte) encoding.Encoding {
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
