package show

import (
	"strings"

	"github.com/clipperhouse/displaywidth"
)

// gutter stands between two columns.
const gutter = "  "

// widestColumn lets one very long value run over, where it would otherwise spread every row out.
const widestColumn = 120

// grid gives each column a width, and says which are aligned to the right.
type grid struct {
	widths      []int
	alignsRight []bool
}

func newGrid(columns []string, rows [][]Cell) grid {
	var g grid
	for column, name := range columns {
		width := displaywidth.String(Visible(name))
		for _, row := range rows {
			width = max(width, displaywidth.String(Visible(row[column].Text)))
		}
		g.widths = append(g.widths, min(width, widestColumn))
		g.alignsRight = append(g.alignsRight, isNumberColumn(rows, column))
	}
	return g
}

// line returns a row with each cell padded to its column's width.
func (g grid) line(row []Cell) string {
	cells := make([]string, len(row))
	for i, c := range row {
		text := Visible(c.Text)
		padding := strings.Repeat(" ", max(g.widths[i]-displaywidth.String(text), 0))
		if g.alignsRight[i] {
			cells[i] = padding + text
		} else {
			cells[i] = text + padding
		}
	}
	return strings.TrimRight(strings.Join(cells, gutter), " ")
}

// underline returns the line under the headers.
func (g grid) underline() string {
	cells := make([]string, len(g.widths))
	for i, width := range g.widths {
		cells[i] = strings.Repeat("─", width)
	}
	return strings.Join(cells, gutter)
}
