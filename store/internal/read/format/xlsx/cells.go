package xlsx

import (
	"math"
	"strconv"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/format/xmlscan"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

// storedCell is a cell as the workbook stores it. A number that is styled as a date or a time has the text that a CSV
// would hold.
type storedCell struct {
	indent uint8
	text   []byte
	kind   record.Kind
	// format is nil unless the cell is a number.
	format     *numberFormat
	hasFormula bool
}

// The types of cell, as the attribute t gives them. A cell with no type is a number.
const (
	numberType       = "n"
	sharedStringType = "s"
	formulaTextType  = "str"
	booleanType      = "b"
	errorType        = "e"
)

// cellTag is what the attributes of a cell say.
type cellTag struct {
	// column is 0 if the cell does not say where it stands.
	column   int
	cellType string
	style    int64
}

// readCellTag reads the attributes of the cell that has just started.
func readCellTag(scanner *xmlscan.Scanner) (tag cellTag) {
	for name, value := range scanner.Attributes {
		switch string(name) {
		case "r":
			tag.column = columnOf(value)
		case "t":
			tag.cellType = string(value)
		case "s":
			tag.style, _ = cell.Digits(value)
		}
	}
	return tag
}

// cellParser reads the cells of one row after another.
type cellParser struct {
	strings  *sharedStrings
	styles   styles
	from1904 bool
	// texts holds the texts of the current row's cells, end to end.
	texts []byte
}

// startRow frees the texts of the cells that have been parsed, so that their room is used again.
func (p *cellParser) startRow() { p.texts = p.texts[:0] }

// rowBytes returns the length of the current row's texts so far.
func (p *cellParser) rowBytes() int { return len(p.texts) }

// parse reads the cell that has just started.
func (p *cellParser) parse(scanner *xmlscan.Scanner, tag cellTag) (storedCell, error) {
	var c storedCell
	start := len(p.texts)
	hasValue := false
	for name := range scanner.Inside() {
		switch name {
		case "v":
			p.texts = appendUnescaped(p.texts[:start], scanner)
			hasValue = true
		case "is":
			p.texts = appendRichText(p.texts[:start], scanner)
		case "f":
			c.hasFormula = true
		}
	}

	// A formula may have the empty text as its result.
	hasTextResult := hasValue && tag.cellType == formulaTextType
	if len(p.texts) > start {
		if err := p.convert(&c, start, tag); err != nil {
			return storedCell{}, err
		}
	} else if c.hasFormula && !hasTextResult {
		p.texts = append(p.texts, noResult...)
		c.kind = record.NoValue
	}
	c.text = p.texts[start:]
	return c, nil
}

// convert replaces the value at the end of texts, from start on, with what it means in a cell of its type.
// It sets the cell's kind and format.
func (p *cellParser) convert(c *storedCell, start int, tag cellTag) (err error) {
	before, value := p.texts[:start], p.texts[start:]
	style := p.styles.numbered(tag.style)
	c.indent = style.indent
	switch tag.cellType {
	case errorType:
		c.kind = record.NoValue
	case booleanType:
		p.texts = strconv.AppendBool(before, value[0] != '0')
	case sharedStringType:
		p.texts, err = p.strings.appendText(before, string(value))
	case numberType, "":
		format := style.format
		if days, isMoment := parseMoment(value, format); isMoment {
			p.texts = appendMoment(before, days, format.isElapsed, p.from1904)
		} else {
			c.kind = record.Number
			c.format = format
		}
	}
	return err
}

// lastSerialDay is 9999-12-31, the last date that a spreadsheet shows.
const lastSerialDay = 2_958_465

// parseMoment returns a stored number as days, and reports whether its format shows it as a date, time or duration.
func parseMoment(number []byte, format *numberFormat) (days float64, ok bool) {
	if !format.isMoment {
		return 0, false
	}
	days, err := strconv.ParseFloat(string(number), 64)
	return days, err == nil && days >= 0 && days <= lastSerialDay
}

// appendMoment writes days as a time of day or a duration, as a date, or as a date with a time.
func appendMoment(out []byte, days float64, isElapsed, from1904 bool) []byte {
	if days < 1 || isElapsed {
		return cell.AppendClock(out, int64(math.Round(days*24*3600)))
	}
	layout := time.DateTime
	if days == math.Trunc(days) {
		layout = time.DateOnly
	}
	return notation.SerialTime(days, from1904).AppendFormat(out, layout)
}
