package overlap

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/stage"
)

// This file weighs the evidence of receipt numbers and times of day.

// sharesMarkedRecord finds a mark through the hash of its whole record, for a load in format 5, which kept no marks.
func (c comparison) sharesMarkedRecord(mark func(stage.Record) key) bool {
	theirs, n := countBy(c.theirs, byHash), 0
	for _, r := range c.ours {
		if mark(r) != (key{}) && theirs[key{value: r.Former}] > 0 {
			n++
		}
	}
	expected := c.expectedTimes()
	return n > 0 && (c.ours[0].ID != 0 || expected < rare || beyondChance(n, expected))
}

// beyondChance reports whether n is far more than the number that chance is expected to give.
func beyondChance(n int, expected float64) bool { return float64(n) > 5+5*expected }

// byReceipts allows for two tills that count their receipts alike: most of the numbers in common must be the same sales.
func (c comparison) byReceipts(timed bool) strength {
	common, sameValue := c.shared(byID), c.shared(byIDAndValue)
	switch {
	case common == 0:
		return none
	case sameValue >= variety && 4*sameValue >= 3*common:
		return strong
	case timed && 2*c.shared(byIDAndTime) >= common:
		return strong
	case timed && c.shared(byMarkAndValue) > 0 && c.expectedTimes() < rare:
		return strong
	case timed:
		return none
	case sameValue == common:
		return strong
	case 2*sameValue >= common:
		return likely
	}
	return onlyIf(c.kin, weak)
}

// byTimes allows for two busy tills, which sell the same thing in the same minute now and then.
func (c comparison) byTimes(numbered bool) strength {
	n, expected := c.shared(byTimeAndValue), c.expectedTimes()
	if n == 0 {
		// The values of every row may have been corrected.
		return onlyIf(c.kin && !numbered && 2*c.shared(byTime) >= c.fewer(), weak)
	}
	// Where two exports overlap, nearly all the rows between their ends are in both.
	mostInCommon := 2*n > c.fewerInCommonHours()
	toTheSecond := slices.ContainsFunc(c.ours, func(r stage.Record) bool { return r.Second%60 != 0 })
	switch {
	case numbered && n >= longRun && mostInCommon:
		return strong
	case numbered:
		// The receipt numbers differ.
		return onlyIf(n >= shortRun && mostInCommon, weak)
	case c.requests:
		return onlyIf(mostInCommon && (n >= shortRun || expected < veryRare && c.shared(byHash) > 0), strong)
	case mostInCommon && n > 1:
		return strong
	case expected < rare && (n > 1 || toTheSecond || c.shared(byHash) > 0):
		return strong
	}
	return onlyIf(beyondChance(n, expected) || c.kin && (mostInCommon || expected < rare), weak)
}

// areTwoTills reports whether both sides ran side by side, with marks that mostly differ.
func (c comparison) areTwoTills() bool {
	if c.bothHave(byTime) {
		together := c.fewerInCommonHours()
		return together >= longRun && 2*c.shared(byTimeAndValue) < together
	}
	common := c.shared(byID)
	return common >= longRun && 2*c.shared(byIDAndValue) < common
}

// expectedTimes returns how many records would have the same values and time of day by chance.
func (c comparison) expectedTimes() float64 {
	pairs, theirs := 0.0, countBy(c.theirs, byValue)
	for k, count := range countBy(c.ours, byValue) {
		pairs += float64(count) * float64(theirs[k])
	}
	// A working day has about eight hours, which are counted in the steps that the times take.
	step := int32(3600)
	for _, r := range c.ours {
		for r.Second%step != 0 {
			step /= 60
		}
	}
	if len(c.ours) < longRun {
		step = min(step, 60)
	}
	return pairs * float64(step) / (8 * 3600)
}

// fewerInCommonHours counts the records of the side that has fewer, between the later start and the earlier end.
func (c comparison) fewerInCommonHours() int {
	moment := func(r stage.Record) int64 { return int64(r.Day)<<20 | int64(r.Second) }
	order := func(a, b stage.Record) int { return cmp.Compare(moment(a), moment(b)) }
	from := max(moment(slices.MinFunc(c.ours, order)), moment(slices.MinFunc(c.theirs, order)))
	to := min(moment(slices.MaxFunc(c.ours, order)), moment(slices.MaxFunc(c.theirs, order)))
	count := func(rs records) (n int) {
		for _, r := range rs {
			if from <= moment(r) && moment(r) <= to {
				n++
			}
		}
		return n
	}
	return min(count(c.ours), count(c.theirs))
}
