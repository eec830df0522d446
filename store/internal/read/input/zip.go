package input

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/tally/tally/store/problem"
)

// archive is a zip file, which may be a workbook.
type archive struct {
	files []*zip.File
	// byName has the files by their partName.
	byName map[string]*zip.File
}

var errTooLarge = &problem.Problem{
	Cause: "the file unpacks past the limit of 2 GiB",
	Hint:  "a CSV file has no limit: save a workbook as one, or take the table out of an archive",
}

// identifyArchive opens the file as a zip archive, and tells a workbook from any other.
func (f *File) identifyArchive() error {
	// Only a workbook is worth unpacking from another archive.
	switch extension := strings.ToLower(path.Ext(f.Member)); {
	case extension == ".zip":
		return &problem.Problem{Cause: "this is a zip within a zip", Hint: "unpack the outer one, and load the files that it holds"}
	case f.Member != "" && extension != ".xlsx" && extension != ".xlsm":
		return foreign("a document or an archive", unpackIt)
	}
	if err := f.unzip(); err != nil {
		return damaged("xlsx or zip", err)
	}
	if err := f.archive.refuseDocument(); err != nil {
		return err
	}
	f.Format = Zip
	if f.archive.has(usualMainPart) || f.archive.has("_rels/.rels") {
		f.Format = XLSX
	}
	return nil
}

func (f *File) unzip() error {
	r, err := f.content()
	if err != nil {
		return err
	}
	source, isInPlace := r.(*io.SectionReader)
	if !isInPlace {
		n, err := io.Copy(&f.inflated, io.LimitReader(r, maxUnpacked+1))
		if err != nil {
			return sourceError{err}
		}
		if n > maxUnpacked {
			return errTooLarge
		}
		source = io.NewSectionReader(checkedSource{io.NewSectionReader(&f.inflated, 0, n)}, 0, n)
	}
	directory, err := zip.NewReader(source, source.Size())
	if err != nil {
		return err
	}
	f.archive = &archive{directory.File, map[string]*zip.File{}}
	// archive/zip refuses a file that turns out longer than it says.
	var total uint64
	for _, file := range directory.File {
		total += min(file.UncompressedSize64, maxUnpacked+1)
		if total > maxUnpacked {
			return errTooLarge
		}
		f.archive.byName[partName(file.Name)] = file
	}
	return nil
}

func partName(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

func (a *archive) has(name string) bool { return a.byName[partName(name)] != nil }

func (a *archive) open(name string) (io.Reader, error) {
	if !a.has(name) {
		return nil, fmt.Errorf("it lacks its part %s", name)
	}
	return a.byName[partName(name)].Open()
}

// isZip knows an archive by its first member or, if it is empty, by the end of its directory.
func isZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
}
