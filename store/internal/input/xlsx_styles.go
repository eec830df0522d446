package input

import (
	"encoding/xml"
	"errors"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
)

// style is what a cell's number format does to its number.
type style struct {
	*numberFormat
	// label is the unit of a code that is only digits and a unit. It follows the
	// number in Record.Cells, so stored hashes depend on it.
	label string
}

var (
	generalStyle = &style{numberFormat: &numberFormat{}}
	momentStyle  = &style{numberFormat: &numberFormat{isMoment: true}}

	// builtInStyles are the formats for numbers that a workbook uses without listing them.
	builtInStyles = map[int]*style{
		1: styleOfCode("0"), 2: styleOfCode("0.00"), 3: styleOfCode("#,##0"), 4: styleOfCode("#,##0.00"),
		9: styleOfCode("0%"), 10: styleOfCode("0.00%"),
	}
)

const (
	// maxStyles is well past the 65,490 that Excel allows.
	maxStyles = 1 << 20
	// maxFormatCodes is the length of all different codes together. Excel allows some 250 codes.
	maxFormatCodes = 2 << 20
)

func (w *workbook) readStyles(part string) error {
	custom, byCode, size := map[int]*style{}, map[string]*style{}, 0
	return w.walk(part, func(p *xmlPart, e xml.StartElement) error {
		if len(w.styles)+len(custom) > maxStyles || size > maxFormatCodes {
			return errors.New("it has over a million styles, or 2 MiB of number formats")
		}
		id, _ := strconv.Atoi(attribute(e, "numFmtId"))
		switch strings.Join(p.open[1:], "/") {
		case "numFmts/numFmt":
			code := attribute(e, "formatCode")
			if byCode[code] == nil {
				byCode[code] = styleOfCode(code)
				size += len(code) + 16
			}
			custom[id] = byCode[code]
		case "cellXfs/xf":
			s, ok := custom[id]
			if !ok {
				s = builtInStyle(id)
			}
			w.styles = append(w.styles, s)
		}
		return nil
	})
}

// style returns the style with an index as a cell gives it.
func (w *workbook) style(index string) *style {
	if i, _ := cell.Digits([]byte(index)); i < int64(len(w.styles)) {
		return w.styles[i]
	}
	return generalStyle
}

func builtInStyle(id int) *style {
	switch {
	// These ids are the built-in dates and times, the East Asian ones included.
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 45 && id <= 47, id >= 50 && id <= 58:
		return momentStyle
	case builtInStyles[id] != nil:
		return builtInStyles[id]
	}
	return generalStyle
}

func styleOfCode(code string) *style {
	s := &style{numberFormat: parseNumberFormat(code)}
	code = strings.ToLower(strings.ReplaceAll(code, `\`, ""))
	rest := strings.TrimLeft(code, "#0.,")
	if unit := strings.Trim(rest, `" `); rest != code && cell.ParseUnit(unit) != 0 {
		s.label = unit
	}
	return s
}
