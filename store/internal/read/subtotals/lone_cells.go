package subtotals

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
)

// loneCells finds the headings that are a word or two alone in their row, above a group of rows:
//
//	Category  Item  Qty
//	Ices
//	          Mint    3
//
// A row that has lost its other cells looks the same. So a lone cell is a heading only if the row below it is set off
// from it, by a blank or an indent, or if the table starts with one and has more.
type loneCells struct {
	peeker *peek.Peeker
	// pending are the lone cells since the latest row.
	pending []loneCell
	sawRow  bool
	// setOff holds the lines of those that are set off from a row below, and others those of the rest above a row.
	setOff, others []int
	startsTable    bool
}

type loneCell struct{ line, column, indent int }

// seeBad notes a record that did not parse.
func (l *loneCells) seeBad(r *record.Record) {
	column, isLone := loneColumn(r)
	if !isLone || len(l.pending)+len(l.setOff)+len(l.others) >= mostCandidates {
		return
	}
	l.startsTable = l.startsTable || !l.sawRow
	l.pending = append(l.pending, loneCell{line: r.Line, column: column, indent: indentOf(r, l.peeker)})
}

// loneColumn returns the column of a record's one cell, if it has just one and that is neither a number nor a date.
func loneColumn(r *record.Record) (column int, isLone bool) {
	column = -1
	for i, text := range r.Cells {
		if len(cell.Trim(text)) == 0 {
			continue
		}
		if column >= 0 {
			return 0, false
		}
		column = i
	}
	if column < 0 || r.Multiline {
		return 0, false
	}
	text := cell.Trim(r.Cells[column])
	isFigure := notation.LooksLikeNumber(text) || notation.LooksLikeDate(text)
	return column, !isFigure && len(text) <= longestLabel
}

// seeRow notes a record that has an amount.
func (l *loneCells) seeRow(r *record.Record) {
	l.sawRow = true
	for _, lone := range l.pending {
		isBlankBelow := len(cell.Trim(r.Cell(lone.column))) == 0
		if isBlankBelow || indentOf(r, l.peeker) > lone.indent {
			l.setOff = append(l.setOff, lone.line)
		} else {
			l.others = append(l.others, lone.line)
		}
	}
	l.pending = l.pending[:0]
}

// headings returns the lines of the headings.
func (l *loneCells) headings() []int {
	if all := slices.Concat(l.setOff, l.others); l.startsTable && len(all) > 1 {
		return all
	}
	return l.setOff
}
