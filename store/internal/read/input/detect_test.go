package input_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tally/tally/store/internal/read/format/formattest"
	"github.com/tally/tally/store/internal/read/input"
)

func TestFormatIsToldByContent(t *testing.T) {
	const (
		request = `::1 - - [` + formattest.LogTime + `] "GET /a HTTP/1.1" 200 5` + "\n"
		fields  = "#Fields: date cs-uri\n"
		object  = `{"a":1}` + "\n"
	)
	comments := func(count int) string { return strings.Repeat("# note\n", count) }
	// rootEndingAt returns a GPX file whose first tag ends at the given byte.
	rootEndingAt := func(end int) string { return "<!--" + strings.Repeat("x", end-len("<!----><gpx>")) + "--><gpx>" }
	for _, c := range []struct {
		name, file string
		want       input.Format
	}{
		{"one count", "2\na\nb\n", input.Counted},
		{"two counts", "2 1\n", input.Counted},
		{"three numbers", "2 1 3\n", input.CSV},
		{"a workbook", formattest.Workbook("<w/>", "<s/>", "<s/>"), input.XLSX},
		{"another archive", formattest.Zipped("a.csv", "a"), input.Zip},
		{"a TCX file", formattest.SampleTCX, input.TCX},
		{"a gzipped FIT file", formattest.Gzipped(formattest.SampleFIT), input.FIT},
		{"a root within 4 KiB", rootEndingAt(4096), input.GPX},
		{"a root past 4 KiB", rootEndingAt(4097), input.CSV},

		{"an array after a comment", "// note\n[" + object + "]", input.JSON},
		{"an object below one line", "1}\n" + object, input.JSON},
		{"an object below two", "a\nb\n" + object, input.CSV},

		{"the start of a request", request[:10], input.Log},
		{"the end of a request", request[40:], input.Log},
		{"the end of a request above other text", request[40:] + "a\n", input.CSV},
		{"a request below two lines", "a\nb\n" + request, input.Log},
		{"a request below three", "a\nb\nc\n" + request, input.CSV},
		{"#Fields on line 20", comments(19) + fields, input.W3C},
		{"#Fields on line 21", comments(20) + fields, input.CSV},
		{"#Fields above CSV", "#Fields: date,cs-uri, cs-method\n", input.CSV},
	} {
		if got := formattest.Open(t, c.file, input.Options{}).Format; got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestTextMayHoldAFewControlCharacters(t *testing.T) {
	for _, c := range []struct {
		controls, length int
		isBinary         bool
	}{
		{4, 5, false},
		{5, 6, true},
		{5, 99, true},
		{5, 100, false},
	} {
		file := strings.Repeat("a", c.length-c.controls) + strings.Repeat("\x01", c.controls)
		if got := formattest.Refusal(t, file, input.Options{}); strings.Contains(got, "binary data") != c.isBinary {
			t.Errorf("%d in %d bytes: got %q", c.controls, c.length, got)
		}
	}
}

func TestUTF16WithoutAMarkAsksForItsName(t *testing.T) {
	saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String("kiosk,flavor\n")
	_, fault := formattest.Records(t, saved, input.Options{})
	if fault == nil || fault.Remedies[0].Flags[0].String() != "--encoding utf-16le" {
		t.Errorf("got %#v", fault)
	}
}

func TestOtherFilesAreRefusedByName(t *testing.T) {
	officeDocument := func(mainPart string) string {
		links := `<r><r Type="http://example.org/officeDocument" Target="` + mainPart + `"/></r>`
		return formattest.Zipped("_rels/.rels", links, mainPart, "<d/>")
	}
	const excel2003 = "<?xml version=\"1.0\"?>\n<?mso-application progid=\"Excel.Sheet\"?>\n<Workbook\n>"
	for _, c := range []struct{ file, cause, hint string }{
		{"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls workbook", "save it as"},
		{officeDocument("xl/workbook.bin"), ".xlsb", "save it as"},
		{formattest.Zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ".ods", "save it as"},
		{officeDocument("word/document.xml"), "Word", "copy its table"},
		{formattest.Zipped("Index/Document.iwa", ""), "Numbers", "export"},
		{excel2003, "2003 XML", "save it as"},
		{strings.Repeat("a", 257) + "ustar\x00", "a tar archive", "unpack it"},
	} {
		_, fault := formattest.Records(t, c.file, input.Options{})
		if fault == nil || !strings.Contains(fault.Cause, c.cause) || !strings.Contains(fault.Hint, c.hint) {
			t.Errorf("got %#v, want %q with the hint %q", fault, c.cause, c.hint)
		}
	}
}

func TestPhotosAndTheLikeAreNamed(t *testing.T) {
	for start, what := range map[string]string{
		"\x89PNG\r\n\x1a\n":            "a PNG image",
		"\xff\xd8\xff\xe1":             "a JPEG image",
		"RIFF\x10\x00\x00\x00WEBPVP8 ": "a WebP image",
		"\x00\x00\x00\x18ftypheic":     "a HEIC image",
		"\x00\x00\x00\x18ftypmp42":     "an MP4 video",
		"ID3\x04\x00":                  "a sound recording",
	} {
		_, fault := formattest.Records(t, start+strings.Repeat("\x01", 100), input.Options{})
		if fault == nil || !strings.Contains(fault.Cause, what) {
			t.Fatalf("%s: got %v", what, fault)
		}
		if !strings.Contains(fault.Hint, "move it away") || fault.Remedies != nil {
			t.Errorf("%s: the hints are %q and %v", what, fault.Hint, fault.Remedies)
		}
	}
}
