package show_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// gridOfMoney has a kiosk that is called Total, and a flavor that is called total.
func gridOfMoney(t *testing.T) *show.Table {
	t.Helper()
	report, err := store.FindReport("kiosk-revenue")
	if err != nil {
		t.Fatal(err)
	}
	money := func(x float64) store.Value { return store.Value{Kind: store.Real, Real: x} }
	row := store.GridRow{Figures: []store.Value{money(1200.5), money(0)}, Total: money(1200.5)}
	total := row
	row.Names = []store.Value{{Kind: store.Text, Text: "Total"}}
	grid := &store.Grid{
		Subject: report.Subject,
		Groups:  []string{"Mint", "total"},
		AddsUp:  true,
		Rows:    []store.GridRow{row},
		Total:   &total,
	}
	return show.PivotTable(report, grid, store.Selection{By: "flavor"})
}

func TestOnlyTheLastRowOfAGridIsMarkedAsItsTotals(t *testing.T) {
	for format, want := range map[string]string{
		"json":     `{"kiosk": "Total", "Mint": 1200.50, "total (flavor)": 0.00, "total": 1200.50},`,
		"markdown": "| Total | 1200.50 | 0.00 | 1200.50 |\n| **Total** | **1200.50** | **0.00** | **1200.50** |\n",
		"table":    "1200.50\n─────  ───────  ──────────────  ───────\nTotal  1200.50",
		"html":     "</tr>\n" + `<tr class="total"><td>Total</td><td class="n">1,200.50</td>`,
	} {
		if got := written(t, format, gridOfMoney(t)); strings.Count(got, want) != 1 {
			t.Errorf("%s does not hold %q once:\n%s", format, want, got)
		}
	}
	page := written(t, "html", gridOfMoney(t))
	if strings.Count(page, `<tr class="total">`) != 1 || !strings.Contains(page, "position: sticky") {
		t.Errorf("the page lacks a fixed heading, or one row of totals:\n%s", page)
	}
}

func TestASheetKeepsAGridsHeadingsInViewAndMarksItsTotals(t *testing.T) {
	book := workbookOf(t, gridOfMoney(t))
	panes, err := book.GetPanes("Report")
	if err != nil || !panes.Freeze || panes.XSplit != 1 || panes.YSplit != 1 {
		t.Errorf("the panes are %+v: %v", panes, err)
	}
	for cell, want := range map[string]bool{"A2": false, "B2": false, "D2": true, "A3": true, "B3": true, "D3": true} {
		id, _ := book.GetCellStyle("Report", cell)
		style, _ := book.GetStyle(id)
		if isBold := style.Font != nil && style.Font.Bold; isBold != want {
			t.Errorf("%s is bold: %v", cell, isBold)
		}
	}
	if shown, _ := book.GetCellValue("Report", "D3"); shown != "1200.50" {
		t.Errorf("the total is shown as %s", shown)
	}
	if sheet := firstSheet(t, written(t, "xlsx", gridOfMoney(t))); strings.Count(sheet, "<v>1200.5</v>") != 4 {
		t.Errorf("not all the figures are numbers:\n%s", sheet)
	}
}

func TestAGridIsPrintedOnePageWideIfItCanThenBeRead(t *testing.T) {
	for columns, want := range map[int]bool{16: true, 17: false} {
		table := &show.Table{Columns: make([]string, columns), Rows: show.Rows(nil), Pivot: &show.Pivot{NameColumns: 1}}
		sheet := firstSheet(t, written(t, "xlsx", table))
		if fits := strings.Contains(sheet, `fitToPage="true"`); fits != want {
			t.Errorf("%d columns are fitted to the page: %v", columns, fits)
		}
	}
}
