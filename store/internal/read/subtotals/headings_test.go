package subtotals_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

var inKiosk = columns.Options{Set: map[string]string{"kiosk": "k"}}

func checkInKiosk(t *testing.T, cases []readtest.SalesCase) {
	for i := range cases {
		cases[i].Flags = inKiosk
	}
	readtest.CheckSales(t, cases)
}

func TestIndentedRows(t *testing.T) {
	const plain, paid = "flavor,scoops|", "flavor,scoops,revenue|"
	checkInKiosk(t, []readtest.SalesCase{
		{Name: "groups", Text: plain + "Ices,3|  a,1|  b,2|Teas,4|  c,4", Rows: "a 1; b 2; c 4", Says: "skipped 2"},
		{
			Name: "nested", Text: plain + "All,7|\u00a0Ices,3|\u00a0\u00a0a,1|\u00a0\u00a0b,2|\u00a0c,4|d,5|Total,12",
			Rows: "a 1; b 2; c 4; d 5", Says: "skipped 3",
		},
		{
			Name: "a grand total that is not set off", Text: plain + "Bar,7|Ices,3| a,1| b,2|Teas,4| c,4",
			Rows: "a 1; b 2; c 4", Says: "line 2: skipped 3",
		},
		{Name: "no grand total", Text: plain + "z,6|Ices,3| a,1| b,2", Rows: "z 6; a 1; b 2", Says: "a totals"},
		{Name: "one row proves nothing", Text: plain + "a,1| b,1|c,2", Rows: "a 1; b 1; c 2"},
		{Name: "but its money does", Text: paid + "Ices,1,2| b,1,2", Rows: "b 1", Says: "a totals row"},
		{Name: "modifiers", Text: paid + "a,2,6| x,1,0.5| y,1,0.5", Rows: "a 2; x 1; y 1"},
		{Name: "rounding", Text: paid + "z,1,1|Ice,2,1.02| a,1,0.5| b,1,0.5", Rows: "z 1; a 1; b 1", Says: "a totals"},
		{Name: "more than rounding", Text: paid + "a,2,1.03| x,1,0.5| y,1,0.5", Rows: "a 2; x 1; y 1"},
		{Name: "receipts", Text: "flavor,scoops,receipt|a,2,r1| x,1,r1| y,1,r1", Rows: "a 2; x 1; y 1"},
		{Name: "half add up", Text: plain + "a,2| x,1| y,1|b,5| x,1", Rows: "a 2; x 1; y 1; b 5; x 1"},
	})
	readtest.Check(t, tables.Sales, "scoops", []readtest.Case{{
		Name: "one does not add up", Text: "flavor,scoops,kiosk|A,2,k| a,1,k| b,1,k|B,3,k| c,3,k|C,9,k| d,4,k",
		Want: "1 1 3 9 4", Says: "line 7: this row stands above indented rows",
	}})
}

func TestASheetsOwnIndent(t *testing.T) {
	book := excelize.NewFile()
	indented, err := book.NewStyle(&excelize.Style{Alignment: &excelize.Alignment{Horizontal: "left", Indent: 1}})
	var text strings.Builder
	err = errors.Join(err,
		book.SetSheetCol("Sheet1", "A1", &[]string{"flavor", "Ices", "a", "b"}),
		book.SetCellValue("Sheet1", "B1", "scoops"),
		book.SetSheetCol("Sheet1", "B2", &[]int{3, 1, 2}),
		book.SetCellStyle("Sheet1", "A3", "A4", indented),
		book.Write(&text))
	if err != nil {
		t.Fatal(err)
	}
	f := readtest.Read(t, tables.Sales, text.String(), read.Options{Columns: inKiosk})
	if got := strings.Join(readtest.Lines(t, f.Rows, 0), "; "); got != "k a 1; k b 2" {
		t.Errorf("got %q", got)
	}
}

func TestLoneCells(t *testing.T) {
	const plain, grouped = "flavor,scoops|", "group,flavor,scoops|"
	checkInKiosk(t, []readtest.SalesCase{
		{Name: "above blanks", Text: grouped + ",a,1|Ice cream|,b,2", Rows: "a 1; b 2", Says: "3: skipped a heading"},
		{Name: "two in succession", Text: grouped + "Food,,|Ices,,|,b,2", Rows: "b 2", Says: "skipped 2 headings"},
		{Name: "above an indent", Text: plain + "a,1|Ices,|  b,2", Rows: "a 1; b 2", Says: "a heading"},
		{Name: "throughout", Text: plain + "Ices|a,1|Teas|b,2", Rows: "a 1; b 2", Says: "2 headings"},
		{Name: "only at the start", Text: plain + "z,|a,1|b,2", Rows: "a 1; b 2", Bad: 1},
		{Name: "not at the start", Text: plain + "a,1|y,|b,2|z,|c,3", Rows: "a 1; b 2; c 3", Bad: 2},
		{Name: "above nothing", Text: grouped + ",a,1|Ices,,", Rows: "a 1", Bad: 1},
		{Name: "a number", Text: grouped + "12,,|,a,1", Rows: "a 1", Bad: 1},
	})
}
