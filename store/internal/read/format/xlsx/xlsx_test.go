package xlsx_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tally/tally/store/internal/read/format/formattest"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/record"
)

const (
	someSheet = `<w><row r="2"><c r="B2" t="s"><v>1</v></c><c s="1"><v>46082.5</v></c><c s="2"><v>7</v></c>` +
		`<c t="inlineStr"><is><t>a_x000A_b</t></is></c><c t="b"><v>1</v></c></row></w>`
	someTexts = `<sst><si><t>no</t></si><si><r><t>mi</t></r><r><t>nt</t></r><rPh><t>x</t></rPh></si></sst>`
	// Style 1 is a date, and style 2 is a distance in yards.
	someStyles = `<s><numFmts><numFmt numFmtId="164" formatCode="[$-409]d\-mmm"/>` +
		`<numFmt numFmtId="165" formatCode="0 &quot;yd&quot;"/></numFmts>` +
		`<cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></s>`
)

// withSheet returns a workbook that has someTexts and someStyles.
func withSheet(sheet string) string { return formattest.Workbook(sheet, someTexts, someStyles) }

func TestWorkbookCells(t *testing.T) {
	all, fault := formattest.Records(t, withSheet(someSheet), input.Options{})
	if fault != nil {
		t.Fatal(fault)
	}
	want := []string{"", "mint", "2026-03-01 12:00:00", "7", "a\nb", "true"}
	if got := formattest.Cells(all[0]); all[0].Line != 2 || !slices.Equal(got, want) {
		t.Errorf("row %d has %q", all[0].Line, got)
	}
}

func TestTimesAndDurationsInASheet(t *testing.T) {
	const sheet = `<w><row><c s="0"><v>0.4375</v></c><c s="1"><v>1.0625</v></c><c s="2"><v>1.0625</v></c></row></w>`
	const styles = `<s><numFmts><numFmt numFmtId="164" formatCode="[h]:mm"/></numFmts><cellXfs><xf numFmtId="21"/><xf numFmtId="46"/><xf numFmtId="164"/></cellXfs></s>`
	got := formattest.Table(t, formattest.Workbook(sheet, "<s/>", styles), input.Options{})
	if got != "10:30:00|25:30:00|25:30:00" {
		t.Errorf("got %q", got)
	}
}

func TestNumberOutsideTheCalendarStaysANumber(t *testing.T) {
	for stored, want := range map[string]string{
		"-1":      "-1",
		"0":       "00:00:00",
		"2958465": "9999-12-31",
		"2958466": "2958466",
	} {
		book := withSheet(`<w><row><c s="1"><v>` + stored + `</v></c></row></w>`)
		if got := formattest.Table(t, book, input.Options{}); got != want {
			t.Errorf("%s: got %q, want %q", stored, got, want)
		}
	}
}

