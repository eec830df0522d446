package input

import (
	"bytes"
	"path"
	"strings"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/zip"
	"github.com/tally/tally/store/problem"
)

// The hints for files that tally does not read.
const (
	saveAgainHint    = "open it in a spreadsheet program and save it as .xlsx or CSV"
	copyTableHint    = "copy its table into a spreadsheet, and save that as .xlsx or CSV"
	exportTableHint  = "export its table as CSV"
	unrelatedHint    = "move it away, or narrow the pattern that finds it"
	knownFormatsHint = "give it CSV, xlsx, JSON, an access log, a watch's track or a counted file"
)

var errBinary = content.Unsupported("binary data", knownFormatsHint+"\nif it is no export, "+unrelatedHint,
	problem.Choice("if it is UTF-16 with no byte order mark", "encoding", "utf-16le"))

// These are where some kinds of file have their signatures. The others start with theirs.
const (
	mp4SignatureOffset  = 4
	riffSignatureOffset = 8
	tarSignatureOffset  = 257
)

// signatures lists the kinds of file that are refused by name.
var signatures = []struct {
	offset            int
	bytes, what, hint string
}{
	{
		bytes: "\xd0\xcf\x11\xe0",
		what:  "an old .xls workbook, or one with a password",
		hint:  saveAgainHint + ", without a password",
	},
	{bytes: "%PDF-", what: "a PDF", hint: copyTableHint},
	{bytes: "SQLite format 3", what: "an SQLite database", hint: exportTableHint},
	{bytes: "PAR1\x15", what: "a Parquet file", hint: exportTableHint},
	{bytes: gzipSignature, what: "gzipped twice", hint: zip.UnpackHint},
	{bytes: "BZh91AY", what: "packed with bzip2", hint: zip.UnpackHint},
	{bytes: "\xfd7zXZ", what: "packed with xz", hint: zip.UnpackHint},
	{bytes: "\x28\xb5\x2f\xfd", what: "packed with zstd", hint: zip.UnpackHint},
	{bytes: "7z\xbc\xaf", what: "a 7-Zip archive", hint: zip.UnpackHint},
	{bytes: "Rar!\x1a", what: "a RAR archive", hint: zip.UnpackHint},
	{offset: tarSignatureOffset, bytes: "ustar\x00", what: "a tar archive", hint: zip.UnpackHint},
	{offset: tarSignatureOffset, bytes: "ustar  \x00", what: "a tar archive", hint: zip.UnpackHint},
	{bytes: "\x89PNG\r\n", what: "a PNG image", hint: unrelatedHint},
	{bytes: "\xff\xd8\xff", what: "a JPEG image", hint: unrelatedHint},
	{bytes: "GIF87a", what: "a GIF image", hint: unrelatedHint},
	{bytes: "GIF89a", what: "a GIF image", hint: unrelatedHint},
	{bytes: "II*\x00", what: "a TIFF image", hint: unrelatedHint},
	{bytes: "MM\x00*", what: "a TIFF image", hint: unrelatedHint},
	{offset: riffSignatureOffset, bytes: "WEBPVP8", what: "a WebP image", hint: unrelatedHint},
	{offset: mp4SignatureOffset, bytes: "ftypheic", what: "a HEIC image", hint: unrelatedHint},
	{offset: mp4SignatureOffset, bytes: "ftypavif", what: "an AVIF image", hint: unrelatedHint},
	{offset: mp4SignatureOffset, bytes: "ftypisom", what: "an MP4 video", hint: unrelatedHint},
	{offset: mp4SignatureOffset, bytes: "ftypmp4", what: "an MP4 video", hint: unrelatedHint},
	{offset: mp4SignatureOffset, bytes: "ftypqt  ", what: "a QuickTime video", hint: unrelatedHint},
	{offset: mp4SignatureOffset, bytes: "ftypM4A ", what: "a sound recording", hint: unrelatedHint},
	{bytes: "ID3\x03", what: "a sound recording", hint: unrelatedHint},
	{bytes: "ID3\x04", what: "a sound recording", hint: unrelatedHint},
}

// refuseBySignature takes the first bytes of a file, after any gzip has been unpacked.
func refuseBySignature(head []byte) error {
	for _, signature := range signatures {
		if len(head) > signature.offset && bytes.HasPrefix(head[signature.offset:], []byte(signature.bytes)) {
			return content.Unsupported(signature.what, signature.hint)
		}
	}
	return nil
}

// refuseDocument refuses the documents, other than xlsx workbooks, that programs save as zip archives.
func refuseDocument(archive *zip.Archive) error {
	switch {
	case archive.Has("xl/workbook.bin"):
		return content.Unsupported("a binary .xlsb workbook", saveAgainHint)
	case archive.Has("word/document.xml"), archive.Has("ppt/presentation.xml"):
		return content.Unsupported("a Word or PowerPoint document", copyTableHint)
	case archive.Has("Index/Document.iwa"):
		return content.Unsupported("an Apple Numbers or other iWork document", "export it from there as Excel or CSV")
	case archive.Has("mimetype"):
		return content.Unsupported("an .ods spreadsheet or other OpenDocument file", saveAgainHint)
	}
	return nil
}

// refuseInnerArchive takes the name that an archive has in another, or "" if it is in none.
// Only a workbook is worth unpacking from there.
func refuseInnerArchive(member string) error {
	if member == "" {
		return nil
	}
	switch strings.ToLower(path.Ext(member)) {
	case ".xlsx", ".xlsm":
		return nil
	case ".zip":
		return &problem.Problem{
			Cause: "this is a zip within a zip",
			Hint:  "unpack the outer one, and load the files that it holds",
		}
	}
	return content.Unsupported("a document or an archive", zip.UnpackHint)
}
