package render

import (
	"bufio"
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// writeXLSX puts the bare table on the first sheet, ready to sort, and what explains it on the second.
func writeXLSX(out *bufio.Writer, s *stream) error {
	book := excelize.NewFile()
	defer book.Close()
	_, err := book.NewSheet("About")
	if err := cmp.Or(err, book.SetSheetName("Sheet1", "Report")); err != nil {
		return err
	}
	about := &stream{Table: &Table{Columns: []string{s.heading()}}}
	for _, note := range s.Notes {
		about.first = append(about.first, textRow(note))
	}
	about.all = slices.Values(about.first)
	if err := cmp.Or(writeSheet(book, "Report", s), writeSheet(book, "About", about)); err != nil {
		return err
	}
	return book.Write(out)
}

// sheet takes a table's rows in order.
type sheet struct {
	*excelize.StreamWriter
	rows int
	// These are styles.
	bold, twoPlaces, day, moment int
	// isDate is set for the columns whose first rows hold only dates.
	isDate []bool
}

func writeSheet(book *excelize.File, name string, s *stream) error {
	w, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	style := func(style excelize.Style) int {
		id, failure := book.NewStyle(&style)
		err = cmp.Or(err, failure)
		return id
	}
	sheet := &sheet{
		StreamWriter: w,
		bold:         style(excelize.Style{Font: &excelize.Font{Bold: true, Family: "Calibri", Size: 11}}),
		twoPlaces:    style(excelize.Style{CustomNumFmt: new("0.00")}),
		day:          style(excelize.Style{CustomNumFmt: new("yyyy-mm-dd")}),
		moment:       style(excelize.Style{CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")}),
	}
	for i, width := range newGrid(s.Columns, s.first).widths {
		err = cmp.Or(err, w.SetColWidth(i+1, i+1, float64(width+3)))
		sheet.isDate = append(sheet.isDate, !slices.ContainsFunc(s.first, func(row []Cell) bool {
			return row[i].Kind != Null && dateOf(row[i]).IsZero()
		}))
	}
	frozen := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := cmp.Or(err, w.SetPanes(frozen), sheet.add(textRow(s.Columns...))); err != nil {
		return err
	}
	for row := range s.all {
		if err := sheet.add(row); err != nil {
			return err
		}
	}
	return w.Flush()
}

func (s *sheet) add(row []Cell) error {
	s.rows++
	if s.rows > excelize.TotalRows {
		return errors.New("a sheet holds 1,048,576 rows, and this result has more; a CSV file has no such limit")
	}
	cells := make([]any, len(row))
	for i, c := range row {
		c.Text = forXML(c.Text)
		// excelize would cut it short without a word.
		if len(c.Text) > excelize.TotalCellChars && len(utf16.Encode([]rune(c.Text))) > excelize.TotalCellChars {
			return errors.New("a cell holds 32,767 characters, and a value here has more; a CSV file has no such limit")
		}
		if c.Kind != Null {
			cells[i] = s.cell(c, s.isDate[i])
		}
	}
	return s.SetRow("A"+strconv.Itoa(s.rows), cells)
}

func (s *sheet) cell(c Cell, isDate bool) excelize.Cell {
	_, fraction, _ := strings.Cut(c.Text, ".")
	switch {
	case s.rows == 1:
		return excelize.Cell{StyleID: s.bold, Value: c.Text}
	case c.Kind == Number && len(fraction) == 2:
		return excelize.Cell{StyleID: s.twoPlaces, Value: c.Float()}
	case c.Kind == Number && fitsSheet(c.Text):
		return excelize.Cell{Value: c.Float()}
	case !isDate || dateOf(c).IsZero():
		return excelize.Cell{Value: c.Text}
	case len(c.Text) == len(time.DateOnly):
		return excelize.Cell{StyleID: s.day, Value: dateOf(c)}
	}
	return excelize.Cell{StyleID: s.moment, Value: dateOf(c)}
}

// dateOf returns the date that a cell holds, or the zero time. Spreadsheets disagree about days before March 1900.
func dateOf(c Cell) time.Time {
	for _, layout := range []string{time.DateOnly, time.DateTime, "2006-01-02T15:04:05Z"} {
		if date, err := time.Parse(layout, c.Text); err == nil && c.Text >= "1900-03" {
			return date
		}
	}
	return time.Time{}
}

// fitsSheet reports whether a spreadsheet can hold a number. It would round a whole one of over 15 digits, and has no infinity.
func fitsSheet(number string) bool {
	if strings.ContainsAny(number, ".e") {
		return !strings.HasSuffix(number, "e999")
	}
	return len(strings.TrimPrefix(number, "-")) <= 15
}

// forXML returns text as it is or, if it has a control character that XML cannot hold, with escapes.
func forXML(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\r", r) }) {
		return Visible(text)
	}
	return text
}
