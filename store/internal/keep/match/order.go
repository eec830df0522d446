package match

import (
	"cmp"
	"iter"
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// This file goes by the order of one day's rows, which is all that tells equal ones apart if they have no identifiers.

// alignment says which ends of two lists stand side by side.
type alignment int

const (
	atStart alignment = iota
	atEnd
)

// sideBySide yields two lists' rows in pairs. It passes over the longer list's surplus.
func sideBySide(given, stored List, aligned alignment) iter.Seq2[*Row, *Row] {
	return func(yield func(given, stored *Row) bool) {
		var givenSurplus int64
		if aligned == atEnd {
			givenSurplus = given.Count() - stored.Count()
		}
		nextStored, stop := iter.Pull(stored.All())
		defer stop()
		for range -givenSurplus {
			nextStored()
		}
		for g := range given.All() {
			if givenSurplus > 0 {
				givenSurplus--
				continue
			}
			s, ok := nextStored()
			if !ok || !yield(g, s) {
				return
			}
		}
	}
}

// Equal reports whether two rows of one day have the same values, and the same identifiers as far as both have them.
func (c Criteria) Equal(given, stored *Row) bool {
	sharedIdentifiers := given.Identifiers & stored.Identifiers
	return given.agreesWith(stored, (Values|sharedIdentifiers)&^c.Ignored)
}

// EqualEnds counts the rows that are equal, in order, at the start of two lists, and those at their end.
func (c Criteria) EqualEnds(given, stored List) (start, end int64) {
	for g, s := range sideBySide(given, stored, atStart) {
		if !c.Equal(g, s) {
			break
		}
		start++
	}
	for g, s := range sideBySide(given, stored, atEnd) {
		end++
		if !c.Equal(g, s) {
			end = 0
		}
	}
	return start, end
}

// EqualInPlace counts the equal rows of two lists that have no identifiers. A day's rows count if they are all
// equal, in any order. Otherwise only those at the day's two ends do, since any busy day has some equal rows by chance.
func (c Criteria) EqualInPlace(given, stored List) (equal int64) {
	for _, day := range given.Days() {
		givenOfDay, storedOfDay := given.On(day), stored.On(day)
		givenCount, storedCount := givenOfDay.Count(), storedOfDay.Count()
		if givenCount == storedCount && c.Common(givenOfDay, storedOfDay, Values) == givenCount {
			equal += givenCount
			continue
		}
		start, end := c.EqualEnds(givenOfDay, c.InFileOrder(givenOfDay, storedOfDay))
		equal += min(givenCount, storedCount, start+end)
	}
	return equal
}

// InFileOrder returns a day's stored rows in the order that the file would have them. The rows of a later load stand
// below the earlier ones or, in a newest-first export, above them. It takes the order in which more rows match.
func (c Criteria) InFileOrder(given, stored List) List {
	rows := stored.First(mostInMemory)
	fromSeveralLoads := slices.ContainsFunc(rows, func(r Row) bool { return r.Load != rows[0].Load })
	if len(rows) == mostInMemory || !fromSeveralLoads {
		return stored
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.Load, a.Load) })
	newestFirst := ListOf(rows...)
	start, end := c.EqualEnds(given, stored)
	newestStart, newestEnd := c.EqualEnds(given, newestFirst)
	if newestStart+newestEnd > start+end {
		return newestFirst
	}
	return stored
}

// EqualByPlace pairs a day's equal rows where they stand: at its start, at its end, and then at the same place between.
// So a correction changes the very row that it is about.
func (p *Pairing) EqualByPlace(day cell.Day) {
	given := p.Given.On(day)
	stored := p.InFileOrder(given, p.Stored.On(day)).Where(p.Stored.filter)

	var start int64
	for g, s := range sideBySide(given, stored, atStart) {
		if !p.Equal(g, s) {
			break
		}
		p.Pair(g, s)
		start++
	}

	_, end := p.EqualEnds(given, stored)
	between := min(given.Count(), stored.Count()) - end
	for g, s := range sideBySide(given, stored, atEnd) {
		between--
		if between < 0 {
			p.Pair(g, s)
		}
	}

	// In a newest-first export, the end is what stays in place.
	if end > start {
		p.alignments[day] = atEnd
	}
	for g, s := range sideBySide(given, stored, p.alignments[day]) {
		if p.Equal(g, s) {
			p.Pair(g, s)
		}
	}
}

// CorrectedByPlace follows EqualByPlace. It pairs the rest of a day's rows where they differ only in their flavor or
// only in their amount. among is the list Stored, or a part of it.
func (p *Pairing) CorrectedByPlace(among List, day cell.Day) {
	given, stored := p.Given.On(day), among.On(day)
	for g, s := range sideBySide(given, stored, p.alignments[day]) {
		if g.agreesWith(s, Who|What) || g.agreesWith(s, Who|Amount) {
			p.Pair(g, s)
		}
	}
	p.join(given, stored, Who|What)
}
