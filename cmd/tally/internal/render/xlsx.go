package render

import (
	"archive/zip"
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// The workbook is written here because a library's start-up would slow every command.

const (
	sheetNamespace = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	relationTypes  = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	relations      = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	contentType    = "application/vnd.openxmlformats-officedocument.spreadsheetml"
)

// The styles in styles.xml.
const plainStyle, boldStyle = 0, 1

var fixedParts = [][2]string{
	{"[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>` +
		`<Override PartName="/xl/workbook.xml" ContentType="` + contentType + `.sheet.main+xml"/>` +
		`<Override PartName="/xl/styles.xml" ContentType="` + contentType + `.styles+xml"/>` +
		`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + contentType + `.worksheet+xml"/>` +
		`<Override PartName="/xl/worksheets/sheet2.xml" ContentType="` + contentType + `.worksheet+xml"/></Types>`},
	{"_rels/.rels", relations + `<Relationship Id="rId1" Type="` + relationTypes + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`},
	{"xl/_rels/workbook.xml.rels", relations +
		`<Relationship Id="rId1" Type="` + relationTypes + `/worksheet" Target="worksheets/sheet1.xml"/>` +
		`<Relationship Id="rId2" Type="` + relationTypes + `/worksheet" Target="worksheets/sheet2.xml"/>` +
		`<Relationship Id="rId3" Type="` + relationTypes + `/styles" Target="styles.xml"/></Relationships>`},
	{"xl/workbook.xml", `<workbook ` + sheetNamespace + ` xmlns:r="` + relationTypes + `"><bookViews><workbookView/></bookViews><sheets>` +
		`<sheet name="Report" sheetId="1" r:id="rId1"/><sheet name="About" sheetId="2" r:id="rId2"/></sheets></workbook>`},
	{"xl/styles.xml", `<styleSheet ` + sheetNamespace + `><fonts count="2">` +
		`<font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>` +
		`<cellXfs count="2"><xf xfId="0"/><xf xfId="0" fontId="1" applyFont="1"/></cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`},
}

// writeXLSX puts the bare table on the first sheet, ready to sort, and what explains it on the second.
func writeXLSX(out *bufio.Writer, t *Table, _ Terminal) error {
	archive := zip.NewWriter(out)
	for _, part := range fixedParts {
		w, err := archive.Create(part[0])
		if err != nil {
			return err
		}
		_, _ = io.WriteString(w, xml.Header+part[1])
	}
	var notes [][]Cell
	for _, note := range t.Notes {
		notes = append(notes, textRow(note))
	}
	about := &Table{Columns: []string{t.heading()}, Rows: Rows(notes)}
	for i, table := range []*Table{t, about} {
		w, err := archive.Create(fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1))
		if err != nil {
			return err
		}
		if err := writeSheet(bufio.NewWriter(w), table); err != nil {
			return err
		}
	}
	return archive.Close()
}

func writeSheet(out *bufio.Writer, t *Table) error {
	number := 0
	write := func(row []Cell) error {
		number++
		if number > 1<<20 {
			return errors.New("a sheet holds 1,048,576 rows, and this result has more; use --format csv")
		}
		style := plainStyle
		if number == 1 {
			style = boldStyle
		}
		fmt.Fprintf(out, `<row r="%d">`, number)
		for i, c := range row {
			if err := writeCell(out, columnLetters(i)+strconv.Itoa(number), c, style); err != nil {
				return err
			}
		}
		_, err := out.WriteString("</row>")
		return err
	}
	err := t.lookAhead(func(first [][]Cell) error {
		out.WriteString(xml.Header + `<worksheet ` + sheetNamespace + `><sheetViews><sheetView workbookViewId="0">` +
			`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>`)
		writeWidths(out, newGrid(t.Columns, first).widths)
		out.WriteString("<sheetData>")
		return write(textRow(t.Columns...))
	}, write)
	if err != nil {
		return err
	}
	out.WriteString("</sheetData></worksheet>")
	return out.Flush()
}

func writeWidths(out *bufio.Writer, widths []int) {
	// The format allows no empty list of columns.
	if len(widths) == 0 {
		return
	}
	out.WriteString("<cols>")
	for i, width := range widths {
		fmt.Fprintf(out, `<col min="%[1]d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, width+3)
	}
	out.WriteString("</cols>")
}

func writeCell(out *bufio.Writer, reference string, c Cell, style int) error {
	switch {
	case c.Kind == Null:
		return nil
	case c.Kind == Number && fitsSheet(c.Text):
		fmt.Fprintf(out, `<c r="%s"><v>%s</v></c>`, reference, c.Text)
		return nil
	case len(c.Text) > 32767 && len(utf16.Encode([]rune(c.Text))) > 32767:
		return errors.New("a cell holds 32,767 characters, and a value here has more; use --format csv")
	}
	fmt.Fprintf(out, `<c r="%s" s="%d" t="inlineStr"><is><t xml:space="preserve">`, reference, style)
	err := xml.EscapeText(out, []byte(xstring(c.Text)))
	out.WriteString("</t></is></c>")
	return err
}

// fitsSheet reports whether a spreadsheet can hold a number. It would round a whole one of over 15 digits, and has no infinity.
func fitsSheet(number string) bool {
	if strings.ContainsAny(number, ".e") {
		return !strings.HasSuffix(number, "e999")
	}
	return len(strings.TrimPrefix(number, "-")) <= 15
}

// xstring returns text as the format's ST_Xstring, in which _x0007_ stands for
// a character that XML cannot hold. An underscore is escaped only where it would
// start such a code, since some readers decode none and show each as it stands.
func xstring(text string) string {
	var out strings.Builder
	for i, r := range text {
		if needsCode(r) || r == '_' && continuesCode(text[i+1:]) {
			fmt.Fprintf(&out, "_x%04X_", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// needsCode reports whether XML forbids a character or, as with CR, may change it.
func needsCode(r rune) bool {
	return r < ' ' && r != '\n' && r != '\t' || r == 0xFFFE || r == 0xFFFF
}

// continuesCode reports whether what follows an underscore would be read as the
// rest of a code. The format asks for four digits, but LibreOffice takes fewer.
// The closing underscore may be the one that opens the next character's code.
func continuesCode(text string) bool {
	if !strings.HasPrefix(text, "x") {
		return false
	}
	rest := strings.TrimLeft(text[1:], "0123456789abcdefABCDEF")
	digits := len(text) - 1 - len(rest)
	next, _ := utf8.DecodeRuneInString(rest)
	return digits >= 1 && digits <= 4 && (next == '_' || needsCode(next))
}

func columnLetters(column int) string {
	if column < 26 {
		return string(rune('A' + column))
	}
	return columnLetters(column/26-1) + columnLetters(column%26)
}
