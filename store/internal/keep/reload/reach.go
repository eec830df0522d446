package reload

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// This file finds the stored rows on which the file has the last word.

// reach returns those rows of the file's own exports that it can change or take back: the rows within its span, and any
// outside it that it has dropped or replaces.
func (d *decision) reach(own exports) match.List {
	stored, span := own.rows().Where(d.wasOpen()), coverOf(d.judged)
	shared := sharedNames(d.given, stored.Within(span))
	isAtPath := own.loadsAtPath()
	isCovered := func(r *match.Row) bool {
		// At another path, a file says nothing of the kiosks that it lacks.
		speaksOfKiosk := isAtPath[r.StatedBy] || shared.include(r)
		return speaksOfKiosk && span.Has(r)
	}

	if d.Replaces != nil {
		isReplaced := d.replacedRows(own)
		return stored.Where(func(r *match.Row) bool {
			return isCovered(r) || (isAtPath[r.StatedBy] && isReplaced(r))
		})
	}

	overwritten := own.lastOverwritten()
	isWhole := overwritten != nil && !d.Cut
	beyondEnds := d.beyondEnds(stored.Where(isCovered), overwritten, isWhole)
	return stored.Where(func(r *match.Row) bool {
		if isCovered(r) {
			return !beyondEnds.Has(r.Number)
		}
		return isWhole && isAtPath[r.StatedBy] && d.hasDropped(overwritten, r)
	})
}

// wasOpen returns a test for the stored rows whose fate is open now. Later steps do not change what it says.
func (d *decision) wasOpen() func(*match.Row) bool {
	settled := d.settledStored.Clone()
	return func(r *match.Row) bool { return !settled.Has(r.Number) }
}

// replacedRows returns a test for the rows of the file that is replaced, and of the earlier ones that it contained.
// The rows of a window that started before it are not among them.
func (d *decision) replacedRows(own exports) func(*match.Row) bool {
	replacedVersions := []*Version{d.Replaces}
	var earlierWindows []*Version
	for _, e := range own {
		for _, v := range e.versions {
			// A version without times starts no earlier than one of the same day that has them.
			startsEarlier := v.HasDates() && v.First < d.Replaces.First && v.First != d.Replaces.WholeDays().First
			switch {
			case startsEarlier && e.wasTrimmed && v.HasPathOf(d.Replaces):
				replacedVersions = append(replacedVersions, v)
			case startsEarlier:
				earlierWindows = append(earlierWindows, v)
			}
		}
	}
	replaced, earlier := coverOf(replacedVersions...), coverOf(earlierWindows...)
	return func(r *match.Row) bool { return replaced.Has(r) && !earlier.Has(r) }
}

// hasDropped reports whether a row outside the file's span was dropped from it, and did not just slide out of a window.
func (d *decision) hasDropped(overwritten *Version, r *match.Row) bool {
	f, at := d.judged, r.Span().First
	switch {
	case r.Day == 0:
		return f.startsAs(overwritten)
	case at > f.Last:
		return f.startsAs(overwritten) || r.Day == f.Last.Day()
	}
	// A file for one day that goes no further than before has not slid, so it has lost its first rows.
	isFinishedDay := f.IsOneDay() && f.Last <= overwritten.Last
	return f.startsAs(overwritten) && isFinishedDay && at >= overwritten.First
}

// beyondEnds returns the stored rows that the file lacks only because it starts or ends in the middle of their minute
// or, with dates alone, of their day. That shows when its rows of that minute or day are just the last of the stored
// ones, or just the first. isWhole says that the file overwrites a version and is not cut off, so that the rows missing
// from its end were deleted.
func (d *decision) beyondEnds(covered match.List, overwritten *Version, isWhole bool) (beyond match.Set) {
	both := d.compare(d.given, covered, 0)
	start := cmp.Or(d.laterStart(both, overwritten), d.judged.First)
	for _, end := range []match.Moment{start, d.judged.Last} {
		given, stored := both.given.On(end.Day()), both.stored.On(end.Day())
		isLast := end.Day() == d.judged.Last.Day()
		if end != 0 && both.identifiers.Has(match.Time) && !given.Any(isUntimed) && !stored.Any(isUntimed) {
			isInMinute := func(r *match.Row) bool { return r.Span().First == end }
			given, stored = given.Where(isInMinute), stored.Where(isInMinute)
			isLast = end == d.judged.Last
		}
		if isLast && isWhole {
			continue
		}
		// The rows beyond the first day would stand at the top of an oldest-first file, and those beyond the last at
		// its bottom. A sale that is missing at the other side of such a day was voided.
		mayBeAbove, mayBeBelow := !d.File.order.isNewestFirst(), !d.File.order.isOldestFirst()
		if isLast {
			mayBeAbove, mayBeBelow = mayBeBelow, mayBeAbove
		}
		for r := range surplus(both.Criteria, given, stored, mayBeAbove, mayBeBelow).All() {
			beyond.Add(r.Number)
		}
	}
	return beyond
}

