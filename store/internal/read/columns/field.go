package columns

import (
	"slices"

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
	// WeakValues are what else the column under a Weak header must pass.
	WeakValues []Check
	// MayBeNumbered lets a header end in a number, as a repeated one does once a program has renamed it: "Distance.1".
	MayBeNumbered bool

	// Fits reports whether a trimmed cell can be a value, such as a number or a date. It is nil if any text can.
	Fits func([]byte) bool
	// IsTypical, if set, reports whether a trimmed cell is surely a value.
	// Among equally good headers, a column of such cells comes first.
	IsTypical func([]byte) bool
	// IsUnit, if set, reports whether a word within a header is a unit of the field.
	IsUnit func(word string) bool
	// IsName is set if a column of words is better than one of codes.
	IsName bool
	// Unless, if set, says why a column cannot hold the field whatever its header, or returns "".
	Unless func(t *Table, column int) string

	// Rules are tried if no header above names the field. The fields before it in the Shape have their columns by then.
	Rules []Rule
	// Spread, if set, returns several columns that each hold a piece of the field, if they beat the chosen one.
	Spread func(t *Table, chosen []int) Choice
	// Narrow, if set, has the last word on the chosen columns, of which there may be several that are equally good.
	Narrow func(t *Table, chosen []int) []int

	// Guesses are rules that are not sure enough to take a column. They only name it in a proposal or a warning.
	Guesses []Rule
	// Constant, if set, returns the value that a proposal gives with --set if no column is guessed. It returns "" if no
	// value would be believable.
	Constant func(t *Table) string
	// MustNotBeLost is set for an optional field that gets a warning if a guessed column is left out.
	MustNotBeLost bool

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

// knownRules returns two rules that go by a field's known headers. The second is for the Weak ones.
func (f *Field) knownRules() []Rule {
	firm := Rule{Header: f.nominateBetween(usualQualified, preferred), IfTied: Ask}
	if f.Unless != nil {
		firm.Values = []Check{{Holds: func(t *Table, column int) bool { return f.Unless(t, column) == "" }}}
	}
	if f.IsTypical != nil {
		firm.Merit = func(t *Table, column int) float64 { return Point(t.Mostly(column, f.IsTypical)) }
	}
	weaker := firm
	weaker.Header = f.nominateBetween(weakQualified, weak)
	if f.Fits != nil {
		weaker.Values = append(weaker.Values, Check{Says: "its first value fits", Holds: f.firstValueFits})
	}
	weaker.Values = append(weaker.Values, f.WeakValues...)
	return []Rule{firm, weaker}
}

// Point returns 1 for true and 0 for false, as part of a Rule's Merit.
func Point(isEarned bool) float64 {
	if isEarned {
		return 1
	}
	return 0
}

func (f *Field) nominateBetween(worst, best rank) HeaderTest {
	return func(h Heading) Nomination {
		r := f.rank(h)
		if r < worst || r > best {
			return Nomination{}
		}
		return Nomination{Place: int(best-r) + 1, Why: KnownHeader}
	}
}

// firstValueFits reports whether the first value in a column can be one of the field. An empty column passes.
func (f *Field) firstValueFits(t *Table, column int) bool {
	values := t.Values(column)
	return values == nil || f.Fits(values[0])
}

func (f *Field) isOwnName(h Heading) bool { return h.whole == language.Fold(f.Name) }

// isNominatedBy reports whether one of the field's Rules nominates a heading, whatever its values may be.
func (f *Field) isNominatedBy(h Heading) bool {
	return slices.ContainsFunc(f.Rules, func(r Rule) bool { return r.Header(h).Place > 0 })
}

// rank returns how well a heading names the field.
func (f *Field) rank(h Heading) rank {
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
