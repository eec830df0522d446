package input

// noResult stands for a formula that was never computed.
const noResult = "a formula with no saved result"

const noResultHint = "open the workbook in Excel or LibreOffice, recalculate it (Ctrl+Alt+F9 or Ctrl+Shift+F9) and save it"

// isUncomputed reports whether a formula lacks a result. Some writers put 0 for
// every result and ask to have the workbook computed when it is opened. Others
// ask the same but do compute, which any other result in the column proves.
func (s *sheetReader) isUncomputed(c sheetCell, column int) (bool, error) {
	if c.kind == NoValue {
		return string(c.text) == noResult, nil
	}
	if !s.book.computeOnLoad || !c.isZero() {
		return false, nil
	}
	if s.sheet.computed == nil {
		computed, err := s.book.computedColumns(s.sheet)
		if err != nil {
			return false, err
		}
		s.sheet.computed = computed
	}
	return !s.sheet.computed[column], nil
}

// isZero reports whether a number is 0, or is shown as midnight.
func (c sheetCell) isZero() bool {
	return c.format != nil && string(c.text) == "0" || string(c.text) == "00:00:00"
}

// computedColumns returns the columns in which a formula has a result other than 0.
func (w *workbook) computedColumns(of *sheet) (map[int]bool, error) {
	s, err := w.openSheet(of)
	computed := map[int]bool{}
	for err == nil {
		_, err = s.Next()
		for column := 0; err == nil && column < len(s.record.Cells); column++ {
			if c := s.cellAt(column); c.formula && c.kind != NoValue && !c.isZero() {
				computed[column] = true
			}
		}
	}
	return computed, unlessEOF(err)
}
