package xlsx

import (
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/read/format/lazyregexp"
)

const (
	// maxFormatCode is the length of the longest code that is parsed. It is well past the 255 that Excel allows.
	maxFormatCode = 1 << 10
	// numberSections is how many sections are for numbers. A fourth is for text.
	numberSections = 3
)

// formatToken cuts a format code into tokens. Its first group is a run of places, such as #,##0.0.
var formatToken = lazyregexp.New(`(?is)` +
	`"[^"]*"?|` + // text in quotes
	`[\\_*].?|` + // an escaped character, or one that pads
	`\[[^\]]*\]?|` + // a condition, colour, currency or unit of elapsed time
	`general|` +
	`(\.?[0#?][0#?.,]*)(/|e[+-])?|` + // places, and the start of any fraction or exponent
	`.`)

// parseNumberFormat accepts any code. What it does not know is text.
func parseNumberFormat(code string) *numberFormat {
	if len(code) > maxFormatCode {
		return &numberFormat{}
	}
	var parser formatParser
	for _, groups := range formatToken().FindAllStringSubmatch(code, -1) {
		parser.take(groups[0], groups[1])
	}
	return parser.finish()
}

// formatParser builds a numberFormat from its tokens.
type formatParser struct {
	finished  []section
	current   section
	isElapsed bool
	// symbols is all that stands outside quotes, brackets and escapes, in lower case.
	symbols string
}

// take takes a token, and the run of places that it starts with, if any.
func (p *formatParser) take(token, places string) {
	switch token[0] {
	case ';':
		p.finished = append(p.finished, p.current)
		p.current = section{}
	case '"':
		p.current.suffix += strings.Trim(token, `"`)
	case '\\':
		p.current.suffix += token[1:]
	case '_', '*':
		// These only pad the cell: with the width of a character, or with repeats of it.
	case '[':
		p.takeBracket(strings.Trim(token, "[]"))
	default:
		p.symbols += strings.ToLower(token)
		p.takeSymbols(token, places)
	}
}

// takeBracket takes the inside of [h], [$km-409] or [>=1000]. Colours and languages show nothing.
func (p *formatParser) takeBracket(inside string) {
	if inside != "" && strings.Trim(inside, "hmsHMS") == "" {
		p.isElapsed = true
		return
	}
	if currency, ok := strings.CutPrefix(inside, "$"); ok {
		text, _, _ := strings.Cut(currency, "-")
		p.current.suffix += text
		return
	}
	number := strings.TrimLeft(inside, "<=>")
	if limit, err := strconv.ParseFloat(strings.TrimSpace(number), 64); err == nil {
		p.current.comparison = strings.TrimSuffix(inside, number)
		p.current.limit = limit
	}
}

func (p *formatParser) takeSymbols(token, places string) {
	s := &p.current
	switch {
	case places != "":
		s.thousands = len(places) - len(strings.TrimRight(places, ","))
		s.isIrregular = s.isIrregular || token != places
		p.takePlaces(strings.ReplaceAll(places, ",", ""))
	case token == "@" || strings.EqualFold(token, general):
		p.takePlaces(general)
	default:
		s.suffix += token
		s.isPercent = s.isPercent || token == "%"
	}
}

// takePlaces adds a run of places. The text since the run before becomes its prefix.
func (p *formatParser) takePlaces(run string) {
	s := &p.current
	s.placeRuns = append(s.placeRuns, run)
	s.prefixes = append(s.prefixes, s.suffix)
	s.suffix = ""
}

func (p *formatParser) finish() *numberFormat {
	sections := append(p.finished, p.current)
	// Places come before the letters of a date, since some writers leave the unit of 0 yd unquoted.
	symbols := strings.TrimLeft(p.symbols, " (.")
	startsWithPlaces := strings.HasPrefix(symbols, "0") || strings.HasPrefix(symbols, general)
	isNumber := startsWithPlaces || strings.ContainsAny(symbols, "#?")
	return &numberFormat{
		sections:  sections[:min(len(sections), numberSections)],
		isMoment:  !isNumber && strings.ContainsAny(symbols, "dyhs:"),
		isElapsed: p.isElapsed,
	}
}
