package columns

import (
	"cmp"
	"math/bits"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/language"
)

// This file has the ways in which a header nominates its column.

// HeaderTest says whether a header nominates its column.
type HeaderTest func(Heading) Nomination

// Nomination is what a HeaderTest found. The zero value is a header that does not nominate.
type Nomination struct {
	// Place orders the headers that pass one test, from 1 for the best.
	Place int
	// Why starts a reason, as "its header is a known one" does. It is empty if any header would do.
	Why string
}

// KnownHeader is the reason for a column whose whole header tally knows.
const KnownHeader = "its header is a known one"

// Known nominates the headers in a list, with or without their notes, in the order of the list.
func Known(list language.List) HeaderTest {
	return func(h Heading) Nomination { return Nomination{Place: h.placeIn(list), Why: KnownHeader} }
}

func (h Heading) placeIn(list language.List) int {
	return cmp.Or(list.PlaceOfFolded(h.whole), list.PlaceOfFolded(h.stem))
}

// Where nominates the headers whose text passes a test.
func Where(why string, test func(header string) bool) HeaderTest {
	return func(h Heading) Nomination {
		if !test(h.Text) {
			return Nomination{}
		}
		return Nomination{Place: 1, Why: why}
	}
}

// AnyBut nominates every header that has none of some words, and so leaves the choice to the values.
func AnyBut(against language.Clues) HeaderTest {
	return func(h Heading) Nomination {
		if h.Has(against) {
			return Nomination{}
		}
		return Nomination{Place: 1}
	}
}

// Wording nominates a header by the words within it.
type Wording struct {
	// Needs holds one or more kinds of word. The header must have one of each.
	Needs []language.Clues
	// Allows are the other words that change nothing, as "total" does not in "Total Qty".
	Allows language.Clues
	// Against rule a header out, unless they are part of a phrase that is needed or allowed. So "tax" can be against
	// "Sales Tax", and not against "Sales after tax".
	Against language.Clues
	// Unknown says where the header may have yet other words.
	Unknown Leeway
}

// Leeway says where a header may have words that tally does not know.
type Leeway uint8

const (
	// Nowhere is for a word that names a field only by itself, as "total" does not in "Total Guests".
	Nowhere Leeway = iota
	// InFront is for a word that names a field if it closes the header. A "Bakery Product" is a product, while a
	// "Product Supplier" and a "Supplier of product" are not.
	InFront
	// Anywhere is for a word that can hardly mean anything else, or whose values will show it.
	Anywhere
)

// linkWords are allowed in every header.
var linkWords = language.CluesAbout("link words")

// Nominate is a HeaderTest. A header with fewer unknown words is better.
func (w Wording) Nominate(h Heading) Nomination {
	var needed, inPhrases language.WordSet
	for _, clues := range w.Needs {
		found, phrases := clues.In(h.folded)
		if found == 0 {
			return Nomination{}
		}
		needed |= found
		inPhrases |= phrases
	}
	allowed, phrases := w.Allows.In(h.folded)
	inPhrases |= phrases
	if against, _ := w.Against.In(h.folded); against&^inPhrases != 0 {
		return Nomination{}
	}
	links, _ := linkWords.In(h.folded)
	all := language.WordSet(1)<<len(h.folded) - 1
	unknown := all &^ (needed | allowed | links | h.currencies())
	if !w.Unknown.admits(unknown, needed, links) {
		return Nomination{}
	}
	return Nomination{Place: 1 + bits.OnesCount32(uint32(unknown)), Why: "its header says " + h.quote(needed)}
}

func (l Leeway) admits(unknown, needed, links language.WordSet) bool {
	if l == Anywhere || unknown == 0 {
		return true
	}
	inFront := language.WordSet(1)<<bits.TrailingZeros32(uint32(needed)) - 1
	return l == InFront && unknown&^inFront == 0 && links&inFront == 0
}

// quote returns some of a heading's words, in quotes.
func (h Heading) quote(set language.WordSet) string {
	var words []string
	for i, word := range h.words {
		if set&(1<<i) != 0 {
			words = append(words, word)
		}
	}
	return strconv.Quote(strings.Join(words, " "))
}
