package show

import (
	"bufio"
	"cmp"
)

// A result may have no end, so only its first rows are held in memory to lay it out.
const (
	// rowsForLayout are enough to tell how wide a column is, and whether it holds numbers.
	rowsForLayout = 1000
	// rowsForChart are many more, since a bar that is not among them may not fit the scale.
	rowsForChart = 100_000
)

// stream is a table that is being written. Its rows can be read once.
type stream struct {
	*Table
	terminal Terminal
	// firstRows are those by which the columns are laid out, and a chart is scaled.
	firstRows [][]Cell

	next func() (row []Cell, err error, ok bool)
	out  *bufio.Writer
	// err is the first failure to read a row or to write to out.
	err error
}

func (s *stream) readFirstRows() {
	limit := rowsForLayout
	if s.Chart != nil {
		limit = rowsForChart
	}
	// A grid is in memory already, and its widest figures are in its last row.
	if s.Pivot != nil {
		limit = s.Pivot.RowCount
	}
	for row := range s.unreadRows {
		s.firstRows = append(s.firstRows, row)
		if len(s.firstRows) == limit {
			return
		}
	}
}

func (s *stream) isEmpty() bool { return len(s.firstRows) == 0 }

// showsEmptyText reports whether the table has no rows, and has something to say in their place.
func (s *stream) showsEmptyText() bool { return s.isEmpty() && s.Empty != "" }

// allRows yields every row, firstRows included, until reading or writing fails.
func (s *stream) allRows(yield func([]Cell) bool) {
	for _, row := range s.firstRows {
		if !yield(row) {
			return
		}
	}
	s.unreadRows(yield)
}

// markedRows is allRows, and says of each row whether it holds a grid's totals.
func (s *stream) markedRows(yield func(row []Cell, isTotal bool) bool) {
	place := 0
	for row := range s.allRows {
		if !yield(row, s.Pivot.isTotalRow(place)) {
			return
		}
		place++
	}
}

func (s *stream) unreadRows(yield func([]Cell) bool) {
	for {
		row, readErr, ok := s.next()
		// An empty write returns out's first error, which stops an endless query when the disk is full.
		_, writeErr := s.out.Write(nil)
		s.err = cmp.Or(readErr, writeErr)
		if s.err != nil || !ok {
			return
		}
		if !yield(row) {
			return
		}
	}
}