func TestCellsAtTheEdgeOfASheetDoNotWidenItsRows(t *testing.T) {
	const first = `<row><c><v>1</v></c>`
	sheet := "<w>" + first + `<c r="XFD1" s="1"/></row>` + first + `<c r="XFD2" t="str"><v> </v></c></row>` +
		first + `<c r="XFD3"><v>2</v></c></row>` + first + `<c r="AAA4"><v>3</v></c><c r="XFD4"><v>4</v></c></row></w>`
	all, _ := formattest.Records(t, withSheet(sheet), input.Options{})
	var got []string
	for _, r := range all {
		got = append(got, fmt.Sprintf("%d %s", len(r.Cells), r.Cell(702)))
	}
	if want := []string{"1 ", "1 ", "703 2", "704 4"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSheetCutAnywhereIsDamaged(t *testing.T) {
	for size := range len(someSheet) {
		if _, fault := formattest.Records(t, withSheet(someSheet[:size]), input.Options{}); fault == nil {
			t.Errorf("no fault in %q", someSheet[:size])
		}
	}
}

func TestPartsAreFoundByRelationshipsInAnyEncoding(t *testing.T) {
	const sheet = `<?xml version="1.0" encoding="UTF-16"?><w><row><c t="inlineStr"><is><t>é_xD83C__xDF66__xD83C_!</t></is></c></row></w>`
	const links = `<r><r Id="1" Type="worksheet" Target="../my%20sheet.xml"/><r Type="sharedStrings" Target="absent.xml"/></r>`
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sheet)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(sheet)
	for _, part := range []string{sheet, little, big} {
		book := formattest.Zipped(
			"_rels/.rels", `<r><r Type="http://example.org/officeDocument" Target="/data/Book.xml"/></r>`,
			"data/Book.xml", `<w><sheet name="S" id="1"/></w>`,
			"data/_rels/Book.xml.rels", links,
			"my sheet.xml", part,
		)
		if got := formattest.Table(t, book, input.Options{}); got != "é🍦\ufffd!" {
			t.Errorf("got %q", got)
		}
	}
}

// filledA2 returns what cell A2 takes from A1, with which it is merged. Some spaces stand before the list of ranges.
func filledA2(t *testing.T, a1 string, spaces int) string {
	t.Helper()
	sheet := fmt.Sprintf(twoRows, a1) + strings.Repeat(" ", spaces) +
		`<x:mergeCells><x:mergeCell ref="A1:A2"/></x:mergeCells></x:w>`
	rows, err := formattest.View(t, withSheet(sheet)).Open()
	if err != nil {
		t.Fatal(err)
	}
	_, _ = rows.Next()
	second, err := rows.Next()
	if err != nil {
		t.Fatal(err)
	}
	if filled := second.FilledDown(); filled != nil {
		return string(filled.Cell(0))
	}
	return ""
}

const twoRows = `<x:w><x:row><x:c t="str"><x:v>%s</x:v></x:c></x:row><x:row><x:c r="B2"><x:v>1</x:v></x:c></x:row>`

func TestMergesAreFoundAcrossTheEdgeOfTheBuffer(t *testing.T) {
	// The cell's text must not be taken for the tag.
	const a1 = "mergeCells"
	toEdge := 64<<10 - len(fmt.Sprintf(twoRows, a1))
	for spaces := toEdge - 20; spaces < toEdge+5; spaces++ {
		if filledA2(t, a1, spaces) != a1 {
			t.Errorf("after %d spaces the range is lost", spaces)
		}
	}
}

func TestTextOver2KiBFillsNoRange(t *testing.T) {
	for length, want := range map[int]int{2048: 2048, 2049: 0} {
		if got := len(filledA2(t, strings.Repeat("x", length), 0)); got != want {
			t.Errorf("of %d bytes, %d are filled in", length, got)
		}
	}
}

// FuzzWorkbook checks that each record is within the limit, and has a kind for each cell.
func FuzzWorkbook(f *testing.F) {
	f.Add(someSheet, someTexts, someStyles)
	f.Fuzz(func(t *testing.T, sheet, texts, styles string) {
		all, _ := formattest.Records(t, formattest.Workbook(sheet, texts, styles), input.Options{})
		for _, r := range all {
			if len(r.Cells) != len(r.Kinds) || len(r.Cells) > record.MaxColumns {
				t.Errorf("row %d has %d cells of %d kinds", r.Line, len(r.Cells), len(r.Kinds))
			}
		}
	})
}

// FuzzShown checks that showing a row loses none of its cells, and leaves the stored row as it was.
func FuzzShown(f *testing.F) {
	const merged = `<w><row><c s="2"><v>7.0</v></c><c><f/></c></row><row><c r="C2" s="2"><v>1</v></c></row><mergeCells><m ref="A1:B2"/></mergeCells></w>`
	f.Add(merged, someStyles)
	f.Fuzz(func(t *testing.T, sheet, styles string) {
		views, err := formattest.Open(t, formattest.Workbook(sheet, someTexts, styles), input.Options{}).Views()
		if err != nil {
			return
		}
		rows, err := views[0].Open()
		if err != nil {
			return
		}
		for {
			r, err := rows.Next()
			if err != nil {
				return
			}
			checkShown(t, r)
		}
	})
}

func checkShown(t *testing.T, r *record.Record) {
	t.Helper()
	roles := []record.Role{record.Unheaded, record.Name, record.Distance, record.Count, record.Unread}
	before := formattest.Cells(r)
	shown, err := r.Shown(record.Layout{Roles: roles})
	if err != nil {
		return
	}
	if after := formattest.Cells(r); !slices.Equal(after, before) {
		t.Errorf("%q is stored as %q once it has been shown", before, after)
	}
	for column, text := range before {
		if strings.TrimSpace(text) != "" && len(shown.Cell(column)) == 0 {
			t.Errorf("%q is shown as %q", before, formattest.Cells(shown))
		}
	}
}
