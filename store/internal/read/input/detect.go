package input

import (
	"bytes"

	"golang.org/x/text/encoding"

	"github.com/tally/tally/store/internal/read/format/accesslog"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/counted"
	"github.com/tally/tally/store/internal/read/format/json"
	"github.com/tally/tally/store/internal/read/format/lazyregexp"
	"github.com/tally/tally/store/internal/read/format/lines"
	"github.com/tally/tally/store/internal/read/format/track"
	"github.com/tally/tally/store/internal/read/format/wordpress"
	"github.com/tally/tally/store/internal/read/format/xmlscan"
	"github.com/tally/tally/store/internal/read/record"
)

// detect returns the format and the encoding of a file that is no archive. The head is the file's first bytes.
func detect(open content.Opener, head []byte, options Options) (Format, encoding.Encoding, error) {
	if options.Format == "" && track.IsFIT(head) {
		return FIT, nil, nil
	}
	text := content.Text{Bytes: open, Encoding: content.EncodingOf(head, options.Encoding)}
	format, err := formatOfText(text, options)
	if err != nil {
		return "", nil, err
	}
	isXML := format == GPX || format == TCX || format == WordPress
	if isXML && text.Encoding == nil {
		return format, xmlscan.Encoding(head), nil
	}
	return format, text.Encoding, nil
}

// formatOfText returns the given format, or else the one that the text's start or its first lines show.
func formatOfText(text content.Text, options Options) (Format, error) {
	scanner := lines.NewScanner(text)
	scanner.SkipSpaceAndComments()
	start := scanner.Peek(content.HeadSize)

	format := options.Format
	if format == "" {
		var err error
		format, err = formatOfStart(start, options.LogFormat != nil)
		if err != nil {
			return "", err
		}
	}
	if format == "" {
		format = formatOfLines(text)
	}
	// These two would make records of any bytes at all.
	takesAnyText := format == CSV || format == Counted
	if takesAnyText && looksBinary(start) {
		return "", errBinary
	}
	return format, nil
}

var (
	// rootElement finds the name of an XML document's first element, past any declaration and comments.
	rootElement = lazyregexp.New(`(?s)^(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*<(?:\w+:)?([\w-]+)[\s>/]`)
	markupStart = lazyregexp.New(`(?i)^<(\?xml|!doctype|html)`)
)

// formatOfStart tells the formats that their first characters give away. It returns "" for any other.
func formatOfStart(start []byte, hasLogFormat bool) (Format, error) {
	var root string
	if groups := rootElement().FindSubmatch(start); groups != nil {
		root = string(groups[1])
	}
	switch {
	case root == "gpx":
		return GPX, nil
	case root == "TrainingCenterDatabase":
		return TCX, nil
	case root == "rss" && wordpress.IsExport(start):
		return WordPress, nil
	case hasLogFormat:
		return Log, nil
	case root == "Workbook":
		return "", content.Unsupported("an Excel 2003 XML workbook", saveAgainHint)
	case markupStart().Match(start):
		return "", content.Unsupported("a web page or other markup", knownFormatsHint)
	case json.IsStart(start):
		return JSON, nil
	}
	return "", nil
}

const (
	// linesToDetect is the most lines that are looked at. It leaves room for the directives above a W3C log.
	linesToDetect = 20
	// wholeLinesToDetect is how many of those are enough, not counting comments and torn lines.
	// It lets an access log start with the rest of a line, and then one bad line.
	wholeLinesToDetect = 3
	// wholeLinesAboveJSON is how many lines may stand above the first object of JSON Lines: the rest of one line.
	wholeLinesAboveJSON = 1
)

// formatOfLines tells a counted file, an access log and JSON Lines from CSV. An access log that was truncated while a
// line was being written starts with the rest of that line, so the first line alone does not decide.
// It stops at an error, which reading the file meets again.
func formatOfLines(text content.Text) Format {
	scanner := lines.NewScanner(text)
	likeliest := CSV
	wholeLines := 0
	var r record.Record
	for n := range linesToDetect {
		if wholeLines == wholeLinesToDetect || scanner.NextLine(&r) != nil {
			break
		}
		isFirst := n == 0
		isCutShort := r.Unended || r.Fault != ""
		switch {
		case accesslog.IsW3CFieldsLine(r.Raw):
			return W3C
		case accesslog.IsLine(r.Raw):
			return Log
		case isFirst && counted.IsFirstLine(r.Raw):
			likeliest = Counted
		case isFirst && isCutShort && accesslog.IsStartOfLine(r.Raw):
			return Log
		case isFirst && accesslog.IsEndOfLine(r.Raw):
			likeliest = Log
		case !isFirst && wholeLines <= wholeLinesAboveJSON && json.IsObjectLine(r.Raw):
			return JSON
		case likeliest == Log && !r.Torn:
			// The first line only looked like the rest of a request, since this one is none.
			likeliest = CSV
		}
		if !r.Torn && r.Raw[0] != '#' {
			wholeLines++
		}
	}
	return likeliest
}

// Text may hold the odd control character. It is taken for binary data only if it has more than both limits allow.
const (
	// maxControls is how many are allowed however short the text is.
	maxControls = 4
	// bytesPerControl allows one in so many bytes. Random bytes have about one in twelve.
	bytesPerControl = 20
)

// looksBinary does not count the NULs that may pad the end of a file.
func looksBinary(start []byte) bool {
	start = bytes.TrimRight(start, "\x00")
	controls := 0
	for _, c := range start {
		if isControl(c) {
			controls++
		}
	}
	return controls > maxControls && controls*bytesPerControl > len(start)
}

// isControl reports whether a byte is a control character that text seldom has. White space does not count. Nor do
// DOS's end of file and the characters after it, which some exports use.
func isControl(c byte) bool {
	isSpace := '\t' <= c && c <= '\r'
	return c < lines.DOSEndOfFile[0] && !isSpace
}
