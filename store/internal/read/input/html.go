package input

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding"

	"github.com/tally/tally/store/problem"
)

// maxTag bounds a tag, script or style, which may hold a whole image.
const maxTag = 32 << 20

// ReadTitle finds the title of an HTML file, which is blank if it has none. The encoding
// is that of a byte order mark, the given one, that of a <meta> or UTF-8, in that order.
func ReadTitle(source *io.SectionReader, given encoding.Encoding) (string, error) {
	f := &File{content: fromStart(source)}
	start, err := f.content.head()
	if err != nil {
		return "", err
	}
	f.encoding = encodingOf(start, given)
	head, err := f.pageHead()
	// A page whose <meta> could be read as ASCII is not UTF-16, whatever it says.
	declared, ok := ParseEncoding(head.charset)
	if err == nil && ok && f.encoding == nil && !strings.HasPrefix(head.charset, "utf") {
		f.encoding = declared
		head, err = f.pageHead()
	}
	if err == nil && !utf8.ValidString(head.title) {
		return "", &problem.Problem{Cause: "the title is not UTF-8", Hint: "name the page's encoding in a <meta charset>", Remedies: EncodingRemedies()}
	}
	return strings.Join(strings.Fields(head.title), " "), err
}

type pageHead struct {
	title, charset string
}

// pageHead reads until it has the title, and no <meta> can name the encoding any more.
func (f *File) pageHead() (head pageHead, err error) {
	text, err := f.text()
	if err != nil {
		return head, err
	}
	tokens := html.NewTokenizer(text)
	tokens.SetMaxBuf(maxTag)
	// foreign counts the open elements inside which a <title> is not the page's.
	foreign, hasTitle, inBody := 0, false, false
	for !hasTitle || head.charset == "" && !inBody {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			break
		}
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken && kind != html.EndTagToken {
			continue
		}
		switch tag := tokens.Token(); {
		case tag.Data == "svg" || tag.Data == "math" || tag.Data == "template":
			switch kind {
			case html.StartTagToken:
				foreign++
			case html.EndTagToken:
				foreign = max(foreign-1, 0)
			}
		case foreign > 0 && kind == html.SelfClosingTagToken:
			tokens.NextIsNotRawText()
		case tag.Data == "body":
			inBody = true
		case tag.Data == "meta":
			head.charset = cmp.Or(head.charset, metaCharset(tag.Attr))
		case tag.Data == "title" && kind == html.StartTagToken && foreign == 0 && !hasTitle:
			hasTitle = true
			if tokens.Next() == html.TextToken {
				head.title = string(tokens.Text())
			}
		}
	}
	if errors.Is(tokens.Err(), html.ErrBufferExceeded) {
		return head, &problem.Problem{Cause: "a tag or text is over the limit of 32 MiB"}
	}
	return head, unlessEOF(tokens.Err())
}

// metaCharset reads <meta charset="X"> and <meta content="text/html; charset=X">.
func metaCharset(attributes []html.Attribute) string {
	for _, a := range attributes {
		value := strings.ToLower(a.Val)
		if a.Key == "charset" {
			return strings.TrimSpace(value)
		}
		if kind, name, ok := strings.Cut(value, "charset="); ok && a.Key == "content" && strings.Contains(kind, "/") {
			return strings.Trim(name, `"'; `)
		}
	}
	return ""
}
