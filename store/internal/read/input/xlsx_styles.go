package input

import (
	"errors"
	"strconv"
)

var generalFormat = &numberFormat{}

// builtInFormat returns a format that a workbook uses without listing it.
func builtInFormat(id int) *numberFormat {
	// These ids are the dates and times, the East Asian ones included.
	if id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 45 && id <= 47 || id >= 50 && id <= 58 {
		return &numberFormat{isMoment: true, isElapsed: id == 46}
	}
	return parseNumberFormat(map[int]string{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%"}[id])
}

const (
	// maxStyles is well past the 65,490 that Excel allows.
	maxStyles = 1 << 20
	// maxFormatCodes is the length of all different codes together. Excel allows some 250 codes.
	maxFormatCodes = 2 << 20
)

func (w *workbook) readStyles(x *xmlReader) error {
	byID, byCode, size := map[int]*numberFormat{}, map[string]*numberFormat{}, 0
	for name, e := range x.rest() {
		id, _ := strconv.Atoi(attribute(e, "numFmtId"))
		switch {
		case len(w.styles)+len(byID) > maxStyles || size > maxFormatCodes:
			return errors.New("it has over a million styles, or 2 MiB of number formats")
		case name == "numFmt" && x.outer(1) == "numFmts":
			code := attribute(e, "formatCode")
			if byCode[code] == nil {
				byCode[code] = parseNumberFormat(code)
				size += len(code) + 16
			}
			byID[id] = byCode[code]
		case name == "xf" && x.outer(1) == "cellXfs":
			if byID[id] == nil {
				byID[id] = builtInFormat(id)
			}
			w.styles = append(w.styles, byID[id])
		}
	}
	return unlessEOF(x.err)
}

// style returns the format of the style with an index as a cell gives it.
func (w *workbook) style(index string) *numberFormat {
	if i, _ := strconv.Atoi("0" + index); i < len(w.styles) {
		return w.styles[i]
	}
	return generalFormat
}
