// Package columns finds the table in a file: its sheet or delimiter, its
// header, and the column of each field. It is told the fields, and knows no
// table of the database.
package columns

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
)

// Field is something that a table needs from each row. The lists of headers
// are separated by commas, and hold no capitals.
type Field struct {
	Name     string
	Optional bool
	// Preferred headers beat even the field's own name, which beats its Aliases.
	Preferred, Aliases string
	// Weak headers often mean something else. They count only if no other does
	// and their first value Fits.
	Weak string
	// Clues are parts of a header that suggest an optional field, for a warning.
	Clues []string
	// Fits reports whether a trimmed cell looks like a value. It is nil for a
	// field that any text could be.
	Fits func([]byte) bool
	// Shows serves a field that has no Fits. It reports whether a cell is plainly a value.
	Shows func([]byte) bool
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
	weak rank = 2 * (iota + 1)
	alias
	ownName
	preferred
)

// vocabulary holds the rank of each header for one field.
type vocabulary map[string]rank

func (f Field) vocabulary() vocabulary {
	v := vocabulary{}
	for i, list := range []string{f.Weak, f.Aliases, f.Name, f.Preferred} {
		for header := range strings.SplitSeq(list, ",") {
			v[strings.Join(words(header), "")] = weak * rank(i+1)
		}
	}
	delete(v, "")
	return v
}

// rank returns how well a heading names the field. "Distance (km)" ranks just
// below "Distance", which is why the ranks go up in twos.
func (v vocabulary) rank(h heading) rank {
	return max(v[h.whole], v[h.stem]-1, 0)
}

// heading is a header cell taken apart.
type heading struct {
	whole string // its letters and digits, in lower case
	stem  string // the same, without the note
	note  string // what stood in brackets at its end, or a closing unit
}

var countingUnits = []string{"pcs", "шт", "штук", "ед"}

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
		h.note = strings.TrimPrefix(strings.TrimSpace(text[open+1:len(text)-1]), "in ")
	} else if n := len(all) - 1; n >= 0 && (cell.ParseUnit(all[n]) != 0 || slices.Contains(countingUnits, all[n])) {
		h.note = all[n]
		if n > 0 && (all[n-1] == "in" || all[n-1] == "в") {
			n--
		}
		h.stem = strings.Join(all[:n], "")
	}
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
