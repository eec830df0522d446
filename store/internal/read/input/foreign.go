package input

import (
	"bytes"

	"github.com/tally/tally/store/problem"
)

// foreignError refuses a file of a kind that tally does not read.
type foreignError struct{ *problem.Problem }

func (e foreignError) Unwrap() error { return e.Problem }

func foreign(what, hint string, ways ...problem.Remedy) error {
	return foreignError{&problem.Problem{Cause: "this is " + what + ", which tally cannot read", Hint: hint, Remedies: ways}}
}

const (
	saveAgain   = "open it in a spreadsheet program and save it as .xlsx or CSV"
	copyTable   = "copy its table into a spreadsheet, and save that as .xlsx or CSV"
	exportTable = "export its table as CSV"
	unpackIt    = "unpack it, and load the files that it holds"
	giveATable  = "give it CSV, xlsx, JSON, an access log, a watch's track or a counted file"
)

var errBinary = foreign("binary data", giveATable, problem.WithFlag("if it is UTF-16 with no byte order mark, add", "encoding", "utf-16le"))

var signatures = []struct {
	offset           int
	mark, what, hint string
}{
	{0, "\xd0\xcf\x11\xe0", "an old .xls workbook, or one with a password", saveAgain + ", without a password"},
	{0, "%PDF-", "a PDF", copyTable},
	{0, "SQLite format 3", "an SQLite database", exportTable},
	{0, "PAR1\x15", "a Parquet file", exportTable},
	{0, "\x1f\x8b", "gzipped twice", unpackIt},
	{0, "BZh91AY", "packed with bzip2", unpackIt},
	{0, "\xfd7zXZ", "packed with xz", unpackIt},
	{0, "\x28\xb5\x2f\xfd", "packed with zstd", unpackIt},
	{0, "7z\xbc\xaf", "a 7-Zip archive", unpackIt},
	{0, "Rar!\x1a", "a RAR archive", unpackIt},
	{257, "ustar\x00", "a tar archive", unpackIt},
	{257, "ustar  \x00", "a tar archive", unpackIt},
}

func refuseBySignature(head []byte) error {
	for _, s := range signatures {
		if len(head) > s.offset && bytes.HasPrefix(head[s.offset:], []byte(s.mark)) {
			return foreign(s.what, s.hint)
		}
	}
	return nil
}

// refuseDocument refuses the archives that programs other than Excel save their documents as.
func (a *archive) refuseDocument() error {
	switch {
	case a.has("xl/workbook.bin"):
		return foreign("a binary .xlsb workbook", saveAgain)
	case a.has("word/document.xml"), a.has("ppt/presentation.xml"):
		return foreign("a Word or PowerPoint document", copyTable)
	case a.has("Index/Document.iwa"):
		return foreign("an Apple Numbers or other iWork document", "export it from there as Excel or CSV")
	case a.has("mimetype"):
		return foreign("an .ods spreadsheet or other OpenDocument file", saveAgain)
	}
	return nil
}
