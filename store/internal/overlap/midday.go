package overlap

import (
	"slices"

	"github.com/tally/tally/store/internal/stage"
)

// This file finds the rows of a day that come before a window which starts in the middle of it.

// firstDay is the day on which a window starts.
type firstDay struct {
	// ordered are the day's rows in the order that they happened. unplaced are the
	// others, which were stored as corrections and so have lost their place.
	ordered, unplaced records
	// window is what the window has on that day, and start its first time of day, or 0.
	window records
	start  int32
	// mayHaveGrown is set if the day may have gone on after its rows were exported.
	mayHaveGrown bool
}

// split returns the day's rows from before the window, and the rest.
func (d firstDay) split() (earlier, rest records) {
	isTimed := func(r stage.Record) bool { return d.start != 0 && r.Second != 0 }
	all := slices.Concat(d.ordered, d.unplaced)
	earlier, timed := d.splitByTime(filter(all, isTimed))

	// The rest have no time of day, or were loaded in format 5, which kept none.
	_, d.ordered = partition(d.ordered, isTimed)
	_, d.unplaced = partition(d.unplaced, isTimed)
	// A row that is in the window with the same mark needs no lining up.
	d.window, timed = withoutPairs(d.window, timed, byMarkAndValue)
	if allNumbered(d.unplaced) {
		d.window, d.unplaced = withoutPairs(d.window, d.unplaced, byMarkAndValue)
	}
	n := d.countEarlier(slices.Concat(timed, d.unplaced))
	earlier = slices.Concat(earlier, d.ordered[:n], d.unplacedEarlier(slices.Concat(timed, d.ordered[n:])))

	isEarlier := map[int64]bool{}
	for _, r := range earlier {
		isEarlier[r.At] = true
	}
	return partition(all, func(r stage.Record) bool { return isEarlier[r.At] })
}

// splitByTime is split for rows that have times of day.
func (d firstDay) splitByTime(timed records) (earlier, rest records) {
	// The window may have cut its first minute in two.
	atStart := func(r stage.Record) bool { return r.Second == d.start }
	minute := firstDay{ordered: filter(timed, atStart), window: filter(d.window, atStart)}
	var cutOff records
	if len(minute.window) > 0 {
		cutOff = minute.ordered[:minute.countEarlier(nil)]
	}
	// A row whose number is in the window has only had its time corrected.
	numbers := countBy(d.window, byID)
	return partition(timed, func(r stage.Record) bool {
		return r.Second < d.start && numbers[byID(r)] == 0 || atStart(r) && slices.Contains(cutOff, r)
	})
}

// unplacedEarlier returns the unplaced rows that the window lacks and has nothing
// new in place of, given the other rows that it covers.
func (d firstDay) unplacedEarlier(covered records) records {
	if len(d.unplaced) == 0 {
		return nil
	}
	added, gone := difference(d.window, covered)
	added, missing := difference(added, d.unplaced)
	if allNumbered(added) && allNumbered(missing) {
		numbers := countBy(added, byID)
		return filter(missing, func(r stage.Record) bool { return numbers[byID(r)] == 0 })
	}
	correctedAgain := min(max(len(added)-len(gone), 0), len(missing))
	return missing[:len(missing)-correctedAgain]
}

// countEarlier counts the ordered rows before the window, which may also hold any of some other rows.
func (d firstDay) countEarlier(others records) int {
	if len(d.ordered) == 0 || len(d.window) == 0 {
		return len(d.ordered)
	}
	if allNumbered(d.ordered) && allNumbered(d.window) {
		numbers := countBy(d.window, byID)
		if n := slices.IndexFunc(d.ordered, func(r stage.Record) bool { return numbers[byID(r)] > 0 }); n >= 0 {
			return n
		}
		if d.mayHaveGrown {
			return len(d.ordered)
		}
	}
	n, score := d.align(others)
	if score >= longRun*matchScore {
		return n
	}
	if score <= 0 {
		// The window lines up with none of the ordered rows. They are earlier if the others account for it.
		if added, _ := difference(d.window, others); len(added) == 0 {
			return len(d.ordered)
		}
		return 0
	}
	// A short match may be chance, in a day that was only sorted another way.
	changes := func(rows records) int {
		added, gone := difference(d.window, rows)
		added, _ = difference(added, others)
		return len(added) + len(gone)
	}
	if saved := changes(d.ordered) - changes(d.ordered[n:]); saved < 0 || saved == 0 && !d.mayHaveGrown {
		return 0
	}
	return n
}

// The scores of lining up two rows that are the same, two that differ, and one with none.
const matchScore, changeScore, gapScore = 2, -1, -3

// alignedRows is how much of a window's start is lined up with the day.
const alignedRows = 64

// align returns where among the ordered rows the window most likely starts, and how
// well it fits there. It is an edit distance, worked out from the ends backwards.
func (d firstDay) align(others records) (start, score int) {
	window, isOther := d.window[:min(len(d.window), alignedRows)], countBy(others, byValue)
	// best[i] is the score of the ordered rows from i on, against the part of the window done so far.
	n := len(d.ordered)
	best, next := make([]int, n+1), make([]int, n+1)
	if len(window) == len(d.window) {
		for i := range best {
			best[i] = (n - i) * gapScore
		}
	}
	for _, w := range slices.Backward(window) {
		extra := gapScore
		if isOther[byValue(w)] > 0 {
			extra = 0
		}
		if !d.mayHaveGrown {
			next[n] = best[n] + extra
		}
		for i, r := range slices.Backward(d.ordered) {
			next[i] = max(best[i+1]+pairScore(r, w), best[i]+extra, next[i+1]+gapScore)
		}
		best, next = next, best
	}
	score = slices.Max(best)
	return slices.Index(best, score), score
}

func pairScore(a, b stage.Record) int {
	numbered := a.ID != 0 && b.ID != 0
	if numbered && a.ID == b.ID || !numbered && a.Value == b.Value {
		return matchScore
	}
	return changeScore
}
