package show

import (
	"bufio"
	"iter"
	"slices"

	"github.com/xuri/excelize/v2"
)

// writeXLSX puts the bare table on the first sheet, ready to sort, and what explains it on the second.
func writeXLSX(out *bufio.Writer, s *stream) error {
	book := excelize.NewFile()
	defer book.Close()
	if _, err := book.NewSheet("About"); err != nil {
		return err
	}
	if err := book.SetSheetName("Sheet1", "Report"); err != nil {
		return err
	}
	if err := writeSheet(book, "Report", s.Table, s.firstRows, s.allRows); err != nil {
		return err
	}
	var notes [][]Cell
	for _, note := range s.Notes {
		notes = append(notes, textRow(note))
	}
	about := &Table{Columns: []string{s.heading()}}
	if err := writeSheet(book, "About", about, notes, slices.Values(notes)); err != nil {
		return err
	}
	return book.Write(out)
}

// writeSheet writes a table's header and all the rows, in columns that fit the first of them.
func writeSheet(book *excelize.File, name string, t *Table, firstRows [][]Cell, all iter.Seq[[]Cell]) error {
	if t.Pivot != nil {
		if err := layOutForPrint(book, name, len(t.Columns)); err != nil {
			return err
		}
	}
	sheet, err := newSheet(book, name, t.Pivot)
	if err != nil {
		return err
	}
	if err := sheet.layOut(t.Columns, firstRows); err != nil {
		return err
	}
	if err := sheet.addRow(textRow(t.Columns...)); err != nil {
		return err
	}
	for row := range all {
		if err := sheet.addRow(row); err != nil {
			return err
		}
	}
	return sheet.writer.Flush()
}
