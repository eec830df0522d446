package overlap

import (
	"iter"
	"math"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// This file weighs the evidence of stored values, which is all that a file with only dates gives.

// byValues weighs the stored values alone: by runs of them, and by how closely their counts agree.
func (c comparison) byValues() strength {
	n := c.shared(byValue)
	if n == 0 {
		return none
	}
	odds, dated := c.oddsOfEqualValues(), c.dated()
	// closerBy tests how many times better the counts agree than two unrelated tills' would.
	unpaired, expected, different := c.unpairedValues()
	closerBy := func(times float64) bool { return times*unpaired <= expected }
	if c.sharesSureRun() || n >= longRun && different >= variety && closerBy(3) {
		return strong
	}

	// Among few records the odds are only a guess. There are four ways to put two ends together.
	run, few := c.runAtAnEnd(), c.fewer() < 2*longRun
	runIsRare := few || 4*math.Pow(odds, float64(run)) < veryRare
	halfOfSmaller, halfOfLarger := 2*n >= c.fewer(), 2*n >= c.more()
	switch {
	case run >= shortRun && runIsRare && (c.kin || dated):
		return likely
	case c.kin && n > 1 && (closerBy(2) && halfOfLarger || c.days > 1 && halfOfSmaller):
		return likely
	case run >= shortRun && (few || c.kin):
		return weak
	case closerBy(3) && (n > 1 || dated):
		return weak
	case n == c.fewer() && n > variety && c.days > 1:
		return weak
	case c.kin && (closerBy(1.5) || c.fewer() <= shortRun && halfOfSmaller && dated):
		return weak
	}
	return none
}

// sharesSureRun reports whether both sides have a run of values that chance
// would hardly ever give, among so many pairs of records.
func (c comparison) sharesSureRun() bool {
	pairs := float64(len(c.ours)) * float64(len(c.theirs)) / float64(c.days)
	length := max(longRun, int(math.Ceil(math.Log(hardlyEver/pairs)/math.Log(c.oddsOfEqualValues()))))
	return c.shared(byValue) >= length && c.sharesRun(length)
}

// areNewTotals reports whether each side has one row a day for a name, as a
// summary does, and ours has all of their names: the same day, added up again.
func (c comparison) areNewTotals() bool {
	isSummary := func(rs records) bool { return len(countBy(rs, byNames)) == len(rs) }
	if !c.dated() || len(c.theirs) < shortRun {
		return false
	}
	return isSummary(c.ours) && isSummary(c.theirs) && c.shared(byNames) == len(c.theirs)
}

// oddsOfEqualValues estimates the chance that two records of one day have the same values.
func (c comparison) oddsOfEqualValues() float64 {
	// Few records show little, so the count starts as if one pair in ten were equal.
	equal, all := 0.5, 5.0
	for _, rs := range []records{c.ours, c.theirs} {
		perDay := map[cell.Day]float64{}
		for _, r := range rs {
			all += 2 * perDay[r.Day]
			perDay[r.Day]++
		}
		for _, count := range countBy(rs, byValue) {
			equal += float64(count) * float64(count-1)
		}
	}
	return min(equal/all, 0.99)
}

// unpairedValues counts the records that have no equal on the other side, how many
// two unrelated tills would have, and the different values among all.
func (c comparison) unpairedValues() (found, expected float64, different int) {
	ours, both := countBy(c.ours, byValue), countBy(slices.Concat(c.ours, c.theirs), byValue)
	for k, count := range both {
		found += math.Abs(float64(2*ours[k] - count))
		// This is the mean gap between heads and tails in so many tosses of a coin.
		expected += max(1, 0.8*math.Sqrt(float64(count)))
	}
	return found, expected, len(both)
}

// sharesRun reports whether so many values stand in the same order on both sides.
func (c comparison) sharesRun(length int) bool {
	theirs := map[uint64]bool{}
	for run := range runs(c.theirs, length) {
		theirs[run] = true
	}
	for run := range runs(c.ours, length) {
		if theirs[run] {
			return true
		}
	}
	return false
}

// runs yields a rolling hash of each run of a length.
func runs(rs records, length int) iter.Seq[uint64] {
	const base = 0x9e3779b97f4a7c15
	return func(yield func(uint64) bool) {
		hash, leaving := uint64(0), uint64(1)
		for i, r := range rs {
			hash = hash*base + r.Value
			if i < length {
				leaving *= base
			} else {
				hash -= leaving * rs[i-length].Value
			}
			if i >= length-1 && !yield(hash) {
				return
			}
		}
	}
}

// runAtAnEnd returns the longest run of values in common, up to twice longRun,
// that starts or ends both sides, leads from one into the other, or is all of one.
func (c comparison) runAtAnEnd() int {
	a, b := c.ours, c.theirs
	for n := min(c.fewer(), 2*longRun); n > 0; n-- {
		for _, ours := range []records{a[:n], a[len(a)-n:]} {
			if sameValues(ours, b[:n]) || sameValues(ours, b[len(b)-n:]) {
				return n
			}
		}
		if n == c.fewer() && c.oneIsInsideTheOther() {
			return n
		}
	}
	return 0
}

// oneIsInsideTheOther reports whether the smaller side is a run of the larger, and too long a one for chance.
func (c comparison) oneIsInsideTheOther() bool {
	n, places := c.fewer(), float64(len(c.ours)+len(c.theirs))
	return n >= shortRun && c.sharesRun(n) && math.Pow(c.oddsOfEqualValues(), float64(n))*places < veryRare
}

func sameValues(a, b records) bool {
	return slices.EqualFunc(a, b, func(a, b stage.Record) bool { return a.Value == b.Value })
}
