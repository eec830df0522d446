package input_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tally/tally/store/internal/read/input"
)

// zipped takes the name and then the text of each part.
func zipped(parts ...string) string {
	var saved bytes.Buffer
	archive := zip.NewWriter(&saved)
	for i := 0; i < len(parts); i += 2 {
		w, _ := archive.CreateHeader(&zip.FileHeader{Name: parts[i]})
		_, _ = io.WriteString(w, parts[i+1])
	}
	_ = archive.Close()
	return saved.String()
}

func gzipped(content string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, content)
	_ = w.Close()
	return packed.String()
}

func rootLink(target string) string {
	return `<r><r Type="http://example.org/officeDocument" Target="` + target + `"/></r>`
}

// allCells returns the records of a healthy file as text.
func allCells(t *testing.T, content string, options input.Options) string {
	t.Helper()
	all, fault := records(t, content, options)
	if fault != nil {
		t.Fatal(fault)
	}
	var rows []string
	for _, r := range all {
		rows = append(rows, strings.Join(cells(r), "|"))
	}
	return strings.Join(rows, "\n")
}

func TestPartsAreFoundByRelationshipsInAnyEncoding(t *testing.T) {
	const sheet = `<?xml version="1.0" encoding="UTF-16"?><w><row><c t="inlineStr"><is><t>é_xD83C__xDF66__xD83C_!</t></is></c></row></w>`
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sheet)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(sheet)
	for _, part := range []string{sheet, little, big} {
		book := zipped("_rels/.rels", rootLink("/data/Book.xml"),
			"data/Book.xml", `<w><sheet name="S" id="1"/></w>`,
			"data/_rels/Book.xml.rels", `<r><r Id="1" Type="worksheet" Target="../my%20sheet.xml"/><r Type="sharedStrings" Target="absent.xml"/></r>`,
			"my sheet.xml", part)
		if got := allCells(t, book, input.Options{}); got != "é🍦\ufffd!" {
			t.Errorf("got %q", got)
		}
	}
}

func TestMergesAreFoundAcrossTheEdgeOfTheBuffer(t *testing.T) {
	const rows = `<x:w><x:row><x:c t="str"><x:v>mergeCells</x:v></x:c></x:row><x:row><x:c r="B2"><x:v>1</x:v></x:c></x:row>`
	for padding := 64<<10 - len(rows) - 20; padding < 64<<10-len(rows)+5; padding++ {
		book := workbook(rows+strings.Repeat(" ", padding)+`<x:mergeCells><x:mergeCell ref="A1:A2"/></x:mergeCells></x:w>`, "<s/>", "<s/>")
		f, err := input.Open(source(book), input.Options{})
		if err != nil {
			t.Fatal(err)
		}
		views, _ := f.Views()
		reader, _ := views[0].Open()
		_, _ = reader.Next()
		r, _ := reader.Next()
		if filled := r.FilledDown(); filled == nil || string(filled.Cell(0)) != "mergeCells" {
			t.Errorf("after %d spaces the range is lost", padding)
		}
		f.Close()
	}
}

func TestOtherFilesAreRefusedByName(t *testing.T) {
	for want, content := range map[string]string{
		".xls workbook.*save it as": "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
		".xlsb.*save it as":         zipped("_rels/.rels", rootLink("xl/workbook.bin"), "xl/workbook.bin", "\x83\x01"),
		".ods.*save it as":          zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
		"Word.*copy its table":      zipped("_rels/.rels", rootLink("word/document.xml"), "word/document.xml", "<d/>"),
		"Numbers.*export":           zipped("Index/Document.iwa", ""),
		"2003 XML.*save it as":      "<?xml version=\"1.0\"?>\n<?mso-application progid=\"Excel.Sheet\"?>\n<Workbook\n>",
	} {
		name, wayOut, _ := strings.Cut(want, ".*")
		if _, fault := records(t, content, input.Options{}); fault == nil || !strings.Contains(fault.Cause, name) || !strings.Contains(fault.Hint, wayOut) {
			t.Errorf("got %#v, want %s", fault, want)
		}
	}
}

func TestZerosMayFollowGzip(t *testing.T) {
	member, zeros := gzipped("a,b\n"), strings.Repeat("\x00", 100_000)
	for _, content := range []string{member + member, member + member + "\x00", member + zeros + member + zeros} {
		if got := allCells(t, content, input.Options{}); got != "a|b\na|b" {
			t.Errorf("got %q", got)
		}
	}
	// The second has zeros in place of its checksum and length, as after a crash.
	for _, content := range []string{member + zeros + "c,d\n", member[:len(member)-8] + zeros} {
		if _, fault := records(t, content, input.Options{}); fault == nil {
			t.Errorf("no fault in %d bytes", len(content))
		}
	}
}

func TestNamesOfEncodings(t *testing.T) {
	for _, c := range []struct{ names, saved, want string }{
		{"cp850 CP-850 ibm850 850 cp858", "\x9b", "ø"},
		{"cp437 IBM437 oem437", "\x9b", "¢"},
		{"cp932 ms932 windows-932 shift_jis Shift-JIS sjis", "\x96\x95\x92\x83", "抹茶"},
		{"macroman mac_roman Mac-Roman macintosh", "\x8e", "é"},
		{"utf-8-sig utf_8_sig UTF8 utf_8 65001", "é", "é"},
		{"latin-1 latin_1 iso-8859-1 ISO8859_1 win1252 cp1252", "\x80", "€"},
		{"win-1251 Windows-1251 1251", "\xff", "я"},
		{"koi8-r koi8_r KOI8R", "\xd1", "я"},
		{"utf16 utf-16-le UTF-16LE", "\x4f\x04", "я"},
	} {
		for name := range strings.FieldsSeq(c.names) {
			e, ok := input.ParseEncoding(name)
			if !ok || allCells(t, c.saved, input.Options{Encoding: e}) != c.want {
				t.Errorf("%s does not read %q", name, c.want)
			}
		}
	}
	for _, name := range []string{"", "cp1", "utf-7", "iso-2022-kr"} {
		if _, ok := input.ParseEncoding(name); ok {
			t.Errorf("%q is accepted", name)
		}
	}
}

// FuzzShown checks that showing a row loses none of its cells, and leaves the stored row as it was.
func FuzzShown(f *testing.F) {
	f.Add(`<w><row><c s="2"><v>7.0</v></c><c><f/></c></row><row><c r="C2" s="2"><v>1</v></c></row><mergeCells><m ref="A1:B2"/></mergeCells></w>`, someStyles)
	layout := input.Layout{Roles: []input.Role{input.Unheaded, input.Name, input.Distance, input.Count, input.Unread}}
	f.Fuzz(func(t *testing.T, sheet, styles string) {
		book := workbook(sheet, someTexts, styles)
		file, err := input.Open(source(book), input.Options{})
		if err != nil {
			return
		}
		defer file.Close()
		views, err := file.Views()
		if err != nil {
			return
		}
		reader, err := views[0].Open()
		for err == nil {
			var r *input.Record
			if r, err = reader.Next(); err != nil {
				return
			}
			before := cells(r)
			shown, err := r.Shown(layout)
			if err != nil {
				return
			}
			lost := func(column int) bool { return strings.TrimSpace(before[column]) != "" && len(shown.Cell(column)) == 0 }
			if !slices.Equal(cells(r), before) || len(before) > 2 && (lost(1) || lost(2)) {
				t.Errorf("%q is shown as %q, and stored as %q", before, cells(shown), cells(r))
			}
		}
	})
}
