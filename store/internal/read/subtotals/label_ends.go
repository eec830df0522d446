package subtotals

import (
	"math"
	"strings"
	"sync"
	"unicode/utf8"
)

// mayBeLabel rules out most cells by their first two and last two bytes. Unlike parseLabel, it is quick enough for
// every record.
func mayBeLabel(c []byte) bool {
	// No term for a total is shorter than Sum.
	if len(c) < len("Sum") {
		return false
	}
	starts, ends := labelEnds()
	last := len(c) - 1
	return starts.has(c[0], c[1]) || ends.has(c[last], c[last-1])
}

// labelEnds gives the pairs of bytes with which a label may start, and those with which it may end.
// A pair has its outer byte first.
var labelEnds = sync.OnceValues(func() (starts, ends *bytePairs) {
	starts, ends = new(bytePairs), new(bytePairs)
	for outer := range math.MaxUint8 + 1 {
		// Padding and letters past ASCII say nothing of the word.
		if outer <= ' ' || outer == ':' || outer == '*' || outer >= utf8.RuneSelf {
			starts.addAllWith(byte(outer))
			ends.addAllWith(byte(outer))
		}
	}
	for lower := range totalPhrases() {
		bothCases := []string{lower, strings.ToUpper(lower)}
		for _, outer := range bothCases {
			for _, inner := range bothCases {
				starts.add(outer[0], inner[1])
				ends.add(outer[len(outer)-1], inner[len(inner)-2])
			}
		}
	}
	return starts, ends
})

// bytePairs is a set of pairs of bytes. For each first byte, it has a bit for each second.
type bytePairs [256][256 / 64]uint64

func (p *bytePairs) add(first, second byte) { p[first][second/64] |= 1 << (second % 64) }

func (p *bytePairs) addAllWith(first byte) {
	for i := range p[first] {
		p[first][i] = math.MaxUint64
	}
}

func (p *bytePairs) has(first, second byte) bool { return p[first][second/64]&(1<<(second%64)) != 0 }
