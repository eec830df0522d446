package subtotals

import (
	"bytes"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
)

// likeness is how much a record looks like a subtotal, whatever its amount. A later one is more like it.
type likeness uint8

const (
	// edge is no record, but a place where a group may start or end: a header, or the table's end.
	edge likeness = iota
	// likeRow is no subtotal, whatever it adds up to.
	likeRow
	// likeName is such as Total Eclipse, which is a subtotal only if nothing else explains the table.
	likeName
	// likeEither has all that a row needs, and a label such as Liquor Total.
	likeEither
	// nameless has no name and no label.
	nameless
	// likeSubtotal has a label and no name, or a label that repeats the name of its group.
	likeSubtotal
)

// longestLabel is the most bytes in a label. A longer cell is prose, and not worth parsing.
const longestLabel = 200

// rater judges how much a single record looks like a subtotal.
type rater struct {
	peeker *peek.Peeker
	// labelColumns are where a subtotal that parses as a row could have its label.
	labelColumns     []int
	namesMayBeLabels bool
	labels           cell.Memo[label]
	owner            *ownerRun
}

// labelColumns returns the first column, those of the names, and those in which the sample has a bare label, each once.
func labelColumns(table *columns.Table, nameColumns []int) []int {
	all := append([]int{0}, nameColumns...)
	isBare := func(c []byte) bool { return len(c) <= longestLabel && mayBeLabel(c) && IsBareLabel(string(c)) }
	for column := range table.Header {
		if slices.ContainsFunc(table.Values(column), isBare) {
			all = append(all, column)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// rate returns a record's likeness, and the cell of its label if that is what it goes by.
func (t *rater) rate(r *record.Record) (likeness, []byte) {
	name := t.peeker.Name(r)
	if !isBlank(name) && !t.isLabelled(r) {
		return likeRow, nil
	}
	hasOnlyLabel := t.hasOnlyLabel(r)
	if len(t.peeker.NameColumns) == 0 && !hasOnlyLabel {
		return likeRow, nil
	}
	inName := t.labelIn(name)
	best, bestCell := t.bestLabel(r)
	switch {
	case hasOnlyLabel:
		return likeSubtotal, bestCell
	case isBlank(name):
		return nameless, nil
	case t.namesOwner(r):
		return likeSubtotal, r.Cell(t.owner.column)
	case best.form == noLabel:
		return likeRow, nil
	case inName.form < linked && t.peeker.HasIdentifiers(r):
		return likeRow, nil
	case namesGroup(r, inName):
		return likeSubtotal, bestCell
	case best.form != leading:
		return likeEither, bestCell
	case t.peeker.Date(r).Day != 0:
		return likeRow, nil
	}
	return likeName, bestCell
}

// namesOwner reports whether a record's only label calls it the total of the kiosk or runner of the rows above it.
func (t *rater) namesOwner(r *record.Record) bool {
	if t.owner.column < 0 || !t.owner.isNamedBy(t.labelIn(r.Cell(t.owner.column))) {
		return false
	}
	other, _ := t.bestLabel(r)
	return other.form == noLabel && !t.peeker.HasIdentifiers(r)
}

// bestLabel returns the label of a record that is least likely to be a name, and its cell.
func (t *rater) bestLabel(r *record.Record) (best label, bestCell []byte) {
	name := t.peeker.Name(r)
	best = t.labelIn(name)
	bestCell = name
	for _, c := range r.Cells {
		l := t.labelIn(c)
		// Beside a flavor, Total Wine is the name of a shop.
		counts := l.form >= linked || isBlank(name)
		if counts && l.form > best.form {
			best = l
			bestCell = c
		}
	}
	return best, bestCell
}

// namesGroup reports whether a record has the group of a label in a cell of its own, as Ices beside Ices Total.
func namesGroup(r *record.Record, l label) bool {
	isGroup := func(c []byte) bool { return phrase(plainWords(string(c))) == l.group }
	return l.group != "" && slices.ContainsFunc(r.Cells, isGroup)
}

// isLabelled reports whether one of the labelColumns holds a label. It is quick enough for every record.
func (t *rater) isLabelled(r *record.Record) bool {
	for _, column := range t.labelColumns {
		if c := r.Cell(column); mayBeLabel(c) && t.labelIn(c).form != noLabel {
			return true
		}
	}
	return false
}

// hasOnlyLabel reports whether a record has a label and no name.
func (t *rater) hasOnlyLabel(r *record.Record) bool {
	blanks, names := t.countNames(r)
	if names > 0 {
		return false
	}
	if blanks == 0 && t.namesMayBeLabels {
		return false
	}
	for column, c := range r.Cells {
		form := t.labelIn(c).form
		if form == noLabel {
			continue
		}
		standsBeforeNames := column == 0 && !slices.Contains(t.peeker.NameColumns, 0)
		if form == bare || blanks > 0 || standsBeforeNames {
			return true
		}
	}
	return false
}

// isAnonymous reports whether a record leaves a name blank, and has no other name and no date.
func (t *rater) isAnonymous(r *record.Record) bool {
	blanks, names := t.countNames(r)
	return blanks > 0 && names == 0 && t.peeker.IsDateBlank(r)
}

// countNames counts the cells that should hold a name and are blank, and those that hold one which is no label.
func (t *rater) countNames(r *record.Record) (blanks, names int) {
	last := len(t.peeker.NameColumns) - 1
	for i, column := range t.peeker.NameColumns {
		name := cell.Trim(r.Cell(column))
		if isBlank(name) {
			blanks++
			continue
		}
		form := t.labelIn(name).form
		// Total Eclipse and Fage Total may be flavors.
		mayBeFlavor := i == last && form < linked
		if form == noLabel || mayBeFlavor {
			names++
		}
	}
	return blanks, names
}

// labelIn returns a cell as a label. It parses each spelling once.
func (t *rater) labelIn(c []byte) label {
	c = cell.Trim(c)
	if len(c) > longestLabel || !mayBeLabel(c) {
		return label{}
	}
	return t.labels.Of(c, parseLabel)
}

// isBlank reports whether a trimmed name is empty, or only dashes.
func isBlank(name []byte) bool {
	if len(name) == 0 {
		return true
	}
	// Trimming is slow, and the first byte rules out most names. Both long dashes start with the same one.
	mayBeDashes := name[0] == '-' || name[0] == "–"[0]
	return mayBeDashes && len(bytes.Trim(name, "-–—")) == 0
}
