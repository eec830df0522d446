package xlsx

import (
	"bytes"

	"github.com/tally/tally/store/internal/read/record"
)

// maxMergedText is the length of the longest value that fills its range. No name is as long, and a long note would be
// copied into every row.
const maxMergedText = 2 << 10

// mergedValue is the value of a merged range, which the range's first cell holds.
type mergedValue struct {
	cell storedCell
	// column is that of the first cell, from 0. The rows are from 1.
	column, firstRow, lastRow int
}

// mergeTracker follows the merged ranges down a sheet, as its rows are read.
type mergeTracker struct {
	// ahead has the ranges that start below the current row, the topmost first.
	ahead []mergedRange
	line  int
	// byColumn has the value of the latest range that has reached each column, or nil.
	byColumn []*mergedValue
}

// advance makes a row the current one, and takes up the ranges that start in it.
func (t *mergeTracker) advance(row *storedRow) {
	t.line = row.record.Line
	for len(t.ahead) > 0 && int(t.ahead[0].top) <= t.line {
		next := t.ahead[0]
		t.ahead = t.ahead[1:]
		// A range that starts in a row which the sheet leaves out has no value.
		if int(next.top) == t.line {
			t.takeUp(next, row)
		}
	}
}

// takeUp gives a range the value of its first cell, unless that is blank, too long or in another range.
func (t *mergeTracker) takeUp(merge mergedRange, row *storedRow) {
	firstColumn := int(merge.left) - 1
	first := row.cell(firstColumn)
	if len(first.text) == 0 || len(first.text) > maxMergedText || t.valueAt(firstColumn) != nil {
		return
	}
	first.text = bytes.Clone(first.text)
	value := &mergedValue{cell: first, column: firstColumn, firstRow: t.line, lastRow: int(merge.bottom)}
	t.byColumn = record.Lengthened(t.byColumn, int(merge.right))
	for column := firstColumn; column < int(merge.right); column++ {
		t.byColumn[column] = value
	}
}

// width returns how many columns any range has reached.
func (t *mergeTracker) width() int { return len(t.byColumn) }

// valueAt returns the value of the range that covers a column of the current row, or nil.
func (t *mergeTracker) valueAt(column int) *mergedValue {
	if column >= len(t.byColumn) {
		return nil
	}
	value := t.byColumn[column]
	if value == nil || value.lastRow < t.line {
		return nil
	}
	return value
}
