package xlsx

import (
	"bufio"
	"io"
	"net/url"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/tally/tally/store/internal/read/format/xmlscan"
	"github.com/tally/tally/store/internal/read/format/zip"
	"github.com/tally/tally/store/internal/read/record"
)

// The files in a workbook's archive are called parts. They find each other through links, which the format calls
// relationships.

const usualMainPart = "xl/workbook.xml"

// links names the parts that a part links to. A name is empty if there is no such link.
type links struct {
	main, sharedStrings, styles string
	// sheets has the part of each sheet, by the id of its link.
	sheets map[string]string
}

// findMainPart names the part that lists the sheets. Where the archive does not say, or cannot, the usual one will do.
func findMainPart(archive *zip.Archive) string {
	if found, _ := readLinks(archive, ""); archive.Has(found.main) {
		return found.main
	}
	return usualMainPart
}

// readLinks returns the links of a part or, given "", of the archive. With an error it returns those read so far.
func readLinks(archive *zip.Archive, part string) (links, error) {
	folder, name := path.Split(part)
	scanner, err := openXML(archive, folder+"_rels/"+name+".rels")
	if err != nil {
		return links{}, err
	}
	found := links{sheets: map[string]string{}}
	var kept record.KeptText
	for range scanner.Elements() {
		id, written := scanner.Attribute("Id"), scanner.Attribute("Target")
		if err := kept.Add(len(id) + len(folder) + len(written)); err != nil {
			return found, err
		}
		target := resolveTarget(archive, folder, written)
		switch path.Base(scanner.Attribute("Type")) {
		case "officeDocument":
			found.main = target
		case "sharedStrings":
			found.sharedStrings = target
		case "styles":
			found.styles = target
		case "worksheet":
			found.sheets[id] = target
		}
	}
	return found, scanner.Err()
}

// resolveTarget names the part that a link from a folder points to. The target may be relative, and escaped as a URL.
func resolveTarget(archive *zip.Archive, folder, target string) string {
	target = strings.ReplaceAll(target, `\`, "/")
	if !strings.HasPrefix(target, "/") {
		target = path.Join("/", folder, target)
	}
	decoded, err := url.PathUnescape(target)
	if err != nil || archive.Has(target) {
		return zip.CleanName(target)
	}
	return zip.CleanName(decoded)
}

func openXML(archive *zip.Archive, part string) (*xmlscan.Scanner, error) {
	text, err := openText(archive, part)
	if err != nil {
		return nil, err
	}
	return xmlscan.New(text), nil
}

// openText returns a part as UTF-8. The format also allows UTF-16, with or without a byte order mark.
func openText(archive *zip.Archive, part string) (io.Reader, error) {
	unpacked, err := archive.OpenPart(part)
	if err != nil {
		return nil, err
	}
	r := bufio.NewReader(unpacked)
	start, err := r.Peek(2)
	switch string(start) {
	case "\xff\xfe", "<\x00":
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(r), nil
	case "\xfe\xff", "\x00<":
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Reader(r), nil
	}
	return r, record.UnlessEOF(err)
}
