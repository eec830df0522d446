package columns

import (
	"strings"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
)

// heading is a header cell taken apart.
type heading struct {
	whole string // its letters and digits, in lower case
	stem  string // the same, without the note
	note  string // what stood in brackets at its end, or a closing unit

	foldedWhole, foldedStem string
}

// unnumbered returns the same for "Distance", "Distance.1" and "Distance...18".
func (h heading) unnumbered() string { return strings.TrimRight(h.foldedWhole, "0123456789") }

var (
	countingUnits = language.About(language.Pieces)
	unitLeads     = language.About(language.UnitLeads)
)

func isUnit(word string) bool { return cell.ParseUnit(word) != 0 || countingUnits.Has(word) }

func parseHeading(text string) heading {
	text = strings.TrimSpace(text)
	// "Kiosk:" is the label of the next cell, and heads no column.
	if len(text) > 200 || strings.HasSuffix(text, ":") {
		return heading{}
	}
	all := words(text)
	h := heading{whole: strings.Join(all, "")}
	if open := strings.LastIndexAny(text, "(["); open > 0 && strings.ContainsAny(text[len(text)-1:], ")]") {
		h.stem = runTogether(text[:open])
		h.note = strings.TrimSpace(text[open+1 : len(text)-1])
		if lead, unit, ok := strings.Cut(h.note, " "); ok && unitLeads.Has(lead) {
			h.note = unit
		}
	} else if n := len(all) - 1; n >= 0 && isUnit(all[n]) {
		h.note = all[n]
		if n > 0 && unitLeads.Has(all[n-1]) {
			n--
		}
		h.stem = strings.Join(all[:n], "")
	}
	h.foldedWhole, h.foldedStem = language.Fold(h.whole), language.Fold(h.stem)
	return h
}

var spelledOut = strings.NewReplacer("#", " no ", "№", " no ", "%", " percent ", "$", " money ", "€", " money ", "£", " money ", "ё", "е")

// words splits "Item_Qty", "item qty" and "itemQty" alike.
func words(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range strings.TrimLeft(cell.Tidy(text), "#") {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spelledOut.Replace(spaced.String()), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// runTogether returns the words of a text with nothing between them.
func runTogether(text string) string { return strings.Join(words(text), "") }
