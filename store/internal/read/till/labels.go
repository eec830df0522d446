package till

import (
	"math"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/language"

	"golang.org/x/text/unicode/norm"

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
	if totalWords()[strings.Join(words, "")] {
		return label{form: bare}
	}
	if !strings.ContainsFunc(text, func(r rune) bool { return r == ':' || unicode.IsSpace(r) }) {
		return label{}
	}
	const longest = 2 // words in a label
	for n := min(longest, len(words)-1); n > 0; n-- {
		if last := len(words) - n; totalWords()[strings.Join(words[last:], "")] {
			return label{trailing, strings.Join(words[:last], "")}
		}
		if !totalWords()[strings.Join(words[:n], "")] {
			continue
		}
		if linkWords()[words[n]] || strings.Contains(text, ":") {
			return label{linked, strings.Join(words[n:], "")}
		}
		return label{leading, strings.Join(words[n:], "")}
	}
	return label{}
}

// pairs is a set of pairs of bytes.
type pairs [256][4]uint64

func (p *pairs) add(first, second byte) { p[first][second>>6] |= 1 << (second & 63) }

func (p *pairs) has(first, second byte) bool { return p[first][second>>6]>>(second&63)&1 != 0 }

// labelEdges gives the pairs of bytes with which a label may start and end, the outer byte first.
// Any pair may do whose outer byte is a space, a colon, a star or past ASCII.
var labelEdges = sync.OnceValues(func() (starts, ends *pairs) {
	starts, ends = new(pairs), new(pairs)
	for outer := range 256 {
		if outer <= ' ' || outer >= utf8.RuneSelf || outer == ':' || outer == '*' {
			all := [4]uint64{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}
			starts[outer], ends[outer] = all, all
		}
	}
	for word := range totalWords() {
		for _, outer := range []string{word, strings.ToUpper(word)} {
			for _, inner := range []string{word, strings.ToUpper(word)} {
				starts.add(outer[0], inner[1])
				ends.add(outer[len(outer)-1], inner[len(inner)-2])
			}
		}
	}
	return starts, ends
})

// mayBeLabel is a test that is quick enough for every row.
func mayBeLabel(b []byte) bool {
	n := len(b)
	starts, ends := labelEdges()
	return n > 2 && (starts.has(b[0], b[1]) || ends.has(b[n-1], b[n-2]))
}

// labelIn returns a cell as a label. It parses each spelling once.
func (t *Totals) labelIn(b []byte) label {
	const longest = 200
	b = cell.Trim(b)
	if len(b) > longest || !mayBeLabel(b) {
		return label{}
	}
	return t.labels.Of(b, parseLabel)
}

var totalWords, linkWords = phrases("totals"), phrases("total links")

// phrases returns the words of a topic as a set. They do not go through language.Fold:
// it would give разом Latin first letters, and mayBeLabel could then not pass over Park.
func phrases(topic string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, entry := range language.Written(topic) {
			set[strings.Join(plainWords(entry), "")] = true
		}
		return set
	})
}

// plainWords splits a text into words without capitals or accents.
func plainWords(text string) []string {
	unaccented := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(cell.Key(text)))
	return strings.FieldsFunc(unaccented, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
