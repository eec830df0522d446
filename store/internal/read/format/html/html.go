// Package html reads the title of a web page. It takes the page's file and gives one string. Start with ReadTitle.
package html

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// maxTokenBytes bounds a tag, script or style. It is large because one of those may hold a whole image.
const maxTokenBytes = 32 << 20

// ReadTitle finds the title of an HTML file, which is blank if it has none. The encoding is that of a byte order mark,
// the given one, that of a <meta> or UTF-8, in that order.
func ReadTitle(page *io.SectionReader, given encoding.Encoding) (string, error) {
	text := content.Text{Bytes: content.Of(page)}
	start, err := text.Bytes.Head()
	if err != nil {
		return "", err
	}
	text.Encoding = content.EncodingOf(start, given)
	head, err := readHead(text)
	if err != nil {
		return "", err
	}

	declared, isKnown := content.ParseEncoding(head.charset)
	// A page whose <meta> could be read as ASCII is not UTF-16, whatever it says.
	if isKnown && text.Encoding == nil && !strings.HasPrefix(head.charset, "utf") {
		text.Encoding = declared
		head, err = readHead(text)
		if err != nil {
			return "", err
		}
	}
	if !utf8.ValidString(head.title) {
		return "", &problem.Problem{
			Cause:    "the title is not UTF-8",
			Hint:     "name the page's encoding in a <meta charset>",
			Remedies: content.EncodingRemedies(),
		}
	}
	return strings.Join(strings.Fields(head.title), " "), nil
}

// readHead reads as much of a page as it takes to know its title and its charset.
func readHead(text content.Text) (*pageHead, error) {
	r, err := text.Open()
	if err != nil {
		return nil, err
	}
	tokens := html.NewTokenizer(r)
	tokens.SetMaxBuf(maxTokenBytes)
	head := new(pageHead)
	for !head.isComplete() {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			break
		}
		if kind == html.StartTagToken || kind == html.SelfClosingTagToken || kind == html.EndTagToken {
			head.takeTag(tokens)
		}
	}
	if errors.Is(tokens.Err(), html.ErrBufferExceeded) {
		return nil, &problem.Problem{Cause: "a tag or text is over the limit of 32 MiB"}
	}
	return head, record.UnlessEOF(tokens.Err())
}

// pageHead is what the tags so far have said of a page.
type pageHead struct {
	title, charset   string
	hasTitle, inBody bool
	// embedded counts the open elements, such as <svg>, inside which a <title> is not the page's.
	embedded int
}

// isComplete reports whether the title is known, and no later <meta> can name the encoding.
func (h *pageHead) isComplete() bool {
	isCharsetSettled := h.charset != "" || h.inBody
	return h.hasTitle && isCharsetSettled
}

// takeTag takes the tag at which the tokenizer stands.
func (h *pageHead) takeTag(tokens *html.Tokenizer) {
	tag := tokens.Token()
	switch {
	case tag.Data == "svg" || tag.Data == "math" || tag.Data == "template":
		h.countEmbedded(tag.Type)
	case h.embedded > 0 && tag.Type == html.SelfClosingTagToken:
		// Otherwise the tokenizer would take all that follows a <style/> for its text.
		tokens.NextIsNotRawText()
	case tag.Data == "body":
		h.inBody = true
	case tag.Data == "meta":
		h.charset = cmp.Or(h.charset, metaCharset(tag.Attr))
	case tag.Data == "title" && tag.Type == html.StartTagToken && h.embedded == 0 && !h.hasTitle:
		h.hasTitle = true
		if tokens.Next() == html.TextToken {
			h.title = string(tokens.Text())
		}
	}
}

func (h *pageHead) countEmbedded(kind html.TokenType) {
	switch kind {
	case html.StartTagToken:
		h.embedded++
	case html.EndTagToken:
		h.embedded = max(h.embedded-1, 0)
	}
}

// metaCharset reads <meta charset="X"> and <meta content="text/html; charset=X">.
func metaCharset(attributes []html.Attribute) string {
	for _, attribute := range attributes {
		value := strings.ToLower(attribute.Val)
		if attribute.Key == "charset" {
			return strings.TrimSpace(value)
		}
		mediaType, charset, hasCharset := strings.Cut(value, "charset=")
		if attribute.Key == "content" && hasCharset && strings.Contains(mediaType, "/") {
			return strings.Trim(charset, `"'; `)
		}
	}
	return ""
}
