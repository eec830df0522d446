package show_test

import (
	"archive/zip"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tally/tally/cmd/tally/internal/show"
)

func firstSheet(t *testing.T, workbook string) string {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(workbook), int64(len(workbook)))
	if err != nil {
		t.Fatal(err)
	}
	sheet, err := fs.ReadFile(archive, "xl/worksheets/sheet1.xml")
	if err != nil {
		t.Fatal(err)
	}
	return string(sheet)
}

// workbookOf writes a table, and opens the result.
func workbookOf(t *testing.T, table *show.Table) *excelize.File {
	t.Helper()
	book, err := excelize.OpenReader(strings.NewReader(written(t, "xlsx", table)))
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestWorkbookReadsBack(t *testing.T) {
	book := workbookOf(t, tableOf(awkward...))
	report, _ := book.GetRows("Report")
	about, _ := book.GetRows("About")
	for i, want := range awkward {
		if strings.Contains(want, "\x1b") {
			want = show.Visible(want)
		}
		if !slices.Equal(report[i+1], []string{want, "-12345"}) || about[i+1][0] != want {
			t.Errorf("%q reads back as the row %q and the note %q", want, report[i+1], about[i+1])
		}
	}
}

func TestWorkbookTextReadsBack(t *testing.T) {
	for text, want := range map[string]string{
		"size_xl_":      "size_xl_",
		"_x0041_":       "_x0041_",
		"_x005F_x0041_": "_x005F_x0041_",
		" a\rb ":        " a\rb ",
		"007":           "007",
		"a\ab":          `a\ab`,
	} {
		got, err := workbookOf(t, columnOf(show.TextCell(text))).GetCellValue("Report", "A2")
		if got != want || err != nil {
			t.Errorf("%q reads back as %q, %v", text, got, err)
		}
	}
}

func TestWorkbookHoldsDatesAndNumbers(t *testing.T) {
	for _, c := range []struct {
		column []show.Cell
		stored string
	}{
		{[]show.Cell{show.TextCell("2026-03-01"), {}}, "46082"},
		{[]show.Cell{show.TextCell("2026-03-01 18:00:00")}, "46082.75"},
		{[]show.Cell{show.TextCell("2026-03-01"), show.TextCell("Mint")}, "2026-03-01"},
		{[]show.Cell{show.TextCell("1899-12-31")}, "1899-12-31"},
		{[]show.Cell{show.TextCell("1900-02-28")}, "1900-02-28"},
		{[]show.Cell{show.TextCell("1900-03-01")}, "61"},
		{[]show.Cell{number("17.30")}, "17.3"},
		{[]show.Cell{number("9007199254740993")}, "9007199254740993"},
	} {
		book := workbookOf(t, columnOf(c.column...))
		shown, _ := book.GetCellValue("Report", "A2")
		stored, _ := book.GetCellValue("Report", "A2", excelize.Options{RawCellValue: true})
		if shown != c.column[0].Text || stored != c.stored {
			t.Errorf("%v is stored as %q, and shown as %q", c.column, stored, shown)
		}
	}
}

func TestANumberThatASheetWouldChangeIsText(t *testing.T) {
	for text, wantText := range map[string]bool{
		"-123456789012345": false,
		"1234567890123456": true,
		"1e+21":            false,
		"-9e999":           true,
	} {
		kind, err := workbookOf(t, columnOf(number(text))).GetCellType("Report", "A2")
		if isText := kind == excelize.CellTypeInlineString; isText != wantText || err != nil {
			t.Errorf("%s has the type %v, %v", text, kind, err)
		}
	}
}

func TestWorkbookRefusesWhatItCannotHold(t *testing.T) {
	tables := map[string]*show.Table{"32,767": tableOf(strings.Repeat("x", 32768))}
	if !testing.Short() {
		tables["1,048,576"] = &show.Table{Rows: show.Rows(make([][]show.Cell, 1<<20))}
	}
	for limit, table := range tables {
		err := formatNamed(t, "xlsx").Write(io.Discard, table, show.Terminal{})
		if err == nil || !strings.Contains(err.Error(), limit) {
			t.Errorf("past %s: %v", limit, err)
		}
	}
}
