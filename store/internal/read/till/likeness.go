package till

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
)

// This file judges how much a single row looks like a total.

// weigh returns a row as a candidate, and whether it takes part in the sums.
func (t *Totals) weigh(r *input.Record) (c candidate, ok bool) {
	if t.known.totals != nil || t.labelColumns == nil || r.Fault != "" {
		return c, false
	}
	if c.amount, ok = t.Amount(r); !ok {
		return c, false
	}
	like, text := t.likeness(r)
	c.line, c.likeness, c.name = r.Line, like, string(cell.Trim(text))
	return c, true
}

// likeness returns how much a row looks like a total, and its label.
func (t *Totals) likeness(r *input.Record) (likeness, []byte) {
	name := t.name(r)
	if len(t.Names) == 0 && t.Refuse(r) == nil || !isBlank(name) && !t.IsLabelled(r) {
		return likeSale, nil
	}
	own := t.labelIn(name)
	text, best := name, own
	for _, c := range r.Cells {
		// Beside a flavor, Total Wine is the name of a shop.
		if l := t.labelIn(c); l.form > best.form && (l.form >= linked || isBlank(name)) {
			text, best = c, l
		}
	}
	namesItsGroup := func(c []byte) bool { return strings.Join(plainWords(string(c)), "") == own.group }
	switch {
	case t.Refuse(r) != nil:
		return likeTotal, text
	case isBlank(name):
		return nameless, nil
	case best.form == noLabel, own.form < linked && t.isMarked(r):
		return likeSale, nil
	case own.group != "" && slices.ContainsFunc(r.Cells, namesItsGroup):
		return likeTotal, text
	case best.form == leading && t.date(r).Day != 0:
		return likeSale, nil
	case best.form == leading:
		return likeName, text
	}
	return likeEither, text
}

// isBlank reports whether a trimmed name is empty, or only dashes.
func isBlank(name []byte) bool {
	return len(name) == 0 || (name[0] == '-' || name[0] == "–"[0]) && len(bytes.Trim(name, "-–—")) == 0
}

// countNames counts the cells that should hold a name and are blank, and those that hold one which is no label.
func (t *Totals) countNames(r *input.Record) (blanks, names int) {
	for i, column := range t.Names {
		if name := cell.Trim(r.Cell(column)); isBlank(name) {
			blanks++
		} else if form := t.labelIn(name).form; form == noLabel || form < linked && i == len(t.Names)-1 {
			names++
		}
	}
	return blanks, names
}
