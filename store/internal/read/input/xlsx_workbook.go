package input

import (
	"bufio"
	"cmp"
	"io"
	"net/url"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

const usualMainPart = "xl/workbook.xml"

// workbook is an xlsx file. It is read here, not by a library, because a
// streamed cell must come with its style to be known for a date, and damaged
// XML must not pass for the end of the rows.
type workbook struct {
	*archive
	strings  *sharedStrings
	styles   []*numberFormat
	from1904 bool
	// computeOnLoad is set if the writer asks to have every formula computed when the workbook is opened.
	computeOnLoad bool
	// merges are the merged ranges of lastOpened, kept since a sheet is read several times.
	merges     []merge
	lastOpened *sheet
}

type sheet struct {
	name, part string
	hidden     bool
	// computed holds the columns whose formulas have real results. It is nil until that is in doubt.
	computed map[int]bool
}

// sheetViews returns the sheets, the hidden ones last.
func (f *File) sheetViews() ([]View, error) {
	w := &workbook{archive: f.archive, strings: &f.strings}
	sheets, err := w.readParts()
	if err != nil {
		return nil, damaged(XLSX, err)
	}
	var visible, hidden []View
	for _, s := range sheets {
		view := View{Sheet: s.name, Hidden: s.hidden, From1904: w.from1904, Open: func() (Reader, error) { return w.openSheet(s) }}
		if s.hidden {
			hidden = append(hidden, view)
		} else {
			visible = append(visible, view)
		}
	}
	return append(visible, hidden...), nil
}

// readParts reads what the sheets share, and lists them.
func (w *workbook) readParts() (sheets []*sheet, err error) {
	main := usualMainPart
	// Where the archive does not say, or cannot, the usual part will do.
	if links, _ := w.links(""); w.has(links["officeDocument"]) {
		main = links["officeDocument"]
	}
	links, err := w.links(main)
	// Some writers list shared strings although every text stands in its cell.
	if w.has(links["sharedStrings"]) {
		err = cmp.Or(err, w.strings.read(w.openXML(links["sharedStrings"])))
	}
	if links["styles"] != "" {
		err = cmp.Or(err, w.readStyles(w.openXML(links["styles"])))
	}
	x := w.openXML(main)
	for name, e := range x.rest() {
		switch link := "worksheet " + attribute(e, "id"); {
		case name == "workbookPr":
			w.from1904 = w.from1904 || isTrue(attribute(e, "date1904"))
		case name == "calcPr":
			w.computeOnLoad = isTrue(attribute(e, "fullCalcOnLoad"))
		case name == "sheet" && links[link] != "":
			state := attribute(e, "state")
			sheets = append(sheets, &sheet{name: attribute(e, "name"), part: links[link], hidden: state == "hidden" || state == "veryHidden"})
			delete(links, link)
		}
	}
	return sheets, cmp.Or(err, unlessEOF(x.err))
}

func isTrue(value string) bool { return value == "1" || value == "true" }

// links returns the parts that a part or, given "", the archive links to, by
// their kinds, such as styles. A sheet's key also has its id, as in "worksheet rId1".
func (w *workbook) links(part string) (map[string]string, error) {
	links := map[string]string{}
	folder, name := path.Split(part)
	x := w.openXML(folder + "_rels/" + name + ".rels")
	for _, e := range x.rest() {
		target := strings.ReplaceAll(attribute(e, "Target"), `\`, "/")
		if !strings.HasPrefix(target, "/") {
			target = path.Join("/", folder, target)
		}
		if decoded, err := url.PathUnescape(target); err == nil && !w.has(target) {
			target = decoded
		}
		kind := path.Base(attribute(e, "Type"))
		if kind == "worksheet" {
			kind += " " + attribute(e, "Id")
		}
		links[kind] = partName(target)
	}
	return links, unlessEOF(x.err)
}

func (w *workbook) openXML(part string) *xmlReader { return newXMLReader(w.openText(part)) }

// openText returns a part, which the format allows in UTF-8 or UTF-16, as UTF-8.
func (w *workbook) openText(part string) (io.Reader, error) {
	packed, err := w.open(part)
	if err != nil {
		return nil, err
	}
	r := bufio.NewReader(packed)
	start, err := r.Peek(2)
	switch string(start) {
	case "\xff\xfe", "<\x00":
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(r), nil
	case "\xfe\xff", "\x00<":
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Reader(r), nil
	}
	return r, unlessEOF(err)
}

func (w *workbook) openSheet(s *sheet) (*sheetReader, error) {
	if w.lastOpened != s {
		merges, err := w.readMerges(s.part)
		if err != nil {
			return nil, damaged(XLSX, err)
		}
		w.merges, w.lastOpened = merges, s
	}
	return &sheetReader{book: w, sheet: s, xml: w.openXML(s.part), covers: covers{ahead: w.merges}, far: map[int]int{}}, nil
}
