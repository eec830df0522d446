package input

import (
	"bytes"
	"io"
	"regexp"
	"strings"
)

// This file refuses, by their own names, the files that tally cannot read.

const (
	saveAgain        = "open it in a spreadsheet program and save it as .xlsx or CSV"
	exportActivities = "export the list of activities as CSV from the watch's site or app, and load that"
)

func otherFile(what, wayOut string) error {
	return &Error{Cause: "this is " + what + ", which tally cannot read", Hint: wayOut}
}

// notATable is otherFile where there is no particular way out.
func notATable(what string) error {
	return &Error{
		Cause: "this is " + what + ", which tally cannot read as a table",
		Hint:  "give it CSV, xlsx, JSON, an access log or a counted file, plain or gzipped",
	}
}

// refuseOtherBinary judges a file by its first bytes, even if --input says that it is a workbook.
func refuseOtherBinary(head []byte) error {
	switch {
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return otherFile("an old .xls workbook, or one with a password", saveAgain+", without a password")
	case len(head) >= 12 && (head[0] == 12 || head[0] == 14) && string(head[8:12]) == ".FIT":
		return otherFile("a FIT file from a watch", exportActivities)
	}
	return nil
}

var signatures = []struct{ start, what string }{
	{"%PDF-", "a PDF"},
	{"SQLite format 3", "an SQLite database"},
	{"PAR1\x15", "a Parquet file"},
	{"PK\x03\x04", "a workbook or zip archive"},
	{"\x1f\x8b", "gzipped twice"},
	{"BZh91AY", "packed with bzip2"},
	{"\xfd7zXZ", "packed with xz"},
	{"\x28\xb5\x2f\xfd", "packed with zstd"},
	{"7z\xbc\xaf", "a 7-Zip archive"},
	{"Rar!\x1a", "a RAR archive"},
}

// refuseForeign judges a file that is no workbook by its first bytes.
func refuseForeign(head []byte) error {
	for _, s := range signatures {
		if bytes.HasPrefix(head, []byte(s.start)) {
			return notATable(s.what)
		}
	}
	if len(head) > 262 && string(head[257:262]) == "ustar" {
		return notATable("a tar archive")
	}
	return nil
}

// refuseOtherText judges a file by the start of its text.
func refuseOtherText(head []byte) error {
	if err := refuseOtherXML(head); err != nil {
		return err
	}
	if looksBinary(head) {
		return notATable("binary data")
	}
	return nil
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

// rootElement finds the name of an XML document's first element, past any declaration and comments.
var rootElement = regexp.MustCompile(`(?s)^\x{feff}?\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*)*<(?:\w+:)?([\w-]+)[\s>]`)

func refuseOtherXML(head []byte) error {
	root := rootElement.FindSubmatch(head)
	if root == nil {
		return nil
	}
	switch string(root[1]) {
	case "gpx":
		return otherFile("a GPX track", exportActivities)
	case "TrainingCenterDatabase":
		return otherFile("a TCX file from a watch", exportActivities)
	case "Workbook":
		return otherFile("an Excel 2003 XML workbook", saveAgain)
	}
	return nil
}

// refuseOtherArchive judges a zip archive by its parts. main is the one that would list its sheets.
func (w *workbook) refuseOtherArchive(main string) error {
	switch {
	case strings.HasSuffix(main, ".bin"):
		return otherFile("a binary .xlsb workbook", saveAgain)
	case strings.HasPrefix(main, "word/"), strings.HasPrefix(main, "ppt/"):
		return otherFile("a Word or PowerPoint document", "copy its table into a spreadsheet, and save that as .xlsx or CSV")
	case w.has(main):
		return nil
	case w.isODS():
		return otherFile("an OpenDocument .ods spreadsheet", saveAgain)
	case w.has("Index/Document.iwa"):
		return otherFile("an Apple Numbers or other iWork document", "export it from there as Excel or CSV")
	}
	return otherFile("a zip archive", "unpack it, and load the files that it holds")
}

func (w *workbook) isODS() bool {
	const spreadsheet = "application/vnd.oasis.opendocument.spreadsheet"
	r, err := w.openText("mimetype")
	if err != nil {
		return false
	}
	start, _ := io.ReadAll(io.LimitReader(r, int64(len(spreadsheet))))
	return string(start) == spreadsheet
}
