package input

import (
	"encoding/xml"
	"errors"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
)

// style is what a cell's number format says that its number is.
// It is one of these, or else the unit that is shown after it.
type style string

const (
	plainStyle style = ""
	dateStyle  style = "date"
	timeStyle  style = "time"
)

// maxStyles is well past the 65,490 that Excel allows.
const maxStyles = 1 << 20

func (w *workbook) readStyles(part string) error {
	custom := map[int]style{}
	return w.walk(part, func(p *xmlPart, e xml.StartElement) error {
		if len(w.styles)+len(custom) > maxStyles {
			return errors.New("it has over a million styles")
		}
		id, _ := strconv.Atoi(attribute(e, "numFmtId"))
		switch strings.Join(p.open[1:], "/") {
		case "numFmts/numFmt":
			custom[id] = styleOfCode(attribute(e, "formatCode"))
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

func builtInStyle(id int) style {
	switch {
	case id >= 14 && id <= 17, id == 22, id >= 27 && id <= 31, id == 36, id >= 50 && id <= 58:
		return dateStyle
	case id >= 18 && id <= 21, id >= 32 && id <= 35, id >= 45 && id <= 47:
		return timeStyle
	}
	return plainStyle
}

// styleOfCode looks at a format's letters outside "text", [colours] and \escapes.
func styleOfCode(code string) style {
	var letters []byte
	code = strings.ToLower(code)
	for i := 0; i < len(code); i++ {
		switch code[i] {
		case '"':
			i += 1 + strings.IndexByte(code[i+1:]+`"`, '"')
		case '[':
			i += strings.IndexByte(code[i:]+"]", ']')
		case '\\', '_', '*':
			i++
		default:
			letters = append(letters, code[i])
		}
	}
	switch s := string(letters); {
	case strings.Contains(s, "#") || strings.HasPrefix(s, "0") || strings.HasPrefix(s, "general"):
		if unit := strings.Trim(strings.TrimLeft(strings.ReplaceAll(code, `\`, ""), "#0.,"), `" `); cell.ParseUnit(unit) != 0 {
			return style(unit)
		}
	case strings.ContainsAny(s, "dy"):
		return dateStyle
	case strings.ContainsAny(s, "hs:"):
		return timeStyle
	}
	return plainStyle
}
