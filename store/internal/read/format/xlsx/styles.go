package xlsx

import (
	"errors"
	"strconv"

	"github.com/tally/tally/store/internal/read/format/zip"
)

// The limits on a workbook's styles bound the memory that they take.
const (
	// maxStyles counts styles and number formats together. It is well past the 65,490 styles that Excel allows.
	maxStyles = 1 << 20
	// maxCodeBytes is the size of all different format codes together. Excel allows some 250 codes.
	maxCodeBytes = 2 << 20
	// bytesPerCode is added to the length of each code, so that very many short ones reach the limit too.
	bytesPerCode = 16
)

// style is all that matters of how a workbook shows a cell.
type style struct {
	format *numberFormat
	// indent is in steps. A pivot table shows its groups by it.
	indent uint8
}

type styles []style

var generalFormat = &numberFormat{}

// numbered returns the style with a number, as a cell writes that. A cell that names none has style 0.
func (s styles) numbered(i int64) style {
	if i >= int64(len(s)) {
		return style{format: generalFormat}
	}
	return s[i]
}

func readStyles(archive *zip.Archive, part string) (styles, error) {
	scanner, err := openXML(archive, part)
	if err != nil {
		return nil, err
	}
	list := newStyleList()
	isOfCells := false
	for name := range scanner.Elements() {
		if list.isOverLimit() {
			return nil, errors.New("it has over a million styles, or 2 MiB of number formats")
		}
		id, _ := strconv.Atoi(scanner.Attribute("numFmtId"))
		switch {
		case name == "numFmt" && scanner.Parent() == "numFmts":
			list.addFormat(id, scanner.Attribute("formatCode"))
		case name == "xf":
			isOfCells = scanner.Parent() == "cellXfs"
			if isOfCells {
				list.addStyle(id)
			}
		case name == "alignment" && scanner.Parent() == "xf" && isOfCells:
			indent, _ := strconv.ParseUint(scanner.Attribute("indent"), 10, 8)
			list.styles[len(list.styles)-1].indent = uint8(indent)
		}
	}
	return list.styles, scanner.Err()
}

// styleList gathers styles, and parses each format that they use once.
type styleList struct {
	styles    styles
	byID      map[int]*numberFormat
	byCode    map[string]*numberFormat
	codeBytes int
}

func newStyleList() *styleList {
	return &styleList{byID: map[int]*numberFormat{}, byCode: map[string]*numberFormat{}}
}

func (l *styleList) addFormat(id int, code string) {
	if l.byCode[code] == nil {
		l.byCode[code] = parseNumberFormat(code)
		l.codeBytes += len(code) + bytesPerCode
	}
	l.byID[id] = l.byCode[code]
}

func (l *styleList) addStyle(formatID int) {
	if l.byID[formatID] == nil {
		l.byID[formatID] = builtInFormat(formatID)
	}
	l.styles = append(l.styles, style{format: l.byID[formatID]})
}

func (l *styleList) isOverLimit() bool {
	return len(l.styles)+len(l.byID) > maxStyles || l.codeBytes > maxCodeBytes
}

// These are the ids of the formats that a workbook uses without listing them.
var (
	builtInCodes = map[int]string{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%"}
	// builtInMoments are the dates and times, the East Asian ones included.
	builtInMoments = []struct{ first, last int }{{14, 22}, {27, 36}, {45, 47}, {50, 58}}
)

// builtInElapsed is the id of [h]:mm:ss.
const builtInElapsed = 46

func builtInFormat(id int) *numberFormat {
	for _, ids := range builtInMoments {
		if ids.first <= id && id <= ids.last {
			return &numberFormat{isMoment: true, isElapsed: id == builtInElapsed}
		}
	}
	return parseNumberFormat(builtInCodes[id])
}
