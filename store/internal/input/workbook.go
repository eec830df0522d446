package input

import (
	"archive/zip"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/tally/tally/store/internal/spool"
)

// workbook is an xlsx file. It is read here, not by a library, because a
// streamed cell must come with its style to be known for a date, and damaged
// XML must not pass for the end of the rows.
type workbook struct {
	unpacked spool.Buffer // the zip archive, if it came gzipped
	parts    map[string]*zip.File
	sheets   []sheet
	from1904 bool
	styles   []style

	// The shared strings, end to end, and the offset at which each ends.
	texts, textEnds spool.Buffer
}

type sheet struct{ name, part string }

var errTooLarge = &Error{Cause: "the workbook unpacks past the limit of 2 GiB", Hint: "save it as CSV, which has no limit"}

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

func (w *workbook) unzip(f *File) error {
	source := checkedSource{f.source}
	if f.Gzipped {
		r, err := f.bytes()
		if err != nil {
			return err
		}
		if n, err := io.Copy(&w.unpacked, io.LimitReader(r, MaxUnpacked+1)); err != nil {
			return sourceError{err}
		} else if n > MaxUnpacked {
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
		total += min(part.UncompressedSize64, MaxUnpacked+1)
		if total > MaxUnpacked {
			return errTooLarge
		}
		w.parts[partName(part.Name)] = part
	}
	if w.parts["xl/workbook.xml"] == nil {
		return notATable("a zip archive but no xlsx workbook")
	}
	return nil
}

func partName(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

func (w *workbook) readParts() error {
	worksheets := map[string]string{}
	err := w.walk("xl/_rels/workbook.xml.rels", func(_ *xmlPart, e xml.StartElement) error {
		target := attribute(e, "Target")
		if !strings.HasPrefix(target, "/") {
			target = path.Join("xl", target)
		}
		switch path.Base(attribute(e, "Type")) {
		case "worksheet":
			worksheets[attribute(e, "Id")] = target
		case "sharedStrings":
			return w.walk(target, w.addText)
		case "styles":
			return w.readStyles(target)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return w.walk("xl/workbook.xml", func(_ *xmlPart, e xml.StartElement) error {
		switch e.Name.Local {
		case "workbookPr":
			value := attribute(e, "date1904")
			w.from1904 = w.from1904 || value == "1" || value == "true"
		case "sheet":
			if part, ok := worksheets[attribute(e, "id")]; ok {
				w.sheets = append(w.sheets, sheet{attribute(e, "name"), part})
				delete(worksheets, attribute(e, "id"))
			}
		}
		return nil
	})
}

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

func (w *workbook) views() []View {
	var views []View
	for _, s := range w.sheets {
		views = append(views, View{Sheet: s.name, From1904: w.from1904, Open: func() (Reader, error) {
			p, err := w.open(s.part)
			if err != nil {
				return nil, damaged("xlsx", err)
			}
			return &sheetReader{book: w, part: p}, nil
		}})
	}
	return views
}
