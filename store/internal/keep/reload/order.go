package reload

import (
	"cmp"
	"iter"
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// This file goes by the order of one day's rows, which is all that tells equal ones apart if they have no marks.

// abreast calls use for two lists' rows side by side, until it returns false or one list ends.
// The longer list's surplus is at its end or, if atEnd is set, at its start.
func abreast(ours, theirs list, atEnd bool, use func(our, their *Row) bool) {
	var surplus int64
	if atEnd {
		surplus = ours.count() - theirs.count()
	}
	next, stop := iter.Pull(theirs.all())
	defer stop()
	for ; surplus < 0; surplus++ {
		next()
	}
	for our := range ours.all() {
		if surplus--; surplus >= 0 {
			continue
		}
		if their, ok := next(); !ok || !use(our, their) {
			return
		}
	}
}

// equal reports whether two rows have the same values, and the same marks as far as both have them.
func (l lens) equal(our, their *Row) bool {
	by := (values | our.Marks&their.Marks) &^ l.ignored
	return our.key(by) == their.key(by)
}

// runs counts the rows that agree in order at the start of two lists, and those at their end.
func (l lens) runs(ours, theirs list) (start, end int64) {
	abreast(ours, theirs, false, func(our, their *Row) bool {
		if !l.equal(our, their) {
			return false
		}
		start++
		return true
	})
	abreast(ours, theirs, true, func(our, their *Row) bool {
		if end++; !l.equal(our, their) {
			end = 0
		}
		return true
	})
	return start, end
}

// inPlace counts the rows that agree if they have no marks: a day's all, in any order, or else those at its two ends.
func (l lens) inPlace(ours, theirs list) (agreeing int64) {
	for _, day := range ours.days {
		some, others := ours.on(day), theirs.on(day)
		a, b := some.count(), others.count()
		if a == b && l.common(some, others, values) == a {
			agreeing += a
			continue
		}
		start, end := l.runs(some, l.inFileOrder(some, others))
		agreeing += min(a, b, start+end)
	}
	return agreeing
}

// inFileOrder returns a day's stored rows as the file would have them. Those that
// each load added stand below the earlier ones or, in a newest-first export, above them.
func (l lens) inFileOrder(ours, theirs list) list {
	rows := theirs.first(mostWaiting)
	if len(rows) == mostWaiting || !slices.ContainsFunc(rows, func(r Row) bool { return r.Load != rows[0].Load }) {
		return theirs
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.Load, a.Load) })
	newestFirst := listOf(&pile{theirs.piles[0].scratch, map[cell.Day]*pileDay{rows[0].Day: {waiting: rows, markSets: 1<<(marks+1) - 1}}})
	start, end := l.runs(ours, theirs)
	if otherStart, otherEnd := l.runs(ours, newestFirst); otherStart+otherEnd > start+end {
		return newestFirst
	}
	return theirs
}

// inOrder pairs a day's equal rows where they stand: at its start, at its end, and then at the same place between. So a
// correction changes the very row that it is about. It reports whether the places count from the end, as in a newest-first export.
func (p *pairing) inOrder(day cell.Day) (fromEnd bool) {
	ours := p.ours.on(day)
	theirs := p.inFileOrder(ours, p.theirs.on(day)).where(p.theirs.keep)
	pairEqual := func(our, their *Row) bool {
		if !p.equal(our, their) {
			return false
		}
		p.pair(our, their)
		return true
	}
	before := p.count
	abreast(ours, theirs, false, pairEqual)
	start := p.count - before
	_, end := p.runs(ours, theirs)
	between := min(ours.count(), theirs.count()) - end
	abreast(ours, theirs, true, func(our, their *Row) bool {
		between--
		return between >= 0 || pairEqual(our, their)
	})
	abreast(ours, theirs, end > start, func(our, their *Row) bool {
		pairEqual(our, their)
		return true
	})
	return end > start
}

// corrections pairs the rest of a day's rows that have no marks, where they differ only in their flavor or their amount.
func (p *pairing) corrections(day cell.Day, fromEnd bool) {
	abreast(p.ours.on(day), p.theirs.on(day), fromEnd, func(our, their *Row) bool {
		if our.key(who|what) == their.key(who|what) || our.key(who|amount) == their.key(who|amount) {
			p.pair(our, their)
		}
		return true
	})
	p.join(p.ours.on(day), p.theirs.on(day), who|what, 0)
}
