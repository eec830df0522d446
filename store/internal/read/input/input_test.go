package input_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

func source(content string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(content), 0, int64(len(content)))
}

// records reads the likeliest view of some bytes, up to any fault, which must be the file's own.
func records(t *testing.T, content string, options input.Options) (all []*input.Record, fault *problem.Problem) {
	t.Helper()
	f, err := input.Open(source(content), options)
	var views []input.View
	if err == nil {
		defer f.Close()
		views, err = f.Views()
	}
	var reader input.Reader
	if err == nil && len(views) > 0 {
		reader, err = views[0].Open()
	}
	for err == nil && reader != nil {
		var r *input.Record
		if r, err = reader.Next(); err == nil {
			if len(all) > 0 && r.Line < all[len(all)-1].Line {
				t.Fatalf("line %d follows line %d", r.Line, all[len(all)-1].Line)
			}
			all = append(all, r.Clone())
		}
	}
	if err != nil && !errors.Is(err, io.EOF) && !errors.As(err, &fault) {
		t.Fatalf("not a fault of the file: %v", err)
	}
	return all, fault
}

func cells(r *input.Record) (texts []string) {
	for _, c := range r.Cells {
		texts = append(texts, string(c))
	}
	return texts
}

func TestDelimitedRecordsAndTheirLines(t *testing.T) {
	for text, want := range map[string]string{
		"a,\"b,c\"\r\n\"\",\"d\"\"e\"\r\n": `1["a" "b,c"] 2["" "d\"e"]`,
		"\"a\r\nb\";1\rc;2":                `1["a\r\nb" "1"] 3["c" "2"]open`,
		"a, \"b\" ,c\n":                    `1["a" "b" "c"]`,
		"SEP=|\na,b|c\n":                   `2["a,b" "c"]`,
		"a,\"b\nc,d\n":                     `1["a"]fault 2["c" "d"]`,
		"\ufeff\"ʤ\",\"{\"\"k\"\": 1}\"\n": `1["ʤ" "{\"k\": 1}"]`,
	} {
		all, _ := records(t, text, input.Options{})
		var got []string
		for _, r := range all {
			got = append(got, fmt.Sprintf("%d%q", r.Line, cells(r))+map[bool]string{true: "open"}[r.Open]+map[bool]string{true: "fault"}[r.Fault != ""])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}

func TestRecordsAcrossTheEdgeOfTheBuffer(t *testing.T) {
	const last = "\"é\"\"\r\n\",b\r\nc,d\r\n"
	for padding := 64<<10 - len(last) - 4; padding <= 64<<10; padding++ {
		all, fault := records(t, strings.Repeat("x", padding)+",\r\n"+last, input.Options{})
		if fault != nil || len(all) != 3 || !slices.Equal(cells(all[1]), []string{"é\"\r\n", "b"}) || all[2].Line != 4 {
			t.Fatalf("after %d bytes: %d records, %v", padding, len(all), fault)
		}
	}
}

func TestBytesThatAreNotUTF8PassThrough(t *testing.T) {
	for _, text := range []string{"é,caf\xe9\n", "\ufeffé,caf\xe9\n", `{"a":"é","b":"caf` + "\xe9\"}\n"} {
		for _, given := range []encoding.Encoding{nil, unicode.UTF8} {
			if got := allCells(t, text, input.Options{Encoding: given}); !strings.HasSuffix(got, "é|caf\xe9") {
				t.Errorf("%q gave %q", text, got)
			}
		}
	}
}

func TestByteOrderMarkBeatsTheGivenEncoding(t *testing.T) {
	for _, e := range []encoding.Encoding{
		unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		saved, _ := e.NewEncoder().String("мята,1\n")
		if got := allCells(t, saved, input.Options{Encoding: charmap.Windows1252}); got != "мята|1" {
			t.Errorf("%s gave %q", e, got)
		}
	}
}

func TestUTF16WithoutAMarkAsksForItsName(t *testing.T) {
	saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String("kiosk,flavor\n")
	if _, fault := records(t, saved, input.Options{}); fault == nil || fault.Remedies[0].Flags[0].String() != "--encoding utf-16le" {
		t.Errorf("got %#v", fault)
	}
}

func workbook(sheet, texts, styles string) string {
	return zipped(
		"xl/workbook.xml", `<workbook><sheets><sheet name="S" id="1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels", `<r><r Id="1" Type="worksheet" Target="/xl/s.xml"/>`+
			`<r Type="sharedStrings" Target="t.xml"/><r Type="styles" Target="y.xml"/></r>`,
		"xl/s.xml", sheet, "xl/t.xml", texts, "xl/y.xml", styles)
}

const (
	someSheet = `<w><row r="2"><c r="B2" t="s"><v>1</v></c><c s="1"><v>46082.5</v></c><c s="2"><v>7</v></c>` +
		`<c t="inlineStr"><is><t>a_x000A_b</t></is></c><c t="b"><v>1</v></c></row></w>`
	someTexts  = `<sst><si><t>no</t></si><si><r><t>mi</t></r><r><t>nt</t></r><rPh><t>x</t></rPh></si></sst>`
	someStyles = `<s><numFmts><numFmt numFmtId="164" formatCode="[$-409]d\-mmm"/><numFmt numFmtId="165" formatCode="0 &quot;yd&quot;"/></numFmts>` +
		`<cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></s>`
)

func TestWorkbookCells(t *testing.T) {
	all, fault := records(t, workbook(someSheet, someTexts, someStyles), input.Options{})
	if want := []string{"", "mint", "2026-03-01 12:00:00", "7", "a\nb", "true"}; fault != nil || all[0].Line != 2 || !slices.Equal(cells(all[0]), want) {
		t.Errorf("got %q, %v", cells(all[0]), fault)
	}
}

func TestTimesAndDurationsInASheet(t *testing.T) {
	const sheet = `<w><row><c s="0"><v>0.4375</v></c><c s="1"><v>1.0625</v></c><c s="2"><v>1.0625</v></c></row></w>`
	const styles = `<s><numFmts><numFmt numFmtId="164" formatCode="[h]:mm"/></numFmts><cellXfs><xf numFmtId="21"/><xf numFmtId="46"/><xf numFmtId="164"/></cellXfs></s>`
	if got := allCells(t, workbook(sheet, "<s/>", styles), input.Options{}); got != "10:30:00|25:30:00|25:30:00" {
		t.Errorf("got %q", got)
	}
}

func TestCellsAtTheEdgeOfASheetDoNotWidenItsRows(t *testing.T) {
	const first = `<row><c><v>1</v></c>`
	sheet := "<w>" + first + `<c r="XFD1" s="1"/></row>` + first + `<c r="XFD2" t="str"><v> </v></c></row>` +
		first + `<c r="XFD3"><v>2</v></c></row>` + first + `<c r="AAA4"><v>3</v></c><c r="XFD4"><v>4</v></c></row></w>`
	all, _ := records(t, workbook(sheet, someTexts, someStyles), input.Options{})
	var got []string
	for _, r := range all {
		got = append(got, fmt.Sprintf("%d %s", len(r.Cells), r.Cell(702)))
	}
	if want := []string{"1 ", "1 ", "703 2", "704 4"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSONLayouts(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	for text, want := range map[string]string{
		"{\"a\":1},\n\n// note\n{\"a\":\n{\"a\":2} {}\n[3]\n{\"a\":4}": `1["1"] 4fault 5fault 6fault 7["4"]`,
		"[{\"a\":1},\n{\n\"a\":[2]\n}, 3,]\n[{\"a\":null}]":            `1["1"] 2["[2]"] 4fault 5[""]`,
		"{\n \"a\": 1\n}\n{\n \"a\": \"\\u00e9\"\n}":                   `1["1"] 4["é"]`,
		`[{"a":"` + long + `"},{"a":2}]`:                               `1["` + long + `"] 1["2"]`,
		`{"a":"\x22\xC3\xA9\\x41"}`:                                    `1["\"é\\x41"]`,
		"[{\"a\":1},\n{\"a\":\nNaN}]":                                  "3: not valid JSON",
		`[{"a":1},{"a":2`:                                              "0: the JSON file is damaged or cut short",
		`{"a":` + strings.Repeat("[", 64):                              "1: values are nested past",
		`[{"a":"` + strings.Repeat(long, 11) + `"}]`:                   "1: the record is over the limit",
	} {
		all, fault := records(t, text, input.Options{})
		var got []string
		for _, r := range all[min(len(all), 1):] {
			got = append(got, fmt.Sprint(r.Line)+map[bool]string{true: "fault", false: fmt.Sprintf("%q", cells(r))}[r.Fault != ""])
		}
		if fault != nil && !strings.HasPrefix(fmt.Sprintf("%d: %s", fault.Line, fault.Cause), want) || fault == nil && strings.Join(got, " ") != want {
			t.Errorf("%.80q gave %.200s, %v; want %.80s", text, strings.Join(got, " "), fault, want)
		}
	}
}

func TestSheetCutAnywhereIsDamaged(t *testing.T) {
	for size := range len(someSheet) {
		if _, fault := records(t, workbook(someSheet[:size], someTexts, someStyles), input.Options{}); fault == nil {
			t.Errorf("no fault in %q", someSheet[:size])
		}
	}
}

// FuzzDelimited checks that whatever encoding/csv writes is read back.
func FuzzDelimited(f *testing.F) {
	f.Add("a,\"b\"\"\n\",c\r\n|;\tsep=")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = records(t, text, input.Options{Format: input.CSV})
		if !utf8.ValidString(text) {
			return
		}
		row := append([]string{"first"}, strings.Split(text, "|")...)
		saved := bytes.NewBufferString("\ufeff" + strings.Repeat("x", 4096) + "\n")
		_ = csv.NewWriter(saved).WriteAll([][]string{row})
		all, fault := records(t, saved.String(), input.Options{Format: input.CSV, Delimiter: ','})
		if len(row) <= input.MaxColumns && len(text) < input.MaxRecord/4 && (len(all) != 2 || !slices.Equal(cells(all[1]), row)) {
			t.Errorf("%q came back as %d records, %v", row, len(all), fault)
		}
	})
}

// FuzzJSON checks the strings of each record against encoding/json.
func FuzzJSON(f *testing.F) {
	f.Add(`[{"a": "\u00e9\"", "b": [1, {"c": null}]},` + "\n" + `{"d": -1.5e3},]`)
	f.Add("// note\n{\"a\":true}\n{\"a\":")
	f.Fuzz(func(t *testing.T, text string) {
		all, _ := records(t, text, input.Options{Format: input.JSON})
		for _, r := range all[min(len(all), 1):] {
			var object map[string]json.RawMessage
			if r.Fault != "" || !utf8.Valid(r.Raw) || json.Unmarshal(r.Raw, &object) != nil {
				continue
			}
			for key, raw := range object {
				var want string
				if got := r.Cell(slices.Index(cells(all[0]), key)); json.Unmarshal(raw, &want) == nil && string(got) != want {
					t.Errorf("%q is %q, want %q", key, got, want)
				}
			}
		}
	})
}

func FuzzLog(f *testing.F) {
	f.Add(`::1 - ada [01/Mar/2026:10:00:00 +0000] "GET /a\x20\"b HTTP/1.1" 200 - "-" "cut`)
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = records(t, text, input.Options{})
		all, _ := records(t, text, input.Options{Format: input.Log})
		for _, r := range all[min(len(all), 1):] {
			if r.Fault == "" && (len(r.Cells) != len(all[0].Cells) || len(r.Cells[slices.Index(cells(all[0]), "status")]) > 3) {
				t.Errorf("%q has the cells %q", r.Raw, r.Cells)
			}
		}
	})
}

func FuzzWorkbook(f *testing.F) {
	f.Add(someSheet, someTexts, someStyles)
	f.Fuzz(func(t *testing.T, sheet, texts, styles string) {
		all, _ := records(t, workbook(sheet, texts, styles), input.Options{})
		for _, r := range all {
			if len(r.Cells) != len(r.Kinds) || len(r.Cells) > input.MaxColumns {
				t.Errorf("row %d has %d cells of %d kinds", r.Line, len(r.Cells), len(r.Kinds))
			}
		}
	})
}
