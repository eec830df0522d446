package input

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// identify sets the file's encoding and, unless it is given, its format. It refuses what tally cannot read.
func (f *File) identify() error {
	head, err := f.content.head()
	if err := cmp.Or(err, refuseBySignature(head)); err != nil {
		return err
	}
	if f.Format == XLSX || f.Format == Zip || isZip(head) {
		return f.identifyArchive()
	}
	if f.Format == "" && isFIT(head) {
		f.Format = FIT
		return nil
	}
	f.encoding = encodingOf(head, f.options.Encoding)
	s := f.scan()
	s.skipJSONSpace()
	head = s.peek(4096)
	if f.Format == "" {
		f.Format, err = f.formatOfText(head)
	}
	if err == nil && (f.Format == CSV || f.Format == Counted) && looksBinary(head) {
		return errBinary
	}
	return err
}

var (
	// rootElement finds the name of an XML document's first element, past any declaration and comments.
	rootElement = pattern(`(?s)^(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*<(?:\w+:)?([\w-]+)[\s>/]`)
	markupStart = pattern(`(?i)^<(\?xml|!doctype|html)`)
	jsonStart   = pattern(`^(\{\s*["}]|\[\s*["{]|(\[\s*]|\[|\{)\s*$)`)
	countsLine  = pattern(`^\s*\d+(\s+\d+)?\s*$`)
	// logStart matches a log's line that is cut short: a client's address, or a host and a dash.
	logStart = pattern(`^(\d+(\.\d+){3} |[\da-f:]*::[\da-f:]* |\S* - |[\da-f]*[.:][\da-f.:]*$)`)
	// logEnd matches what is left of a log's line from somewhere in its request on.
	logEnd = pattern(`^[^"]*"?[^"]*" (\d{3}|0|-) (\d+|-)( |$)`)
)

func (f *File) formatOfText(head []byte) (Format, error) {
	var root string
	if found := rootElement().FindSubmatch(head); found != nil {
		root = string(found[1])
	}
	switch {
	case root == "gpx":
		return GPX, nil
	case root == "TrainingCenterDatabase":
		return TCX, nil
	case f.options.LogFormat != nil:
		return Log, nil
	case root == "Workbook":
		return "", foreign("an Excel 2003 XML workbook", saveAgain)
	case markupStart().Match(head):
		return "", foreign("a web page or other markup", giveATable)
	case jsonStart().Match(head):
		return JSON, nil
	}
	return f.formatOfLines(), nil
}

// formatOfLines tells a counted file, a log or JSON Lines that start in mid-line from CSV.
// It stops at an error, which the format's reader then meets.
func (f *File) formatOfLines() Format {
	const mostLines, mostWholeLines = 20, 3
	s, format := f.scan(), CSV
	var r Record
	var entry logEntry
	// A log that was truncated while a line was being written starts with the rest of that line.
	for n, whole := 0, 0; n < mostLines && whole < mostWholeLines && s.nextLine(&r) == nil; n++ {
		fields, isFields := cutW3CFields(r.Raw)
		switch {
		case isFields && slices.ContainsFunc(fields, func(name string) bool { return strings.HasPrefix(name, "cs-") }):
			return W3C
		case n == 0 && countsLine().Match(r.Raw):
			format = Counted
		case entry.parse(r.Raw), n == 0 && (r.Open || r.Fault != "") && logStart().Match(r.Raw):
			return Log
		case n == 0 && logEnd().Match(r.Raw):
			format = Log
		case n > 0 && whole <= 1 && bytes.HasPrefix(r.Raw, []byte(`{"`)) && jsontext.Value(r.Raw).IsValid(lenientJSON...):
			return JSON
		case n > 0 && format == Log && !r.Torn:
			format = CSV
		}
		if !r.Torn && r.Raw[0] != '#' {
			whole++
		}
	}
	return format
}

// looksBinary allows the odd control character, and NULs that pad the end.
func looksBinary(head []byte) bool {
	head = bytes.TrimRight(head, "\x00")
	controls := 0
	for _, c := range head {
		if c < '\t' || c > '\r' && c < 0x1a {
			controls++
		}
	}
	return controls > 4 && controls*20 > len(head)
}

// pattern compiles a regular expression when it is first used, since most commands read no file.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
