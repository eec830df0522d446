package input

import (
	"bytes"
	"io"
	"regexp"
	"strings"
)

// This file refuses, by their own names, the files that people take for tables.

const (
	saveAgain        = "open it in a spreadsheet program and save it as .xlsx or CSV"
	exportActivities = "export the list of activities as CSV from the watch's site or app, and load that"
)

func otherFile(what, wayOut string) error {
	return &Error{Cause: "this is " + what + ", which tally cannot read", Hint: wayOut}
}

// refuseOtherBinary judges a file by its first bytes.
func refuseOtherBinary(head []byte) error {
	switch {
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return otherFile("an old .xls workbook, or one with a password", saveAgain+", without a password")
	case len(head) >= 12 && (head[0] == 12 || head[0] == 14) && string(head[8:12]) == ".FIT":
		return otherFile("a FIT file from a watch", exportActivities)
	}
	return nil
}

// rootElement finds the name of an XML document's first element, past any declaration and comments.
var rootElement = regexp.MustCompile(`(?s)^\x{feff}?\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*)*<(?:\w+:)?([\w-]+)[\s>]`)

// refuseOtherXML judges a file by the start of its text.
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
