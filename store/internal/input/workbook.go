package input

import (
	"archive/zip"
	"encoding/binary"
	"encoding/xml"
	"errors"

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

	// merges are the ranges of merged, the sheet that was opened last.
	merges []merge
	merged *sheet

	// The shared strings, end to end, and the offset at which each ends.
	texts, textEnds spool.Buffer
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
	w.texts.Close()
	w.textEnds.Close()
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
			return w.walk(r.target, w.addText)
		case r.kind == "styles":
			return w.readStyles(r.target)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return w.walk(main, func(_ *xmlPart, e xml.StartElement) error {
		switch e.Name.Local {
		case "workbookPr":
			w.from1904 = w.from1904 || isTrue(attribute(e, "date1904"))
		case "calcPr":
			w.computeOnLoad = isTrue(attribute(e, "fullCalcOnLoad"))
		case "sheet":
			if part, ok := worksheets[attribute(e, "id")]; ok {
				state := attribute(e, "state")
				w.sheets = append(w.sheets, &sheet{name: attribute(e, "name"), part: part, hidden: state == "hidden" || state == "veryHidden"})
				delete(worksheets, attribute(e, "id"))
			}
		}
		return nil
	})
}

func isTrue(value string) bool { return value == "1" || value == "true" }

func (w *workbook) addText(p *xmlPart, e xml.StartElement) error {
	if e.Name.Local != "si" {
		return nil
	}
	text, err := p.richText(nil)
	if err != nil {
		return err
	}
	_, err = w.texts.Write(text)
	if err == nil {
		_, err = w.textEnds.Write(binary.LittleEndian.AppendUint64(nil, uint64(w.texts.Size())))
	}
	if err != nil {
		return sourceError{err}
	}
	return nil
}

// appendText appends the shared string with an index.
func (w *workbook) appendText(out []byte, index int64) ([]byte, error) {
	if index >= w.textEnds.Size()/8 {
		return nil, errors.New("a cell refers to text that the workbook lacks")
	}
	var ends [16]byte
	into, from := ends[:], index*8-8
	if index == 0 {
		into, from = ends[8:], 0
	}
	_, err := w.textEnds.ReadAt(into, from)
	if err == nil {
		start, end := binary.LittleEndian.Uint64(ends[:]), binary.LittleEndian.Uint64(ends[8:])
		out = append(out, make([]byte, end-start)...)
		_, err = w.texts.ReadAt(out[len(out)-int(end-start):], int64(start))
	}
	if err != nil {
		return nil, sourceError{err}
	}
	return out, nil
}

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
	if err == nil && w.merged != s {
		w.merges, err = w.readMerges(s.part)
		w.merged = s
	}
	if err != nil {
		w.merged = nil
		return nil, damaged("xlsx", err)
	}
	return &sheetReader{book: w, sheet: s, part: p, covers: covers{ahead: w.merges}}, nil
}
