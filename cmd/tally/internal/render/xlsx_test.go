package render_test

import (
	"archive/zip"
	"io/fs"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tally/tally/cmd/tally/internal/render"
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

func TestWorkbookEscapesOnlyWhatWouldBeMisread(t *testing.T) {
	for text, want := range map[string]string{
		"a_xb":          "a_xb",
		"size_xl_":      "size_xl_",
		"_x_x":          "_x_x",
		"_X0041_":       "_X0041_",
		"_x00410_":      "_x00410_",
		"_x0041_":       "_x005F_x0041_",
		"_x005f_":       "_x005F_x005f_",
		"_xD_":          "_x005F_xD_",
		"_x005F_x0041_": "_x005F_x005F_x005F_x0041_",
		"_x0041_x0042_": "_x005F_x0041_x005F_x0042_",
		"_x0041\a":      "_x005F_x0041_x0007_",
		"\ax0041_":      "_x0007_x0041_",
		"a\rb":          "a_x000D_b",
		"a\ufffe\uffff": "a_xFFFE__xFFFF_",
	} {
		out := written(t, "xlsx", tableOf(text), render.Terminal{})
		if sheet := firstSheet(t, out); !strings.Contains(sheet, ">"+want+"</t>") {
			t.Errorf("%q is not written as %q:\n%s", text, want, sheet)
		}
		book, err := excelize.OpenReader(strings.NewReader(out))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := book.GetCellValue("Report", "A2"); got != text || err != nil {
			t.Errorf("%q reads back as %q, %v", text, got, err)
		}
	}
}
