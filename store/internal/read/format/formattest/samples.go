package formattest

import (
	"archive/zip"
	"compress/gzip"
	"io"
	"slices"
	"strings"
)

// LogTime is a time as an access log writes it.
const LogTime = "01/Mar/2026:10:00:00 +0000"

// Zipped returns an archive. It takes the name and then the content of each member, and stores them as they are.
func Zipped(namesAndContents ...string) string {
	var saved strings.Builder
	archive := zip.NewWriter(&saved)
	for member := range slices.Chunk(namesAndContents, 2) {
		w, _ := archive.CreateHeader(&zip.FileHeader{Name: member[0]})
		_, _ = io.WriteString(w, member[1])
	}
	_ = archive.Close()
	return saved.String()
}

// Gzipped returns a file packed with gzip.
func Gzipped(file string) string {
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, file)
	_ = w.Close()
	return packed.String()
}

// Workbook returns an xlsx file with one sheet, called S. It takes the XML of three parts.
func Workbook(sheet, sharedStrings, styles string) string {
	const links = `<r>
		<r Type="worksheet" Target="/xl/sheet.xml" Id="1"/>
		<r Type="sharedStrings" Target="strings.xml"/>
		<r Type="styles" Target="styles.xml"/>
	</r>`
	return Zipped(
		"xl/workbook.xml", `<workbook><sheets><sheet name="S" id="1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels", links,
		"xl/sheet.xml", sheet,
		"xl/strings.xml", sharedStrings,
		"xl/styles.xml", styles,
	)
}
