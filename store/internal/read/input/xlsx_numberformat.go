package input

import (
	"strconv"
	"strings"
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
	// digits are the runs of places such as 00 and #.0. Each stands after the text with its index, and tail after all.
	digits, texts []string
	tail          string
	// thousands counts the commas after the last digit, each of which divides by 1,000.
	thousands int
	percent   bool
	// isIrregular is set for an exponent or a fraction, whose digits are not the number's own.
	isIrregular bool
}

const (
	// general stands in digits for the number as it is.
	general = "general"
	// maxFormatCode is well past the 255 characters that Excel allows.
	maxFormatCode = 1 << 10
)

var formatToken = pattern(`(?is)"[^"]*"?|[\\_*].?|\[[^\]]*\]?|general|(\.?[0#?][0#?.,]*)(/|e[+-])?|.`)

// parseNumberFormat accepts any code. What it does not know is text.
func parseNumberFormat(code string) *numberFormat {
	if len(code) > maxFormatCode {
		return &numberFormat{}
	}
	sections, isElapsed := []section{{}}, false
	var bare string // what stands outside quotes, brackets and escapes
	for _, found := range formatToken().FindAllStringSubmatch(code, -1) {
		s := &sections[len(sections)-1]
		switch token := found[0]; token[0] {
		case ';':
			sections = append(sections, section{})
		case '"':
			s.tail += strings.Trim(token, `"`)
		case '\\':
			s.tail += token[1:]
		case '_', '*': // room for a character, or a filling of it
		case '[':
			inside := strings.Trim(token, "[]")
			s.addBracket(inside)
			isElapsed = isElapsed || inside != "" && strings.Trim(inside, "hmsHMS") == ""
		default:
			s.addSymbols(token, found[1])
			bare += strings.ToLower(token)
		}
	}
	// Digits are looked for first, since some writers leave the unit of 0 yd unquoted.
	bare = strings.TrimLeft(bare, " (.")
	isNumber := strings.ContainsAny(bare, "#?") || strings.HasPrefix(bare, "0") || strings.HasPrefix(bare, general)
	return &numberFormat{sections[:min(len(sections), 3)], !isNumber && strings.ContainsAny(bare, "dyhs:"), isElapsed}
}

// addBracket takes a condition, or the text of [$km-409]. Colours and languages show nothing.
func (s *section) addBracket(inside string) {
	number := strings.TrimLeft(inside, "<=>")
	if currency, ok := strings.CutPrefix(inside, "$"); ok {
		text, _, _ := strings.Cut(currency, "-")
		s.tail += text
	} else if limit, err := strconv.ParseFloat(strings.TrimSpace(number), 64); err == nil {
		s.comparison, s.limit = strings.TrimSuffix(inside, number), limit
	}
}

// addSymbols takes a token that is not quoted, with the run of places that it starts with, if any.
func (s *section) addSymbols(token, places string) {
	switch {
	case places != "":
		s.thousands = len(places) - len(strings.TrimRight(places, ","))
		s.isIrregular = s.isIrregular || token != places
	case token == "@" || strings.EqualFold(token, general):
		places = general
	default:
		s.tail, s.percent = s.tail+token, s.percent || token == "%"
		return
	}
	s.digits, s.texts, s.tail = append(s.digits, strings.ReplaceAll(places, ",", "")), append(s.texts, s.tail), ""
}

// sectionFor returns the section that shows a number, or an empty one if none does.
func (f *numberFormat) sectionFor(n float64) section {
	for i, s := range f.sections {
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
	return section{}
}
