package input

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding"
)

// maxTag bounds a tag, script or style, which may hold a whole image.
const maxTag = 32 << 20

// Page is what an HTML file says about itself.
type Page struct {
	Title string
	// Guessed names the encoding, if the title is not ASCII and only its bytes suggest one.
	Guessed string
}

// ReadPage finds the title of an HTML file, which is blank if it has none. The encoding
// is that of a byte order mark, the given one, that of a <meta> or a guess, in that order.
func ReadPage(source *io.SectionReader, given encoding.Encoding) (Page, error) {
	f := &File{source: source}
	start, err := f.head(f.unpacked)
	if err != nil {
		return Page{}, err
	}
	f.charset = charsetOfHead(start, given)
	isSettled := f.charset.encoding != nil
	head, err := f.pageHead()
	// A page whose <meta> could be read as ASCII is not UTF-16, whatever it says.
	declared, ok := ParseEncoding(head.charset)
	if err == nil && ok && !isSettled && !strings.HasPrefix(head.charset, "utf") {
		f.charset = charset{encoding: declared}
		head, err = f.pageHead()
	}
	page := Page{Title: strings.Join(strings.Fields(strings.ToValidUTF8(head.title, "\ufffd")), " ")}
	if name, guessed := f.Encoding(); guessed && !isASCII([]byte(page.Title)) {
		page.Guessed = name
	}
	return page, err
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
	switch err := tokens.Err(); {
	case errors.Is(err, html.ErrBufferExceeded):
		return head, &Error{Cause: "a tag or text is over the limit of 32 MiB"}
	case err != nil && !errors.Is(err, io.EOF):
		return head, err
	}
	return head, nil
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
