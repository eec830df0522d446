package stage

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/cell"
)

// labelForm is the way in which a cell holds a word for a total. A later form is less likely to be a name.
type labelForm uint8

const (
	noLabel  labelForm = iota
	leading            // Total Drinks, but also Total Eclipse
	trailing           // Liquor Total
	linked             // Total for Park, Total: 12
	bare               // Grand total
)

// label is a cell that may mark a total.
type label struct {
	form labelForm
	// group is the phrase beside the word for a total.
	group string
}

func parseLabel(text string) label {
	words := plainWords(text)
	// An address or a code, such as /total or sum-41, is no label.
	if len(words) == 0 || text[0] == '/' {
		return label{}
	}
	if totalWords[strings.Join(words, "")] {
		return label{form: bare}
	}
	if !strings.ContainsFunc(text, func(r rune) bool { return r == ':' || unicode.IsSpace(r) }) {
		return label{}
	}
	const longest = 2 // words in a label
	for n := min(longest, len(words)-1); n > 0; n-- {
		if last := len(words) - n; totalWords[strings.Join(words[last:], "")] {
			return label{trailing, strings.Join(words[:last], "")}
		}
		if !totalWords[strings.Join(words[:n], "")] {
			continue
		}
		if linkWords[words[n]] || strings.Contains(text, ":") {
			return label{linked, strings.Join(words[n:], "")}
		}
		return label{leading, strings.Join(words[n:], "")}
	}
	return label{}
}

// labelStarts and labelEnds hold the pairs of bytes that a word for a total starts and ends with.
var labelStarts, labelEnds = func() (starts, ends *[1 << 16]bool) {
	starts, ends = new([1 << 16]bool), new([1 << 16]bool)
	for word := range totalWords {
		starts[pair(word[0], word[1])], ends[pair(word[len(word)-2], word[len(word)-1])] = true, true
	}
	return starts, ends
}()

// pair joins two bytes, with the bit set that puts an ASCII letter in lower case.
func pair(first, second byte) uint16 { return uint16(first)<<8 | uint16(second) | 0x2020 }

// labelReader reads labels. It sees every row, so most cells must fail on the bytes at their ends.
type labelReader struct{ memo[label] }

func newLabelReader() labelReader { return labelReader{memo[label]{of: parseLabel}} }

func (l *labelReader) read(b []byte) label {
	const shortest, longest = 3, 200
	b = cell.Trim(b)
	if len(b) < shortest || len(b) > longest {
		return label{}
	}
	last := b[len(b)-1]
	if b[0]|last < utf8.RuneSelf && last != ':' && last != '*' && !labelStarts[pair(b[0], b[1])] && !labelEnds[pair(b[len(b)-2], last)] {
		return label{}
	}
	return l.get(b)
}
