package input

import (
	"archive/zip"
	"encoding/xml"

	"github.com/tally/tally/store/internal/spool"
)

// workbook is an xlsx file. It is read here, not by a library, because a
// streamed cell must come with its style to be known for a date, and damaged
// XML must not pass for the end of the rows.
type workbook struct {
	unpacked spool.Buffer // the zip archive, if it came gzipped
	parts    map[string]*zip.File
	sheets   []*sheet
	styles   []*style
	from1904 bool
	// computeOnLoad is set if the writer asks to have every formula computed when the workbook is opened.
	computeOnLoad bool

	// merges are the merged ranges of lastOpened, kept since a sheet is read several times.
	merges     []merge
	lastOpened *sheet

	shared sharedStrings
}

type sheet struct {
	name, part string
	hidden     bool
	// computed holds the columns whose formulas have real results. It is nil until that is in doubt.
	computed map[int]bool
}

func openWorkbook(f *File) (*workbook, error) {
	w := &workbook{parts: map[string]*zip.File{}}
	err := w.unzip(f)
	if err == nil {
		err = w.readParts()
	}
	if err != nil {
		w.close()
		return nil, damaged("xlsx", err)
	}
	return w, nil
}

func (w *workbook) close() {
	w.unpacked.Close()
	w.shared.close()
}

func (w *workbook) readParts() error {
	main, err := w.mainPart()
	if err != nil {
		return err
	}
	worksheets := map[string]string{}
	err = w.relationships(main, func(r relationship) error {
		switch {
		case r.kind == "worksheet":
			worksheets[r.id] = r.target
		// Some writers list shared strings although every text stands in its cell.
		case r.kind == "sharedStrings" && w.has(r.target):
			return w.walk(r.target, w.shared.add)
		case r.kind == "styles":
			return w.readStyles(r.target)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return w.readMainPart(main, worksheets)
}

// readMainPart reads the workbook's settings and lists its sheets. worksheets has their parts by id.
func (w *workbook) readMainPart(main string, worksheets map[string]string) error {
	return w.walk(main, func(_ *xmlPart, e xml.StartElement) error {
		switch e.Name.Local {
		case "workbookPr":
			w.from1904 = w.from1904 || isTrue(attribute(e, "date1904"))
		case "calcPr":
			w.computeOnLoad = isTrue(attribute(e, "fullCalcOnLoad"))
		case "sheet":
			id, state := attribute(e, "id"), attribute(e, "state")
			if part, ok := worksheets[id]; ok {
				w.sheets = append(w.sheets, &sheet{name: attribute(e, "name"), part: part, hidden: state == "hidden" || state == "veryHidden"})
				delete(worksheets, id)
			}
		}
		return nil
	})
}

func isTrue(value string) bool { return value == "1" || value == "true" }

// views returns the sheets, the hidden ones last.
func (w *workbook) views() []View {
	var visible, hidden []View
	for _, s := range w.sheets {
		view := View{Sheet: s.name, Hidden: s.hidden, From1904: w.from1904, Open: func() (Reader, error) { return w.openSheet(s) }}
		if s.hidden {
			hidden = append(hidden, view)
		} else {
			visible = append(visible, view)
		}
	}
	return append(visible, hidden...)
}

func (w *workbook) openSheet(s *sheet) (*sheetReader, error) {
	p, err := w.open(s.part)
	if err == nil && w.lastOpened != s {
		w.merges, err = w.readMerges(s.part)
		w.lastOpened = s
	}
	if err != nil {
		w.lastOpened = nil
		return nil, damaged("xlsx", err)
	}
	return &sheetReader{book: w, sheet: s, part: p, covers: covers{ahead: w.merges}}, nil
}
