package show

import (
	"slices"

	"github.com/tally/tally/store"
)

// The names of a grid's last column and last row.
const (
	totalColumn = "total"
	totalRow    = "Total"
)

// Pivot says where the names and the totals are in a table that has a column for each group.
type Pivot struct {
	// NameColumns counts the columns at the left that say what a row is about.
	NameColumns int
	// HasTotals is set if the last column holds totals, and so does the last of the RowCount rows. They are known by
	// their place, since a kiosk may be called Total.
	HasTotals bool
	RowCount  int
}

// isTotalRow takes a row's place from 0. It may be called on nil, as may isTotalColumn.
func (p *Pivot) isTotalRow(row int) bool { return p != nil && p.HasTotals && row == p.RowCount-1 }

func (p *Pivot) isTotalColumn(column, columns int) bool {
	return p != nil && p.HasTotals && column == columns-1
}

// PivotTable lays out the grid that a report gives for a selection. Its one note says what the figures are.
func PivotTable(report store.Definition, grid *store.Grid, selection store.Selection) *Table {
	rows := grid.Rows
	if grid.Total != nil {
		total := *grid.Total
		total.Names = make([]store.Value, len(grid.Subject))
		total.Names[0] = store.Value{Kind: store.Text, Text: totalRow}
		rows = append(slices.Clip(rows), total)
	}
	columns := pivotColumns(grid, selection.By)
	// Each figure is written as it is in the report's own column.
	figures := slices.Repeat([]string{report.Figure}, len(columns)-len(grid.Subject))
	result := &store.Result{Columns: slices.Concat(grid.Subject, figures)}
	result.Rows = func(yield func([]store.Value, error) bool) {
		for _, row := range rows {
			values := slices.Concat(row.Names, row.Figures)
			if grid.AddsUp {
				values = append(values, row.Total)
			}
			if !yield(values, nil) {
				return
			}
		}
	}
	figure := withUnit(report.Figure, report.UnitOf(report.Figure, selection))
	return &Table{
		Title:   report.Title,
		Notes:   []string{"Figures: " + figure + " by " + selection.By},
		Empty:   report.Empty,
		Columns: columns,
		Rows:    ReportTable(report, result, false).Rows,
		Pivot:   &Pivot{NameColumns: len(grid.Subject), HasTotals: grid.AddsUp, RowCount: len(rows)},
	}
}

// pivotColumns returns a grid's headings. A group that has the name of one of the other columns gets its kind after it,
// so that a program that asks for the total does not get a kiosk of that name.
func pivotColumns(grid *store.Grid, by string) []string {
	var total []string
	if grid.AddsUp {
		total = []string{totalColumn}
	}
	groups := slices.Clone(grid.Groups)
	for i, label := range groups {
		if slices.Contains(grid.Subject, label) || slices.Contains(total, label) {
			groups[i] += " (" + by + ")"
		}
	}
	return slices.Concat(grid.Subject, groups, total)
}
