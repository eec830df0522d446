package render_test

import (
	"archive/zip"
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tally/tally/cmd/tally/internal/show/render"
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

// workbookOf writes one column of cells, and opens the result.
func workbookOf(t *testing.T, cells ...render.Cell) *excelize.File {
	t.Helper()
	table := render.List(cells, []string{"a"}, func(c render.Cell) []render.Cell { return []render.Cell{c} })
	book, err := excelize.OpenReader(strings.NewReader(written(t, "xlsx", table, render.Terminal{})))
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestWorkbookTextReadsBack(t *testing.T) {
	for text, want := range map[string]string{
		"size_xl_": "size_xl_", "_x0041_": "_x0041_", "_x005F_x0041_": "_x005F_x0041_", " a\rb ": " a\rb ", "007": "007", "a\ab": `a\ab`,
	} {
		if got, err := workbookOf(t, render.TextCell(text)).GetCellValue("Report", "A2"); got != want || err != nil {
			t.Errorf("%q reads back as %q, %v", text, got, err)
		}
	}
}

func TestWorkbookHoldsDatesAndNumbers(t *testing.T) {
	number := func(text string) render.Cell { return render.Cell{Kind: render.Number, Text: text} }
	for _, c := range []struct {
		column []render.Cell
		stored string
	}{
		{[]render.Cell{render.TextCell("2026-03-01"), {}}, "46082"},
		{[]render.Cell{render.TextCell("2026-03-01 18:00:00")}, "46082.75"},
		{[]render.Cell{render.TextCell("2026-03-01"), render.TextCell("Mint")}, "2026-03-01"},
		{[]render.Cell{render.TextCell("1899-12-31")}, "1899-12-31"},
		{[]render.Cell{number("17.30")}, "17.3"},
		{[]render.Cell{number("9007199254740993")}, "9007199254740993"},
	} {
		book := workbookOf(t, c.column...)
		shown, _ := book.GetCellValue("Report", "A2")
		stored, _ := book.GetCellValue("Report", "A2", excelize.Options{RawCellValue: true})
		if shown != c.column[0].Text || stored != c.stored {
			t.Errorf("%v is stored as %q, and shown as %q", c.column, stored, shown)
		}
	}
}

func TestWorkbookRefusesWhatItCannotHold(t *testing.T) {
	tables := map[string]*render.Table{"32,767": tableOf(strings.Repeat("x", 32768))}
	if !testing.Short() {
		tables["1,048,576"] = &render.Table{Rows: render.Rows(make([][]render.Cell, 1<<20))}
	}
	for limit, table := range tables {
		if err := formatNamed("xlsx").Write(io.Discard, table, render.Terminal{}); err == nil || !strings.Contains(err.Error(), limit) {
			t.Errorf("past %s: %v", limit, err)
		}
	}
}
