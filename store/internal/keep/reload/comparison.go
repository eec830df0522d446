package reload

import (
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// EnoughRows is the fewest equal rows that are more than chance. A till may well sell the same three or four things
// twice, but not five in the same order or at the same times.
const EnoughRows = 5

// comparison is some of the file's rows and some stored ones, and how they can be compared.
type comparison struct {
	match.Criteria
	given, stored           match.List
	givenCount, storedCount int64
	// identifiers are those that at least half of the rows on each side have, but for one that a spreadsheet has
	// spoilt.
	identifiers match.Parts
	// layoutsDiffer is set if only one side has some identifier.
	layoutsDiffer bool
}

// criteria returns how the file's rows are compared with any others.
func (d *decision) criteria() match.Criteria {
	if d.File.IsAccessLog {
		// A line's digest holds its time, and another zone must not hide that.
		return match.Criteria{Ignored: match.Time}
	}
	// Two services seldom agree on the second at which a workout began.
	return match.Criteria{BySecond: d.File.HasSeconds && d.Table != tables.Diary}
}

// compare prepares a comparison that ignores some parts.
func (d *decision) compare(given, stored match.List, ignored match.Parts) comparison {
	c := comparison{Criteria: d.criteria(), given: given, stored: stored}
	c.Ignored |= ignored
	var givenHave, storedHave match.Parts
	c.givenCount, givenHave = usualIdentifiers(given)
	c.storedCount, storedHave = usualIdentifiers(stored)
	c.identifiers = givenHave & storedHave
	c.layoutsDiffer = givenHave != storedHave

	if c.identifiers != match.Identifiers || d.File.IsAccessLog || d.Table == tables.Diary {
		return c
	}
	// A spreadsheet may have spoilt the receipts or the times. That shows if the rows are not equal as they stand, but
	// are once one of the two is ignored.
	for _, spoilt := range []match.Parts{0, match.Reference, match.Time} {
		without := c
		without.Ignored |= spoilt
		without.identifiers &^= spoilt
		if without.isPlainlyEqual(without.equalRows()) {
			return without
		}
	}
	return c
}

// usualIdentifiers counts some rows, and returns the identifiers that at least half of them have.
func usualIdentifiers(l match.List) (rows int64, usual match.Parts) {
	var times, references int64
	for r := range l.All() {
		rows++
		if r.Identifiers.Has(match.Time) {
			times++
		}
		if r.Identifiers.Has(match.Reference) {
			references++
		}
	}
	if times > 0 && 2*times >= rows {
		usual |= match.Time
	}
	if references > 0 && 2*references >= rows {
		usual |= match.Reference
	}
	return rows, usual
}

// isMost reports whether so many rows are over half of the smaller side.
func (c comparison) isMost(rows int64) bool { return 2*rows > min(c.givenCount, c.storedCount) }

// isPlainlyEqual reports whether so many equal rows are most, and more than chance.
func (c comparison) isPlainlyEqual(equal int64) bool { return equal >= EnoughRows && c.isMost(equal) }

// agreeing counts the rows that agree in some parts.
func (c comparison) agreeing(on match.Parts) int64 { return c.Common(c.given, c.stored, on) }

func (c comparison) mostlyAgreeOn(parts match.Parts) bool { return c.isMost(c.agreeing(parts)) }

// equalRows counts the rows that both sides have. Without identifiers, their order within a day counts too.
func (c comparison) equalRows() int64 {
	if c.identifiers == 0 {
		return c.EqualInPlace(c.given, c.stored)
	}
	return c.agreeing(match.Values | match.Identifiers)
}

// names counts rows by their kiosk or runner.
type names map[uint32]int64

func namesIn(rows match.List) names {
	counts := names{}
	for r := range rows.All() {
		counts[r.Who]++
	}
	return counts
}

func (n names) include(r *match.Row) bool { return n[r.Who] > 0 }

// sharedNames returns the kiosks or runners that both lists have.
func sharedNames(given, stored match.List) names {
	return namesIn(given.Where(namesIn(stored).include))
}
