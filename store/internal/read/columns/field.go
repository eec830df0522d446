package columns

import (
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/record"
)

// Field says how to find one field in a file.
type Field struct {
	// Name is what --map and --set call the field. It is also a header that names it.
	Name string
	// Optional is set if a file may lack it.
	Optional bool

	// These are the other headers that name the field. A Preferred one beats Name, which beats a Usual one. A Weak one
	// counts only if no other does, and its first value Fits. With no Usual, not even Name names the field.
	Preferred, Usual, Weak language.List
	// MayBeNumbered lets a header end in a number, as a repeated one does once a program has renamed it: "Distance.1".
	MayBeNumbered bool

	// Fits reports whether a trimmed cell can be a value, such as a number or a date. It is nil if any text can.
	Fits func([]byte) bool
	// IsTypical is for a field that any text can be. If set, it reports whether a trimmed cell is surely a value.
	IsTypical func([]byte) bool

	// Choose, if set, has the last word on a field that no flag gives. It is handed the columns whose headers name the
	// field best, if any do, and returns those to take. The fields before it in the Shape already have their columns.
	Choose func(t *Table, named []int) ([]int, error)

	// InWorkbook says how much of a cell's look counts, if the file is a workbook.
	InWorkbook record.Role
}

// rank says how well a header names a field. A higher one is better.
type rank int

// A header counts as qualified if it matches only without its note or number, as "Distance (km)" does.
const (
	unnamed rank = iota
	weakQualified
	weak
	usualQualified
	usual
	ownNameQualified
	ownName
	preferredQualified
	preferred
)

// rank returns how well a heading names the field.
func (f *Field) rank(h heading) rank {
	exact, _ := f.ranksOf(h.whole)
	_, withoutNote := f.ranksOf(h.stem)
	best := max(exact, withoutNote)
	if f.MayBeNumbered {
		_, withoutNumber := f.ranksOf(h.unnumbered())
		best = max(best, withoutNumber)
	}
	return best
}

// ranksOf returns the rank of a folded text as a whole header, and as the main part of a qualified one.
func (f *Field) ranksOf(folded string) (exact, qualified rank) {
	if f.Usual == nil || folded == "" {
		return unnamed, unnamed
	}
	switch {
	case f.Preferred.PlaceOfFolded(folded) > 0:
		return preferred, preferredQualified
	case folded == language.Fold(f.Name):
		return ownName, ownNameQualified
	case f.Usual.PlaceOfFolded(folded) > 0:
		return usual, usualQualified
	case f.Weak.PlaceOfFolded(folded) > 0:
		return weak, weakQualified
	}
	return unnamed, unnamed
}

// isSurelyValue reports whether a trimmed cell is a value of the field, and not just text that could be one.
func (f *Field) isSurelyValue(b []byte) bool {
	if f.Fits != nil && f.Fits(b) {
		return true
	}
	return f.IsTypical != nil && f.IsTypical(b)
}
