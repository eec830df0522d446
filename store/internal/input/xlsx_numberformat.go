package input

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// numberFormat is a workbook's format code, such as 0.0" km";[Red]-0.0, taken apart.
type numberFormat struct {
	// sections are those for numbers: positive, negative and zero, unless they have conditions.
	sections []section
	// isMoment is set if the number is a date or a time of day.
	isMoment bool
	// isElapsed is set if it is a length of time, as in [h]:mm.
	isElapsed bool
}

// section is the part of a format code between semicolons.
type section struct {
	// comparison is empty, or the >= of a condition such as [>=1000].
	comparison string
	limit      float64
	pieces     []piece
	// thousands counts the commas after the last digit, each of which divides by 1,000.
	thousands int
	percent   bool
	// isIrregular is set for an exponent or a fraction, whose digits are not the number's own.
	isIrregular bool
}

// piece is a symbol of a section or, if that is 0, a text that is shown as it stands.
type piece struct {
	symbol byte
	text   string
}

// The symbols are these and the digits 0, # and ?.
const (
	generalSymbol = 'G'
	pointSymbol   = '.'
)

func (p piece) isDigit() bool { return p.symbol == '0' || p.symbol == '#' || p.symbol == '?' }

// maxFormatCode is well past the 255 characters that Excel allows.
const maxFormatCode = 1 << 10

// parseNumberFormat accepts any code. What it does not know is text.
func parseNumberFormat(code string) *numberFormat {
	if len(code) > maxFormatCode {
		return &numberFormat{}
	}
	sections, isElapsed := []section{{}}, false
	var bare strings.Builder // what stands outside quotes, brackets and escapes
	for code != "" {
		s := &sections[len(sections)-1]
		first, rest := cutRune(code)
		var text string
		switch first {
		case ";":
			sections = append(sections, section{})
		case `"`:
			text, rest, _ = strings.Cut(rest, `"`)
			s.addText(text)
		case `\`:
			text, rest = cutRune(rest)
			s.addText(text)
		case "_", "*": // room for the next character, or a filling of it
			_, rest = cutRune(rest)
		case "[":
			text, rest, _ = strings.Cut(rest, "]")
			s.addBracket(text)
			isElapsed = isElapsed || text != "" && strings.Trim(text, "hmsHMS") == ""
		default:
			rest = s.addSymbol(code)
			bare.WriteString(code[:len(code)-len(rest)])
		}
		code = rest
	}
	return &numberFormat{sections[:min(len(sections), 3)], isMomentCode(strings.ToLower(bare.String())), isElapsed}
}

func cutRune(s string) (first, rest string) {
	_, size := utf8.DecodeRuneInString(s)
	return s[:size], s[size:]
}

// isMomentCode looks for digits first, since some writers leave the unit of 0 yd unquoted.
func isMomentCode(bare string) bool {
	bare = strings.TrimLeft(bare, " (.")
	isNumber := strings.ContainsAny(bare, "#?") || strings.HasPrefix(bare, "0") || strings.HasPrefix(bare, "general")
	return !isNumber && strings.ContainsAny(bare, "dyhs:")
}

func (s *section) addText(text string) { s.pieces = append(s.pieces, piece{text: text}) }

// addBracket takes a condition, or the text of [$km-409]. Colours and languages show nothing.
func (s *section) addBracket(inside string) {
	if currency, ok := strings.CutPrefix(inside, "$"); ok {
		text, _, _ := strings.Cut(currency, "-")
		s.addText(text)
		return
	}
	number := strings.TrimLeft(inside, "<=>")
	if limit, err := strconv.ParseFloat(strings.TrimSpace(number), 64); err == nil {
		s.comparison, s.limit = strings.TrimSuffix(inside, number), limit
	}
}

// addSymbol takes the first symbol of a code, and returns the rest.
func (s *section) addSymbol(code string) (rest string) {
	const general = "general"
	var last piece
	if len(s.pieces) > 0 {
		last = s.pieces[len(s.pieces)-1]
	}
	first, rest := cutRune(code)
	switch next := (piece{symbol: code[0]}); {
	case len(code) >= len(general) && strings.EqualFold(code[:len(general)], general):
		s.pieces, rest = append(s.pieces, piece{symbol: generalSymbol}), code[len(general):]
	case first == "@":
		s.pieces = append(s.pieces, piece{symbol: generalSymbol})
	case next.isDigit():
		if last.isDigit() {
			s.thousands = 0 // any commas stood between digits, and only group them
		}
		s.pieces = append(s.pieces, next)
	case first == "." && (last.isDigit() || rest != "" && piece{symbol: rest[0]}.isDigit()):
		s.pieces = append(s.pieces, next)
	case first == "," && last.symbol != 0:
		s.thousands++
	case last.symbol != 0 && (first == "/" || strings.EqualFold(first, "e") && strings.IndexAny(rest, "+-") == 0):
		s.isIrregular = true
	default:
		s.percent = s.percent || first == "%"
		s.addText(first)
	}
	return rest
}

func (f *numberFormat) hasConditions() bool {
	return len(f.sections) > 0 && f.sections[0].comparison != "" || len(f.sections) > 1 && f.sections[1].comparison != ""
}

// sectionFor returns the section that shows a number, or nil if none does.
func (f *numberFormat) sectionFor(n float64) *section {
	for i := range f.sections {
		s := &f.sections[i]
		var applies bool
		switch {
		case s.comparison != "":
			applies = n < s.limit && strings.Contains(s.comparison, "<") ||
				n > s.limit && strings.Contains(s.comparison, ">") ||
				n == s.limit && strings.Contains(s.comparison, "=")
		case i == len(f.sections)-1:
			applies = true
		case i == 0:
			applies = n > 0 || n == 0 && len(f.sections) == 2
		default:
			applies = n < 0
		}
		if applies {
			return s
		}
	}
	return nil
}
