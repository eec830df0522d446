// Package columns finds the table in a file: its sheet or delimiter, its
// header, and the column of each field. It is told the fields, and knows no
// table of the database.
package columns

import (
	"strings"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
)

// Field is something that a table needs from each row.
type Field struct {
	Name     string
	Optional bool
	Words    language.Words
	// Fits reports whether a trimmed cell looks like a value. It is nil for a
	// field that any text could be.
	Fits func([]byte) bool
	// Shows reports whether a cell is plainly a value. It is nil if Fits says as much.
	Shows func([]byte) bool
	// Holds reports whether a column that no field reads seems to hold this
	// optional one, for a warning. It may be nil.
	Holds func(s Sample, column int) bool
	// Mistaken returns what a column with a weak header holds instead of the
	// field, or "". It may be nil.
	Mistaken func(s Sample, column int) string
	// IsDistance marks a field that an export may give twice, once in metres.
	IsDistance bool
}

// Shape is the table that a file is expected to hold.
type Shape struct {
	Fields []Field
	// Row names what a row is, as in "a row per sale".
	Row string
	// Bare allows a list of the one field with no header.
	Bare bool
}

// rank is how well a header names a field. Zero is not at all.
type rank int

const (
	otherWeak rank = 2 * (iota + 1)
	weak
	otherAlias
	alias
	ownName
	otherPreferred
	preferred
)

// vocabulary holds the rank of each header for one field.
type vocabulary struct {
	// core has the core headers as they are spelled, and folded has every header.
	core, folded map[string]rank
	// numbered lets a header end in a number, as a repeated one does once renamed.
	numbered bool
}

func (f Field) vocabulary() vocabulary {
	v := vocabulary{core: map[string]rank{}, folded: map[string]rank{}, numbered: f.IsDistance}
	core, other := f.Words.Core, f.Words.Other
	for r, list := range map[rank]string{weak: core.Weak, alias: core.Aliases, ownName: f.Name, preferred: core.Preferred} {
		enter(v.core, list, r, func(header string) string { return strings.Join(words(header), "") })
		enter(v.folded, list, r, language.Fold)
	}
	for r, list := range map[rank]string{otherWeak: other.Weak, otherAlias: other.Aliases, otherPreferred: other.Preferred} {
		enter(v.folded, list, r, language.Fold)
	}
	return v
}

func enter(ranks map[string]rank, list string, r rank, key func(string) string) {
	for header := range strings.SplitSeq(list, ",") {
		if k := key(header); k != "" {
			ranks[k] = max(ranks[k], r)
		}
	}
}

// rank returns how well a heading names the field. "Distance (km)" ranks just
// below "Distance", which is why the ranks go up in twos.
func (v vocabulary) rank(h heading) rank {
	r := max(v.folded[h.foldedWhole], v.folded[h.foldedStem]-1, 0)
	if v.numbered {
		r = max(r, v.folded[h.unnumbered()]-1)
	}
	return r
}

// coreRank is rank by the core headers alone.
func (v vocabulary) coreRank(h heading) rank { return max(v.core[h.whole], v.core[h.stem]-1, 0) }

// heading is a header cell taken apart.
type heading struct {
	whole string // its letters and digits, in lower case
	stem  string // the same, without the note
	note  string // what stood in brackets at its end, or a closing unit

	foldedWhole, foldedStem string
}

// unnumbered returns the same for "Distance", "Distance.1" and "Distance...18".
func (h heading) unnumbered() string { return strings.TrimRight(h.foldedWhole, "0123456789") }

var countingUnits = language.About(language.Pieces)

func isUnit(word string) bool { return cell.ParseUnit(word) != 0 || countingUnits.Has(word) }

var unitLeads = language.About(language.UnitLeads)

func parseHeading(text string) heading {
	text = strings.TrimSpace(text)
	// "Kiosk:" is the label of the next cell, and heads no column.
	if len(text) > 200 || strings.HasSuffix(text, ":") {
		return heading{}
	}
	all := words(text)
	h := heading{whole: strings.Join(all, "")}
	if open := strings.LastIndexAny(text, "(["); open > 0 && strings.ContainsAny(text[len(text)-1:], ")]") {
		h.stem = strings.Join(words(text[:open]), "")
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
