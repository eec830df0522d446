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
	part   *xmlPart
	record Record
	texts  []byte // the bytes of the record's cells
}

func (s *sheetReader) Next() (*Record, error) {
	for {
		e, _, err := s.part.child(0)
		if err == nil && e.Name.Local == "row" {
			err = s.readRow(e)
			if err == nil {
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
	s.texts = s.texts[:0]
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
		kind, err := s.readCell(e)
		if err != nil {
			return err
		}
		if len(s.texts) > MaxRecord {
			return recordTooLong(r.Line)
		}
		if len(s.texts) > start {
			for len(r.Cells) < column {
				r.Cells, r.Kinds = append(r.Cells, nil), append(r.Kinds, Text)
			}
			r.Cells[column-1], r.Kinds[column-1] = s.texts[start:], kind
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

// readCell appends the cell's text to s.texts.
func (s *sheetReader) readCell(c xml.StartElement) (kind Kind, err error) {
	start, formula, saved := len(s.texts), false, false
	for depth, more := len(s.part.open), true; more; {
		var e xml.StartElement
		e, more, err = s.part.child(depth)
		switch e.Name.Local {
		case "v":
			s.texts, err = s.part.text(s.texts[:start])
			saved = true
		case "is":
			s.texts, err = s.part.richText(s.texts[:start])
		case "f":
			formula = true
		}
		if err != nil {
			return 0, err
		}
	}
	value, cellType := s.texts[start:], attribute(c, "t")
	switch {
	case len(value) == 0 && formula && (!saved || cellType != "str"):
		s.texts = append(s.texts, "a formula with no saved result"...)
		return NoValue, nil
	case len(value) == 0:
	case cellType == "e":
		return NoValue, nil
	case cellType == "b":
		s.texts = strconv.AppendBool(s.texts[:start], value[0] != '0')
	case cellType == "s":
		index, ok := cell.Digits(value)
		if !ok {
			return 0, errors.New("a cell refers to its text by something that is no number")
		}
		s.texts, err = s.book.appendText(s.texts[:start], index)
	case cellType == "" || cellType == "n":
		return s.restyle(start, attribute(c, "s")), nil
	}
	return Text, err
}

// restyle rewrites the number at the end of s.texts if its style makes it a date, a time or a distance.
func (s *sheetReader) restyle(start int, styleIndex string) Kind {
	index, _ := cell.Digits([]byte(styleIndex))
	if index >= int64(len(s.book.styles)) || s.book.styles[index] == plainStyle {
		return Number
	}
	if unit := s.book.styles[index]; unit != dateStyle && unit != timeStyle {
		s.texts = append(s.texts, " "+unit...)
		return Number
	}
	const lastDay = 2958465 // 9999-12-31
	days, err := strconv.ParseFloat(string(s.texts[start:]), 64)
	layout := time.DateTime
	switch {
	case err != nil || !(days >= 0 && days <= lastDay):
		return Number
	case days < 1:
		layout = time.TimeOnly
	case days == float64(int(days)):
		layout = time.DateOnly
	}
	s.texts = cell.SerialTime(days, s.book.from1904).AppendFormat(s.texts[:start], layout)
	return Text
}
