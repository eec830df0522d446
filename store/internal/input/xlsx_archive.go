package input

import (
	"archive/zip"
	"encoding/xml"
	"io"
	"net/url"
	"path"
	"strings"
)

// This file finds the parts of a workbook in its zip archive.

var errTooLarge = &Error{Cause: "the workbook unpacks past the limit of 2 GiB", Hint: "save it as CSV, which has no limit"}

func (w *workbook) unzip(f *File) error {
	source := checkedSource{f.source}
	if f.Gzipped {
		r, err := f.unpacked()
		if err != nil {
			return err
		}
		if n, err := io.Copy(&w.unpacked, io.LimitReader(r, maxUnpacked+1)); err != nil {
			return sourceError{err}
		} else if n > maxUnpacked {
			return errTooLarge
		}
		source = checkedSource{io.NewSectionReader(&w.unpacked, 0, w.unpacked.Size())}
	}
	archive, err := zip.NewReader(source, source.Size())
	if err != nil {
		return err
	}
	// archive/zip refuses a part that turns out longer than it says.
	var total uint64
	for _, part := range archive.File {
		total += min(part.UncompressedSize64, maxUnpacked+1)
		if total > maxUnpacked {
			return errTooLarge
		}
		w.parts[partName(part.Name)] = part
	}
	return nil
}

func partName(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// relationship leads from one part to another. Its kind is the last word of its type, such as worksheet.
type relationship struct{ id, kind, target string }

// relationships calls visit for each relationship of a part or, given "", of the archive.
func (w *workbook) relationships(part string, visit func(relationship) error) error {
	folder, name := path.Split(part)
	return w.walk(folder+"_rels/"+name+".rels", func(_ *xmlPart, e xml.StartElement) error {
		target := strings.ReplaceAll(attribute(e, "Target"), `\`, "/")
		if !strings.HasPrefix(target, "/") {
			target = path.Join("/", folder, target)
		}
		if decoded, err := url.PathUnescape(target); err == nil && !w.has(target) {
			target = decoded
		}
		return visit(relationship{attribute(e, "Id"), path.Base(attribute(e, "Type")), partName(target)})
	})
}

func (w *workbook) has(part string) bool { return w.parts[partName(part)] != nil }

// mainPart returns the part that lists the sheets, or refuses an archive that is no xlsx workbook.
func (w *workbook) mainPart() (string, error) {
	main := "xl/workbook.xml"
	var err error
	if w.has("_rels/.rels") {
		err = w.relationships("", func(r relationship) error {
			if r.kind == "officeDocument" && w.has(r.target) {
				main = r.target
			}
			return nil
		})
	}
	if refusal := w.refuseOtherArchive(main); refusal != nil {
		if err != nil {
			return "", err
		}
		return "", refusal
	}
	return main, nil
}
