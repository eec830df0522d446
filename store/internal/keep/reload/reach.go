package reload

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/keep/match"
)

// This file finds the stored rows on which the file has the last word.

// reach returns those rows of the file's own exports.
func (d *decision) reach(own exports) match.List {
	stored, span := own.rows(), d.cover(d.file)
	shared := sharedNames(d.given, stored.Within(span))
	isAtPath := own.loadsAtPath()
	isCovered := func(r *match.Row) bool {
		// At another path, a file says nothing of the kiosks that it lacks, unless all were renamed.
		speaksOfKiosk := isAtPath[r.Load] || shared.include(r) || len(shared) == 0
		return speaksOfKiosk && span.Has(r)
	}

	if d.Replaces != nil {
		isReplaced := d.replacedRows(own)
		return stored.Where(func(r *match.Row) bool {
			return isCovered(r) || (isAtPath[r.Load] && isReplaced(r))
		})
	}

	overwritten := own.lastOverwritten()
	isWhole := overwritten != nil && !d.Cut
	beyondEnds := d.beyondEnds(stored.Where(isCovered), isWhole)
	return stored.Where(func(r *match.Row) bool {
		if isCovered(r) {
			return !beyondEnds.Has(r.Number)
		}
		return isWhole && isAtPath[r.Load] && d.hasDropped(overwritten, r)
	})
}

// replacedRows returns a test for the rows of the file that is replaced, and of the earlier ones that it contained.
// The rows of a window that started before it are not among them.
func (d *decision) replacedRows(own exports) func(*match.Row) bool {
	var earlierWindows []*Version
	for _, v := range own.versions() {
		// A version without times starts no earlier than one of the same day that has them.
		startsEarlier := v.First < d.Replaces.First && v.First != d.Replaces.WholeDays().First
		if v.HasDates() && startsEarlier {
			earlierWindows = append(earlierWindows, v)
		}
	}
	replaced, earlier := d.cover(d.Replaces), d.cover(earlierWindows...)
	return func(r *match.Row) bool { return replaced.Has(r) && !earlier.Has(r) }
}

// hasDropped reports whether a row outside the file's span was dropped from it, and did not just slide out of a window.
func (d *decision) hasDropped(overwritten *Version, r *match.Row) bool {
	f, at := d.file, r.Span().First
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

// beyondEnds returns the stored rows that an export lacks only because it starts or ends within their minute
// or, with dates alone, their day. It then has one end of those rows. A whole file does not end early.
func (d *decision) beyondEnds(covered match.List, isWhole bool) (beyond match.Set) {
	both := d.compare(d.given, covered, sharedNames(d.given, covered).ignoredIfNone())
	for _, end := range []match.Moment{d.file.First, d.file.Last} {
		given, stored := both.given.On(end.Day()), both.stored.On(end.Day())
		isLast := end.Day() == d.file.Last.Day()
		if end != 0 && both.identifiers.Has(match.Time) && !given.Any(isUntimed) && !stored.Any(isUntimed) {
			isInMinute := func(r *match.Row) bool { return r.Span().First == end }
			given, stored = given.Where(isInMinute), stored.Where(isInMinute)
			isLast = end == d.file.Last
		}
		if !isLast || !isWhole {
			addSurplus(&beyond, both.Criteria, given, stored)
		}
	}
	return beyond
}

func isUntimed(r *match.Row) bool { return !r.Identifiers.Has(match.Time) }

// addSurplus adds the other stored rows to a set, if the given ones are just the first of them or just the last.
func addSurplus(set *match.Set, criteria match.Criteria, given, stored match.List) {
	givenCount := given.Count()
	surplus := stored.Count() - givenCount
	if surplus <= 0 {
		return
	}
	stored = criteria.InFileOrder(given, stored)
	var from int64
	switch equalAtStart, equalAtEnd := criteria.EqualEnds(given, stored); givenCount {
	case equalAtStart:
		from = givenCount
	case equalAtEnd:
		from = 0
	default:
		return
	}
	var place int64
	for r := range stored.All() {
		if from <= place && place < from+surplus {
			set.Add(r.Number)
		}
		place++
	}
}

// daysOfLastWord returns a test for the days on which a row that the file lacks is taken back.
func (d *decision) daysOfLastWord(both comparison, overwritten *Version) func(cell.Day) bool {
	switch {
	case d.Replaces != nil:
		return func(cell.Day) bool { return true }
	case d.Mode == api.Merge || d.Cut:
		return func(cell.Day) bool { return false }
	}
	start := realStart(both)
	return func(day cell.Day) bool {
		if day == 0 {
			// Among dated rows, an undated one may have slid out of a window.
			return !d.file.HasDates() || d.file.startsAs(overwritten)
		}
		return day >= start
	}
}

// strayRows is how many rows may be back-dated or mistyped, and so say nothing of where an export starts.
const strayRows = 2

// realStart returns the day on which an export really starts, or 0 if that is its first. Before that day, the
// export has only stray rows, and lacks most of what is stored.
func realStart(both comparison) (start cell.Day) {
	days := slices.Concat(both.given.Days(), both.stored.Days())
	slices.Sort(days)
	days = slices.DeleteFunc(slices.Compact(days), func(day cell.Day) bool { return day == 0 })
	var givenBefore, storedBefore, sharedBefore int64
	for n := 1; n < len(days); n++ {
		given, stored := both.given.On(days[n-1]), both.stored.On(days[n-1])
		givenBefore += given.Count()
		if givenBefore > strayRows {
			break
		}
		storedBefore += stored.Count()
		sharedBefore += both.Common(given, stored, both.identifiers)
		if 2*sharedBefore < storedBefore {
			start = days[n]
		}
	}
	return start
}
