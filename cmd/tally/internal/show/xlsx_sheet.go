package show

import (
	"errors"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

const (
	// mostSheetDigits is how long a whole number can be before a spreadsheet rounds it.
	mostSheetDigits = 15
	// firstSheetMonth is the first month whose days all spreadsheets count alike. Excel has a 29 February 1900.
	firstSheetMonth = "1900-03"
	// columnMargin is added to a column's width, in characters, since a sheet's font has some wide letters.
	columnMargin = 3
)

// sheet takes a table's rows in order. The first is the header.
type sheet struct {
	writer *excelize.StreamWriter
	styles sheetStyles
	// pivot is nil unless the table is a grid, and gridStyles are then those that it adds.
	pivot      *Pivot
	gridStyles gridStyles
	// holdsDates is set for each column whose first rows hold nothing else.
	holdsDates []bool
	rowsAdded  int
}

// sheetStyles are the ids that a workbook has given to the styles of cells.
type sheetStyles struct{ header, twoPlaces, date, dateAndTime int }

func newSheet(book *excelize.File, name string, pivot *Pivot) (*sheet, error) {
	writer, err := book.NewStreamWriter(name)
	if err != nil {
		return nil, err
	}
	s := &sheet{writer: writer, pivot: pivot}
	for _, wanted := range []struct {
		id    *int
		style excelize.Style
	}{
		{&s.styles.header, excelize.Style{Font: boldFont()}},
		{&s.styles.twoPlaces, excelize.Style{CustomNumFmt: new("0.00")}},
		{&s.styles.date, excelize.Style{CustomNumFmt: new("yyyy-mm-dd")}},
		{&s.styles.dateAndTime, excelize.Style{CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")}},
	} {
		*wanted.id, err = book.NewStyle(&wanted.style)
		if err != nil {
			return nil, err
		}
	}
	if pivot != nil {
		s.gridStyles, err = newGridStyles(book)
	}
	return s, err
}

func boldFont() *excelize.Font { return &excelize.Font{Bold: true, Family: "Calibri", Size: 11} }

// layOut fits the columns to some rows, and keeps the header in view. It must come before any row is added.
func (s *sheet) layOut(columns []string, rows [][]Cell) error {
	for column, width := range newGrid(columns, rows).widths {
		if err := s.writer.SetColWidth(column+1, column+1, float64(width+columnMargin)); err != nil {
			return err
		}
		s.holdsDates = append(s.holdsDates, isDateColumn(rows, column))
	}
	if s.pivot != nil {
		return s.freezeHeaderAndNames()
	}
	return s.writer.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
}

func (s *sheet) addRow(row []Cell) error {
	s.rowsAdded++
	if s.rowsAdded > excelize.TotalRows {
		return errors.New("a sheet holds 1,048,576 rows, and this result has more; a CSV file has no such limit")
	}
	cells := make([]any, len(row))
	for column, c := range row {
		c.Text = textForXML(c.Text)
		// excelize would cut it short without a word.
		if isTooLongForSheet(c.Text) {
			return errors.New("a cell holds 32,767 characters, and a value here has more; a CSV file has no such limit")
		}
		switch {
		case s.pivot != nil:
			cells[column] = s.gridCell(c, column, len(row))
		case c.Kind != Null:
			cells[column] = s.styledCell(c, column)
		}
	}
	return s.writer.SetRow("A"+strconv.Itoa(s.rowsAdded), cells)
}

// styledCell returns a cell as a number or a date if a sheet can hold it so, and otherwise as text.
func (s *sheet) styledCell(c Cell, column int) excelize.Cell {
	_, fraction, _ := strings.Cut(c.Text, ".")
	isHeader := s.rowsAdded == 1
	switch {
	case isHeader:
		return excelize.Cell{StyleID: s.styles.header, Value: c.Text}
	case c.Kind == Number && len(fraction) == 2:
		return excelize.Cell{StyleID: s.styles.twoPlaces, Value: c.Float()}
	case c.Kind == Number && isSheetNumber(c.Text):
		return excelize.Cell{Value: c.Float()}
	case !s.holdsDates[column]:
		return excelize.Cell{Value: c.Text}
	}
	date, isDate := sheetDate(c.Text)
	switch {
	case !isDate:
		return excelize.Cell{Value: c.Text}
	case len(c.Text) == len(time.DateOnly):
		return excelize.Cell{StyleID: s.styles.date, Value: date}
	}
	return excelize.Cell{StyleID: s.styles.dateAndTime, Value: date}
}

func isDateColumn(rows [][]Cell, column int) bool {
	for _, row := range rows {
		_, isDate := sheetDate(row[column].Text)
		if !isDate && row[column].Kind != Null {
			return false
		}
	}
	return true
}

// sheetDate returns the date that some text is, and whether it is one that a spreadsheet can hold.
func sheetDate(text string) (time.Time, bool) {
	if text < firstSheetMonth {
		return time.Time{}, false
	}
	for _, layout := range []string{time.DateOnly, time.DateTime, "2006-01-02T15:04:05Z"} {
		if date, err := time.Parse(layout, text); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}

// isSheetNumber reports whether a spreadsheet can hold a number as it is.
func isSheetNumber(number string) bool {
	unsigned := strings.TrimPrefix(number, "-")
	isWhole := !strings.ContainsAny(unsigned, ".e")
	if isWhole {
		return len(unsigned) <= mostSheetDigits
	}
	return unsigned != infinity
}

// isTooLongForSheet counts as a spreadsheet does, in UTF-16. Text has no more of those units than it has bytes.
func isTooLongForSheet(text string) bool {
	return len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars
}

// textForXML returns text as it is or, if it has a control character that XML cannot hold, with escapes.
func textForXML(text string) string {
	isForbidden := func(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\r", r) }
	if strings.ContainsFunc(text, isForbidden) {
		return Visible(text)
	}
	return text
}
