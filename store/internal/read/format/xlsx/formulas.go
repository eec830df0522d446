package xlsx

import (
	"errors"
	"io"

	"github.com/tally/tally/store/internal/read/record"
)

const (
	// noResult is the text of a cell whose formula was never computed.
	noResult     = "a formula with no saved result"
	noResultHint = "open the workbook in Excel or LibreOffice, " +
		"recalculate it (Ctrl+Alt+F9 or Ctrl+Shift+F9) and save it"
)

// formulaChecker tells which of a sheet's formulas were never computed.
//
// Some writers put 0 for every result, and ask to have the workbook computed when it is opened. Others ask the same,
// but have saved real results. Any result other than 0 in a column proves that.
type formulaChecker struct {
	// doubtsZeros is set if the workbook asks to be computed when it is opened.
	doubtsZeros bool
	openSheet   func() (*rowReader, error)
	// computedColumns holds the columns that have a result other than 0. It is nil until a zero is in doubt.
	computedColumns map[int]bool
}

// lacksResult reports whether the formula of a cell in a column was never computed. It may take a pass over the sheet.
func (f *formulaChecker) lacksResult(c storedCell, column int) (bool, error) {
	if c.kind == record.NoValue {
		return string(c.text) == noResult, nil
	}
	if !f.doubtsZeros || !isZero(c) {
		return false, nil
	}
	if f.computedColumns == nil {
		if err := f.findComputedColumns(); err != nil {
			return false, err
		}
	}
	return !f.computedColumns[column], nil
}

func (f *formulaChecker) findComputedColumns() error {
	rows, err := f.openSheet()
	if err != nil {
		return err
	}
	computed := map[int]bool{}
	for {
		_, err := rows.Next()
		if errors.Is(err, io.EOF) {
			f.computedColumns = computed
			return nil
		}
		if err != nil {
			return err
		}
		for column, c := range rows.row.cells {
			if c.hasFormula && c.kind != record.NoValue && !isZero(c) {
				computed[column] = true
			}
		}
	}
}

// isZero reports whether a cell is the number 0, or is shown as midnight.
func isZero(c storedCell) bool {
	if string(c.text) == "00:00:00" {
		return true
	}
	return c.kind == record.Number && string(c.text) == "0"
}
