package input

import (
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"time"

	"github.com/tally/tally/store/internal/cell"
)

// sheetReader yields a worksheet's rows. A number styled as a date or time
// comes as the text that a CSV would hold.
type sheetReader struct {
	book   *workbook
	sheet  *sheet
	part   *xmlPart
	covers covers

	record, shown Record
	cells         []sheetCell // those of record
	texts         []byte      // their bytes
}

// sheetCell is a cell as a workbook stores it.
type sheetCell struct {
	text []byte
	kind Kind
	// style is nil unless the cell is a number.
	style   *style
	formula bool
}

func (s *sheetReader) cellAt(column int) sheetCell {
	if column >= len(s.cells) {
		return sheetCell{}
	}
	return s.cells[column]
}

func (s *sheetReader) Next() (*Record, error) {
	for {
		e, _, err := s.part.child(0)
		if err == nil && e.Name.Local == "row" {
			err = s.readRow(e)
			if err == nil {
				s.covers.advance(&s.record, s.cellAt)
				return &s.record, nil
			}
		}
		if errors.Is(err, io.EOF) {
			return nil, err
		} else if err != nil {
			return nil, damaged("xlsx", err)
		}
	}
}

func (s *sheetReader) readRow(row xml.StartElement) error {
	r := &s.record
	line, _ := strconv.Atoi(attribute(row, "r"))
	r.reset(max(line, r.Line+1))
	r.sheet, s.cells, s.texts = s, s.cells[:0], s.texts[:0]
	for depth, column := len(s.part.open), 0; ; {
		e, ok, err := s.part.child(depth)
		if !ok || err != nil {
			return err
		}
		if e.Name.Local != "c" {
			continue
		}
		column = columnOf(attribute(e, "r"), column+1)
		if column > MaxColumns {
			return tooManyColumns(r.Line)
		}
		start := len(s.texts)
		c, err := s.readCell(e)
		if err != nil {
			return err
		}
		if len(s.texts) > MaxRecord {
			return recordTooLong(r.Line)
		}
		if len(s.texts) > start {
			c.text = s.texts[start:]
			r.Set(column-1, c.text, c.kind)
			for len(s.cells) < column {
				s.cells = append(s.cells, sheetCell{})
			}
			s.cells[column-1] = c
		}
	}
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

// readCell appends the cell's text to s.texts, and returns the cell without it.
func (s *sheetReader) readCell(element xml.StartElement) (c sheetCell, err error) {
	start := len(s.texts)
	hasValue := false
	for depth, more := len(s.part.open), true; more; {
		var e xml.StartElement
		e, more, err = s.part.child(depth)
		switch e.Name.Local {
		case "v":
			s.texts, err = s.part.text(s.texts[:start])
			hasValue = true
		case "is":
			s.texts, err = s.part.richText(s.texts[:start])
		case "f":
			c.formula = true
		}
		if err != nil {
			return c, err
		}
	}
	value, cellType := s.texts[start:], attribute(element, "t")
	switch {
	// A formula may have the empty text as its result.
	case len(value) == 0 && c.formula && (!hasValue || cellType != "str"):
		s.texts, c.kind = append(s.texts, noResult...), NoValue
	case len(value) == 0:
	case cellType == "e":
		c.kind = NoValue
	case cellType == "b":
		s.texts = strconv.AppendBool(s.texts[:start], value[0] != '0')
	case cellType == "s":
		index, ok := cell.Digits(value)
		if !ok {
			return c, errors.New("a cell refers to its text by something that is no number")
		}
		s.texts, err = s.book.shared.appendText(s.texts[:start], index)
	case cellType == "" || cellType == "n":
		style := s.book.style(attribute(element, "s"))
		if style.isMoment && s.rewriteMoment(start) {
			break
		}
		if style.label != "" {
			s.texts = append(s.texts, " "+style.label...)
		}
		c.kind, c.style = Number, style
	}
	return c, err
}

// rewriteMoment turns the number at the end of s.texts into a date or a time, and reports whether it is one.
func (s *sheetReader) rewriteMoment(start int) bool {
	const lastDay = 2958465 // 9999-12-31
	days, err := strconv.ParseFloat(string(s.texts[start:]), 64)
	layout := time.DateTime
	switch {
	case err != nil || !(days >= 0 && days <= lastDay):
		return false
	case days < 1:
		layout = time.TimeOnly
	case days == float64(int(days)):
		layout = time.DateOnly
	}
	s.texts = cell.SerialTime(days, s.book.from1904).AppendFormat(s.texts[:start], layout)
	return true
}