func isUntimed(r *match.Row) bool { return !r.Identifiers.Has(match.Time) }

// surplus returns the stored rows that stand above or below the given ones, if the given ones are just the last of the
// stored or just the first. The caller says on which sides a surplus may stand.
func surplus(criteria match.Criteria, given, stored match.List, mayBeAbove, mayBeBelow bool) match.List {
	givenCount := given.Count()
	more := stored.Count() - givenCount
	if more <= 0 {
		return match.List{}
	}
	stored = criteria.InFileOrder(given, stored)
	equalAtStart, equalAtEnd := criteria.EqualEnds(given, stored)
	switch {
	case mayBeBelow && equalAtStart == givenCount:
		return stored.Slice(givenCount, givenCount+more)
	case mayBeAbove && equalAtEnd == givenCount:
		return stored.Slice(0, more)
	}
	return match.List{}
}

// mayTakeBack returns a test for the rows within the file's reach that go if it lacks them.
func (d *decision) mayTakeBack(both comparison, overwritten *Version) func(*match.Row) bool {
	// For sales, a file that only grew is asked about the rows that it lacks.
	onlyGrew := d.Grown != nil && d.Table != tables.Sales
	switch {
	case d.Replaces != nil:
		return func(*match.Row) bool { return true }
	case d.Mode == api.Merge || d.Cut || onlyGrew:
		return func(*match.Row) bool { return false }
	}
	start := d.laterStart(both, overwritten)
	return func(r *match.Row) bool {
		if d.isVisitByEarlierRules(r) {
			return false
		}
		if r.Day == 0 {
			// Among dated rows, an undated one may have slid out of a window.
			return !d.judged.HasDates() || d.judged.startsAs(overwritten)
		}
		return r.Span().Last >= start
	}
}

// isVisitByEarlierRules reports whether a row is a line of an access log that was read before format 10. Those rules
// counted more lines as visits, so a file may still have the line and not the row.
func (d *decision) isVisitByEarlierRules(r *match.Row) bool {
	from := d.versionOf[r.StatedBy]
	return d.File.IsAccessLog && from != nil && from.PredatesFormat10()
}

// strayRows is how many rows may be back-dated or mistyped, and so say nothing of where an export starts.
const strayRows = 2

// laterStart is realStart, but returns 0 if voided sales only make the export seem to start later.
func (d *decision) laterStart(both comparison, overwritten *Version) match.Moment {
	start := realStart(both)
	if start != 0 && d.startsWhereItDid(start, both, overwritten) {
		return 0
	}
	return start
}

// realStart returns when the file starts apart from a back-dated row or two, or 0 if it has no such rows. A row counts
// as back-dated if the file lacks most of what is stored between it and the next rows.
func realStart(both comparison) (start match.Moment) {
	for _, candidate := range earliest(both.given, strayRows+1) {
		isBefore := func(r *match.Row) bool { return r.Span().Last < candidate }
		upToThen := func(day cell.Day) bool { return day != 0 && day <= candidate.Day() }
		given := both.given.OnDays(upToThen).Where(isBefore)
		stored := both.stored.OnDays(upToThen).Where(isBefore)
		if given.Count() > 0 && 2*both.Common(given, stored, both.identifiers) < stored.Count() {
			start = candidate
		}
	}
	return start
}

// earliest returns the moments of so many of a list's earliest rows, in order.
func earliest(rows match.List, count int) (moments []match.Moment) {
	for _, day := range rows.Days() {
		if len(moments) == count {
			break
		}
		for r := range rows.On(day).All() {
			if day != 0 {
				moments = append(moments, r.Span().First)
				slices.Sort(moments)
				moments = moments[:min(len(moments), count)]
			}
		}
	}
	return moments
}

// startsWhereItDid reports whether what looks like a real start is only a gap that voided sales have left, on the
// file's first day. Then the last version began with the same minute, and had every row that is stored from there on.
func (d *decision) startsWhereItDid(start match.Moment, both comparison, overwritten *Version) bool {
	if overwritten == nil || overwritten.First != d.judged.First || start.Day() != d.judged.First.Day() {
		return false
	}
	return both.stored.Within(coverOf(overwritten)).Count() <= overwritten.Rows
}
