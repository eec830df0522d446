package input

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/tally/tally/store/internal/cell"
)

// sheetReader yields a worksheet's rows. A number styled as a date or time
// comes as the text that a CSV would hold.
type sheetReader struct {
	book   *workbook
	sheet  *sheet
	xml    *xmlReader
	covers covers
	// far has the places of the columns past nearColumns that are in use.
	far map[int]int

	record, shown Record
	cells         []sheetCell // those of record
	texts         []byte      // their bytes
}

// nearColumns reaches to column ZZ. The columns past it are closed up in the order of
// their first use, so that a stray cell at a sheet's edge does not make every row 16,384 wide.
const nearColumns = 702

// sheetCell is a cell as a workbook stores it.
type sheetCell struct {
	text []byte
	kind Kind
	// format is nil unless the cell is a number.
	format  *numberFormat
	formula bool
}

func (s *sheetReader) cellAt(column int) sheetCell {
	if column >= len(s.cells) {
		return sheetCell{}
	}
	return s.cells[column]
}

func (s *sheetReader) Next() (*Record, error) {
	for name, e := range s.xml.rest() {
		if name == "row" {
			err := s.readRow(e)
			s.covers.advance(&s.record, s.cellAt)
			return &s.record, damaged(XLSX, err)
		}
	}
	if errors.Is(s.xml.err, io.EOF) {
		return nil, io.EOF
	}
	return nil, damaged(XLSX, s.xml.err)
}

func (s *sheetReader) readRow(row xml.StartElement) error {
	r := &s.record
	line, _ := strconv.Atoi(attribute(row, "r"))
	r.reset(max(line, r.Line+1))
	r.sheet, s.cells, s.texts = s, s.cells[:0], s.texts[:0]
	column := 0
	for name, e := range s.xml.inside() {
		if name != "c" {
			continue
		}
		column = columnOf(attribute(e, "r"), column+1)
		c, err := s.readCell(e)
		switch {
		case err != nil:
			return err
		case column > MaxColumns:
			return tooManyColumns(r.Line)
		case len(s.texts) > MaxRecord:
			return recordTooLong(r.Line)
		case len(cell.Trim(c.text)) > 0:
			place := s.place(column)
			r.Set(place, c.text, c.kind)
			s.cells = lengthened(s.cells, place+1)
			s.cells[place] = c
		}
	}
	return s.xml.err
}

// place returns the index in a record of a column that is numbered from 1.
func (s *sheetReader) place(column int) int {
	if column <= nearColumns {
		return column - 1
	}
	if s.far[column] == 0 {
		s.far[column] = nearColumns + len(s.far)
	}
	return s.far[column]
}

// columnOf returns the column, from 1, of a reference such as C7.
func columnOf(reference string, otherwise int) (column int) {
	for _, c := range []byte(reference) {
		c |= 0x20
		if c >= 'a' && c <= 'z' && column <= MaxColumns {
			column = column*26 + int(c-'a') + 1
		}
	}
	if column == 0 {
		return otherwise
	}
	return column
}

// readCell reads the cell that has just started. Its text is at the end of s.texts.
func (s *sheetReader) readCell(e xml.StartElement) (c sheetCell, err error) {
	start, hasValue := len(s.texts), false
	for name := range s.xml.inside() {
		switch name {
		case "v":
			s.texts, hasValue = appendCellText(s.texts[:start], s.xml), true
		case "is":
			s.texts = appendRichText(s.texts[:start], s.xml)
		case "f":
			c.formula = true
		}
	}
	before, value := s.texts[:start], s.texts[start:]
	switch cellType := attribute(e, "t"); {
	// A formula may have the empty text as its result.
	case len(value) == 0 && c.formula && (!hasValue || cellType != "str"):
		s.texts, c.kind = append(before, noResult...), NoValue
	case len(value) == 0:
	case cellType == "e":
		c.kind = NoValue
	case cellType == "b":
		s.texts = strconv.AppendBool(before, value[0] != '0')
	case cellType == "s":
		s.texts, err = s.book.strings.appendText(before, string(value))
	case cellType == "" || cellType == "n":
		format := s.book.style(attribute(e, "s"))
		if text, ok := appendMoment(before, value, format, s.book.from1904); ok {
			s.texts = text
		} else {
			c.kind, c.format = Number, format
		}
	}
	c.text = s.texts[start:]
	return c, err
}

// appendMoment writes a number as the date, time or duration that its format makes of it, if any.
func appendMoment(out, number []byte, format *numberFormat, from1904 bool) ([]byte, bool) {
	if !format.isMoment {
		return nil, false
	}
	const lastDay = 2958465 // 9999-12-31
	days, err := strconv.ParseFloat(string(number), 64)
	switch {
	case err != nil || !(days >= 0 && days <= lastDay):
		return nil, false
	case days < 1 || format.isElapsed:
		seconds := int64(math.Round(days * 24 * 3600))
		return fmt.Appendf(out, "%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60), true
	case days == math.Trunc(days):
		return cell.SerialTime(days, from1904).AppendFormat(out, time.DateOnly), true
	}
	return cell.SerialTime(days, from1904).AppendFormat(out, time.DateTime), true
}
