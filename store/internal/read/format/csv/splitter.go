package csv

import (
	"bytes"

	"github.com/tally/tally/store/internal/read/record"
)

const unclosedQuote = "a quote is opened and never closed"

// splitter cuts a record into cells.
type splitter struct {
	delimiter byte
	// endsCell is set for the bytes that end an unquoted cell. isSpecial is set for those and for the quote.
	endsCell, isSpecial [256]bool
	// unescaped holds the text of the latest record's cells that had doubled quotes.
	unescaped []byte
}

func newSplitter(delimiter byte) splitter {
	s := splitter{delimiter: delimiter}
	for _, c := range []byte{delimiter, '\r', '\n'} {
		s.endsCell[c] = true
		s.isSpecial[c] = true
	}
	s.isSpecial['"'] = true
	return s
}

// split gives an empty record the cells that the text starts with. It returns where the record ends, and whether any
// cell was in quotes. It stops early at a Fault, and past record.MaxColumns. The cells are valid until the next call.
func (s *splitter) split(r *record.Record, text []byte) (end int, hasQuotes bool) {
	start := 0
	// Most records hold no quote, and this loop alone splits them.
	for i, c := range text {
		if !s.isSpecial[c] {
			continue
		}
		if c == '"' || len(r.Cells) > record.MaxColumns {
			break
		}
		r.Cells = append(r.Cells, text[start:i])
		if isLineEnd(c) {
			return i, false
		}
		start = i + 1
	}
	return s.splitFrom(r, text, start)
}

// splitFrom adds the cells from start on, any of which may be in quotes.
func (s *splitter) splitFrom(r *record.Record, text []byte, start int) (end int, hasQuotes bool) {
	s.unescaped = s.unescaped[:0]
	for len(r.Cells) <= record.MaxColumns {
		first := s.skipSpaces(text, start)
		if first < len(text) && text[first] == '"' {
			end = s.addQuoted(r, text, first)
			hasQuotes = true
		} else {
			end = s.cellEnd(text, first)
			r.Cells = append(r.Cells, text[start:end])
		}
		if r.Fault != "" || end == len(text) || isLineEnd(text[end]) {
			return end, hasQuotes
		}
		start = end + 1
	}
	return start, hasQuotes
}

// skipSpaces returns the index of the first byte from i on that is not a space before a cell.
func (s *splitter) skipSpaces(text []byte, i int) int {
	for i < len(text) && text[i] == ' ' && s.delimiter != ' ' {
		i++
	}
	return i
}

// cellEnd returns the index of the next delimiter or line end, or else the length of the text.
func (s *splitter) cellEnd(text []byte, from int) int {
	for i, c := range text[from:] {
		if s.endsCell[c] {
			return from + i
		}
	}
	return len(text)
}

// addQuoted adds the cell whose quote is at opening, and returns where the cell ends.
func (s *splitter) addQuoted(r *record.Record, text []byte, opening int) int {
	closing, hasDoubledQuotes := findClosingQuote(text, opening)
	if closing < 0 {
		r.Fault = unclosedQuote
		return len(text)
	}
	end := s.cellEnd(text, closing+1)
	cell := text[opening+1 : closing]
	if after := bytes.TrimSpace(text[closing+1 : end]); len(after) > 0 {
		switch {
		case bytes.ContainsAny(cell, "\r\n"): // What seemed to close the cell is a quote on a later line.
			r.Fault = unclosedQuote
		case after[len(after)-1] == '"': // "12" cone"
			cell = text[opening+1 : bytes.LastIndexByte(text[:end], '"')]
		default: // "Big" cone
			cell = text[opening:end]
		}
	}
	if hasDoubledQuotes {
		cell = s.unescape(cell)
	}
	r.Cells = append(r.Cells, cell)
	return end
}

// unescape returns a copy of a cell with one quote for each "".
func (s *splitter) unescape(cell []byte) []byte {
	start := len(s.unescaped)
	for i := 0; i < len(cell); i++ {
		s.unescaped = append(s.unescaped, cell[i])
		if isDoubledQuote(cell, i) {
			i++
		}
	}
	return s.unescaped[start:]
}

// findClosingQuote returns the index of the first quote after opening that is not doubled, or -1.
func findClosingQuote(text []byte, opening int) (closing int, passedDoubled bool) {
	from := opening + 1
	for {
		distance := bytes.IndexByte(text[from:], '"')
		if distance < 0 {
			return -1, passedDoubled
		}
		quote := from + distance
		if !isDoubledQuote(text, quote) {
			return quote, passedDoubled
		}
		passedDoubled = true
		from = quote + len(`""`)
	}
}

func isDoubledQuote(text []byte, i int) bool {
	return text[i] == '"' && i+1 < len(text) && text[i+1] == '"'
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }
