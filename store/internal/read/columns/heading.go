package columns

import (
	"strings"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/notation"
)

// Heading is one column's header, taken apart so that it can be compared with the known ones.
type Heading struct {
	// Text is the header as it stands.
	Text string
	// whole is all of the header, folded.
	whole string
	// stem is the header without its note, folded. It is empty if there is no note.
	stem string
	// note is what stands in brackets at the header's end, or a closing unit or currency.
	note string
	// words are those of the header, and folded has each of them folded. Both are nil if there are too many.
	words, folded []string
}

// Has reports whether some of the header's words are among some clues.
func (h Heading) Has(clues language.Clues) bool {
	found, _ := clues.In(h.folded)
	return found != 0
}

// currencies returns the words of the header that name a currency.
func (h Heading) currencies() (set language.WordSet) {
	for i, word := range h.words {
		if notation.IsCurrency(word) {
			set |= 1 << i
		}
	}
	return set
}

// unnumbered returns the same for "Distance", "Distance.1" and "Distance...18".
func (h Heading) unnumbered() string { return strings.TrimRight(h.whole, "0123456789") }

// maxHeaderBytes is the longest cell that can name a field. A longer one is prose, and slow to take apart.
const maxHeaderBytes = 200

var (
	pieceUnits = language.About("pieces")
	// unitLeads stand before a unit, as in "Distance in km".
	unitLeads = language.About("unit leads")
)

// parseHeading takes a trimmed header apart. For a text that is no header it returns a heading that names nothing.
func parseHeading(text string) Heading {
	// "Kiosk:" is the label of the next cell, and heads no column.
	if len(text) > maxHeaderBytes || strings.HasSuffix(text, ":") {
		return Heading{Text: text}
	}
	text = string(cell.Narrow([]byte(text)))
	words := Words(text)
	folded := make([]string, len(words))
	for i, word := range words {
		folded[i] = language.Fold(word)
	}
	h := Heading{Text: text, whole: strings.Join(folded, "")}
	if len(words) < language.MaxWords {
		h.words = words
		h.folded = folded
	}
	if stem, note, ok := cutBrackets(text); ok {
		h.stem = language.Fold(stem)
		h.note = withoutUnitLead(note)
		return h
	}
	if len(words) == 0 {
		return h
	}
	stem, last := words[:len(words)-1], words[len(words)-1]
	if !isUnit(last) && !endsInCurrency(text) {
		return h
	}
	if len(stem) > 0 && unitLeads.Has(stem[len(stem)-1]) {
		stem = stem[:len(stem)-1]
	}
	h.stem = strings.Join(folded[:len(stem)], "")
	h.note = last
	return h
}

// cutBrackets splits "Distance (km)" or "Distance [km]".
func cutBrackets(text string) (before, inside string, ok bool) {
	open := strings.LastIndexAny(text, "([")
	isClosed := strings.HasSuffix(text, ")") || strings.HasSuffix(text, "]")
	if open <= 0 || !isClosed {
		return "", "", false
	}
	return text[:open], strings.TrimSpace(text[open+1 : len(text)-1]), true
}

// withoutUnitLead returns the km of "in km", and any other note as it is.
func withoutUnitLead(note string) string {
	if lead, unit, ok := strings.Cut(note, " "); ok && unitLeads.Has(lead) {
		return unit
	}
	return note
}

func isUnit(word string) bool {
	return notation.UnitNamed(word) != 0 || notation.TimeUnitNamed(word) != 0 || pieceUnits.Has(word)
}

// endsInCurrency reports whether a header is like "Total €" or "total_eur".
func endsInCurrency(text string) bool {
	space := strings.LastIndexAny(text, " _")
	return space > 0 && notation.IsCurrency(text[space+1:])
}

// signsAsWords keeps the signs that mean something in a header from being dropped as punctuation.
var signsAsWords = strings.NewReplacer(
	"#", " no ", "№", " no ", "%", " percent ",
	"$", " usd ", "€", " eur ", "£", " gbp ", "₽", " rub ", "₴", " uah ",
)

// Words splits a header into words in lower case. "Item_Qty", "item qty" and "itemQty" all give the same two.
func Words(header string) []string {
	// A leading # does not stand for "number". Some programs write their header as a comment.
	header = strings.TrimLeft(cell.Tidy(header), "#")
	var spaced strings.Builder
	runes := []rune(header)
	for i, r := range runes {
		if i > 0 && startsWord(runes[i-1], runes[i:]) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(signsAsWords.Replace(spaced.String()), isSeparator)
}

// startsWord reports whether the rest of a header starts a word in camel case, as Qty does in "itemQty" and "RQty".
// After another capital that takes two small letters, since "URLs" is one word.
func startsWord(previous rune, rest []rune) bool {
	if !unicode.IsUpper(rest[0]) {
		return false
	}
	hasSmallLetters := len(rest) > 2 && unicode.IsLower(rest[1]) && unicode.IsLower(rest[2])
	return unicode.IsLower(previous) || hasSmallLetters
}
