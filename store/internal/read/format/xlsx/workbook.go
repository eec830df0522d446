// Package xlsx reads Excel workbooks. It takes a zip archive, and gives a view for each sheet, with a record for each
// row.
//
// Start with Workbook.Views. rows.go and cells.go read a sheet as it is stored. shown.go makes a row as the sheet shows
// it, with the help of merges.go, formulas.go and the files on number formats.
//
// No library is used, because a streamed cell must come with its style to be known for a date, and damaged XML must not
// pass for the end of the rows.
package xlsx

import (
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/zip"
	"github.com/tally/tally/store/internal/read/record"
)

// IsWorkbook reports whether an archive is laid out as a workbook is.
func IsWorkbook(archive *zip.Archive) bool {
	return archive.Has(usualMainPart) || archive.Has("_rels/.rels")
}

// Workbook is an xlsx file, with what its sheets share.
type Workbook struct {
	archive  *zip.Archive
	strings  sharedStrings
	styles   styles
	sheets   []*sheet
	from1904 bool
	// computeOnLoad is set if the writer asks to have every formula computed when the workbook is opened.
	computeOnLoad bool
	// merges are the merged ranges of lastOpened. They are kept because a sheet is read several times.
	merges     []mergedRange
	lastOpened *sheet
}

// sheet is an entry in a workbook's list of sheets.
type sheet struct {
	name string
	// part names the file in the archive that holds the sheet's rows.
	part     string
	isHidden bool
	formulas formulaChecker
}

// New returns the workbook in an archive, without reading any of it. The Workbook must be closed.
func New(archive *zip.Archive) *Workbook { return &Workbook{archive: archive} }

// Close frees what the workbook holds. It does not close the archive.
func (w *Workbook) Close() { w.strings.close() }

// Views reads what the sheets share, and returns a view of each sheet, the hidden ones last. Call it only once.
func (w *Workbook) Views() ([]record.View, error) {
	if err := w.readSharedParts(); err != nil {
		return nil, damaged(err)
	}
	var visible, hidden []record.View
	for _, s := range w.sheets {
		s.formulas = formulaChecker{
			doubtsZeros: w.computeOnLoad,
			openSheet:   func() (*rowReader, error) { return w.openSheet(s) },
		}
		view := record.View{
			Sheet:    s.name,
			Hidden:   s.isHidden,
			From1904: w.from1904,
			Open:     func() (record.Reader, error) { return w.openSheet(s) },
		}
		if s.isHidden {
			hidden = append(hidden, view)
		} else {
			visible = append(visible, view)
		}
	}
	return append(visible, hidden...), nil
}

func (w *Workbook) readSharedParts() error {
	main := findMainPart(w.archive)
	links, err := readLinks(w.archive, main)
	if err != nil {
		return err
	}
	// Some writers link to shared strings that they leave out, since every text stands in its cell.
	if w.archive.Has(links.sharedStrings) {
		if err := w.strings.read(w.archive, links.sharedStrings); err != nil {
			return err
		}
	}
	if links.styles != "" {
		w.styles, err = readStyles(w.archive, links.styles)
		if err != nil {
			return err
		}
	}
	return w.readMainPart(main, links.sheets)
}

// readMainPart reads the workbook's settings and its list of sheets. sheetParts has the part of each sheet's id.
func (w *Workbook) readMainPart(main string, sheetParts map[string]string) error {
	scanner, err := openXML(w.archive, main)
	if err != nil {
		return err
	}
	var kept record.KeptText
	for name := range scanner.Elements() {
		switch name {
		case "workbookPr":
			w.from1904 = w.from1904 || isTrue(scanner.Attribute("date1904"))
		case "calcPr":
			w.computeOnLoad = isTrue(scanner.Attribute("fullCalcOnLoad"))
		case "sheet":
			id := scanner.Attribute("id")
			// A sheet that holds only a chart has no such part.
			if sheetParts[id] == "" {
				continue
			}
			sheetName := scanner.Attribute("name")
			if err := kept.Add(len(sheetName)); err != nil {
				return err
			}
			state := scanner.Attribute("state")
			w.sheets = append(w.sheets, &sheet{
				name:     sheetName,
				part:     sheetParts[id],
				isHidden: state == "hidden" || state == "veryHidden",
			})
			// An id that is listed again makes no second sheet.
			delete(sheetParts, id)
		}
	}
	return scanner.Err()
}

// openSheet starts at the first row of a sheet.
func (w *Workbook) openSheet(s *sheet) (*rowReader, error) {
	if w.lastOpened != s {
		merges, err := readMerges(w.archive, s.part)
		if err != nil {
			return nil, damaged(err)
		}
		w.merges = merges
		w.lastOpened = s
	}
	scanner, err := openXML(w.archive, s.part)
	if err != nil {
		return nil, damaged(err)
	}
	cells := cellParser{strings: &w.strings, styles: w.styles, from1904: w.from1904}
	return newRowReader(scanner, cells, w.merges, &s.formulas), nil
}

func isTrue(value string) bool { return value == "1" || value == "true" }

func damaged(err error) error { return content.Damaged("xlsx", err) }
