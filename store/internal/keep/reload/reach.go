package reload

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
)

// This file finds the stored rows on which the file has the last word.

// reach returns those rows of the file's sources. earlier is the last file from its path, or nil.
func (d *decision) reach(sources []*source, earlier *Version) list {
	held, file := rowsOfSources(sources), d.cover(d.file)
	// At another path, a file says nothing of the kiosks that it lacks, unless all were renamed.
	names, atPath := sharedNames(d.rows, held.within(file)), loadsAtPath(sources)
	covered := func(r *Row) bool { return file.has(r) && (len(names) == 0 || names[r.Who] || atPath[r.Load]) }
	if d.Replaces != nil {
		replaced := d.standsInFor(sources)
		return held.where(func(r *Row) bool { return covered(r) || atPath[r.Load] && replaced(r) })
	}
	whole := earlier != nil && !d.Cut
	spared := d.atEdges(held.where(covered), whole)
	return held.where(func(r *Row) bool {
		if covered(r) {
			return !spared.has(r.number)
		}
		return whole && atPath[r.Load] && d.hasDropped(earlier, r)
	})
}

func rowsOfSources(sources []*source) list {
	var piles []*pile
	for _, s := range sources {
		piles = append(piles, s.rows)
	}
	return listOf(piles...)
}

// loadsAtPath returns the loads of those sources that have had the file's path.
func loadsAtPath(sources []*source) map[int32]bool {
	loads := map[int32]bool{}
	for _, s := range sources {
		for _, v := range s.versions {
			loads[int32(v.Load)] = s.here != nil
		}
	}
	return loads
}

// standsInFor tells the rows of the file that is replaced, and of the earlier ones that that file contained.
func (d *decision) standsInFor(sources []*source) func(*Row) bool {
	windows := slices.DeleteFunc(versionsOf(sources), func(v *Version) bool {
		// A version without times starts no earlier than one that has them.
		return v.First == 0 || v.First >= d.Replaces.First || v.First == d.Replaces.WholeDays().First
	})
	last, before := d.cover(d.Replaces), d.cover(windows...)
	return func(r *Row) bool { return last.has(r) && !before.has(r) }
}

// hasDropped reports whether a row outside the file's span was dropped from it, and did not just slide out of a window.
func (d *decision) hasDropped(earlier *Version, r *Row) bool {
	first, _ := r.during()
	switch f := d.file; {
	case r.Day == 0:
		return d.startsAs(earlier)
	case first > f.Last:
		return d.startsAs(earlier) || r.Day == f.Last.Day()
	default:
		isFinishedDay := f.First.Day() == f.Last.Day() && f.Last <= earlier.Last
		return d.startsAs(earlier) && isFinishedDay && first >= earlier.First
	}
}

// atEdges returns the stored rows that an export lacks only because it starts or ends within their minute
// or, with dates alone, their day. It then has one end of those rows. A whole file does not end early.
func (d *decision) atEdges(covered list, whole bool) (spared bitset) {
	c := d.compare(d.rows, covered, len(sharedNames(d.rows, covered)) == 0)
	edge := func(m Moment) (ours, theirs list, byDay bool) {
		ours, theirs = d.rows.on(m.Day()), covered.on(m.Day())
		isUntimed := func(r *Row) bool { return r.Marks&clock == 0 }
		if m == 0 || c.marks&clock == 0 || ours.where(isUntimed).count()+theirs.where(isUntimed).count() > 0 {
			return ours, theirs, true
		}
		isAt := func(r *Row) bool { first, _ := r.during(); return first == m }
		return ours.where(isAt), theirs.where(isAt), false
	}
	for _, m := range []Moment{d.file.First, d.file.Last} {
		ours, theirs, byDay := edge(m)
		isEnd := m == d.file.Last || byDay && m.Day() == d.file.Last.Day()
		some := ours.count()
		if isEnd && whole || some >= theirs.count() {
			continue
		}
		theirs = c.inFileOrder(ours, theirs)
		start, end := c.runs(ours, theirs)
		place, surplus := int64(0), theirs.count()-some
		for r := range theirs.all() {
			if start == some && place >= some || start != some && end == some && place < surplus {
				spared.add(r.number)
			}
			place++
		}
	}
	return spared
}

// gentleDays tells the days on which nothing is taken back.
func (d *decision) gentleDays(c comparison, earlier *Version) func(cell.Day) bool {
	switch {
	case d.Replaces != nil:
		return func(cell.Day) bool { return false }
	case d.Mode == api.Merge || d.Cut:
		return func(cell.Day) bool { return true }
	}
	start := realStart(c)
	return func(day cell.Day) bool {
		if day == 0 {
			// Among dated rows, an undated one may have slid out of a window.
			return d.file.Last != 0 && !d.startsAs(earlier)
		}
		return day < start
	}
}

// realStart returns the day on which an export really starts: before it, the
// export has a back-dated row or two, and lacks most of what those days hold.
func realStart(c comparison) (start cell.Day) {
	days := slices.Concat(c.ours.days, c.theirs.days)
	slices.Sort(days)
	days = slices.DeleteFunc(slices.Compact(days), func(day cell.Day) bool { return day == 0 })
	var early, old, shared int64
	for n := 1; n < len(days); n++ {
		ours, theirs := c.ours.on(days[n-1]), c.theirs.on(days[n-1])
		if early += ours.count(); early > 2 {
			break
		}
		old, shared = old+theirs.count(), shared+c.common(ours, theirs, c.marks)
		if 2*shared < old {
			start = days[n]
		}
	}
	return start
}
