package columns

import (
	"strings"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
)

// heading is a header cell taken apart. Its whole and its stem are folded.
type heading struct {
	// stem is the whole without the note, if it has one.
	whole, stem string
	// note is what stood in brackets at its end, or a closing unit or currency.
	note string
}

var (
	pieces    = language.About("pieces")
	unitLeads = language.About("unit leads")
)

func isUnit(word string) bool {
	return cell.ParseUnit(word) != 0 || cell.ParseTimeUnit(word) != 0 || pieces.Has(word)
}

func parseHeading(text string) heading {
	// "Kiosk:" is the label of the next cell, and heads no column.
	if len(text) > 200 || strings.HasSuffix(text, ":") {
		return heading{}
	}
	all := Words(text)
	h := heading{whole: language.Fold(strings.Join(all, ""))}
	space := strings.LastIndexAny(text, " _")
	if open := strings.LastIndexAny(text, "(["); open > 0 && strings.ContainsAny(text[len(text)-1:], ")]") {
		h.stem, h.note = language.Fold(text[:open]), strings.TrimSpace(text[open+1:len(text)-1])
		if lead, unit, ok := strings.Cut(h.note, " "); ok && unitLeads.Has(lead) {
			h.note = unit
		}
	} else if n := len(all) - 1; n >= 0 && (isUnit(all[n]) || space > 0 && cell.IsCurrency(text[space+1:])) {
		h.note = all[n]
		if n > 0 && unitLeads.Has(all[n-1]) {
			n--
		}
		h.stem = language.Fold(strings.Join(all[:n], ""))
	}
	return h
}

// unnumbered returns the same for "Distance", "Distance.1" and "Distance...18".
func (h heading) unnumbered() string { return strings.TrimRight(h.whole, "0123456789") }

var spelledOut = strings.NewReplacer("#", " no ", "№", " no ", "%", " percent ", "$", " usd ", "€", " eur ", "£", " gbp ", "₽", " rub ", "₴", " uah ")

// Words splits "Item_Qty", "item qty" and "itemQty" alike, into words in lower case.
func Words(header string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range strings.TrimLeft(cell.Tidy(header), "#") {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spelledOut.Replace(spaced.String()), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// rank is how well a header names a field. Zero is not at all. "Distance (km)" ranks
// just below "Distance", which is why the ranks go up in twos.
type rank int

const (
	weak rank = 2 * (iota + 1)
	alias
	ownName
	preferred
)

func (f *Field) rank(h heading) rank {
	r := max(f.rankOf(h.whole), f.rankOf(h.stem)-1)
	if f.Numbered {
		r = max(r, f.rankOf(h.unnumbered())-1)
	}
	return r
}

func (f *Field) rankOf(folded string) rank {
	switch {
	case f.Aliases == nil || folded == "":
	case f.Preferred.PlaceOfFolded(folded) > 0:
		return preferred
	case folded == language.Fold(f.Name):
		return ownName
	case f.Aliases.PlaceOfFolded(folded) > 0:
		return alias
	case f.Weak.PlaceOfFolded(folded) > 0:
		return weak
	}
	return 0
}
