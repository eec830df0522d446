package overlap

import (
	"math"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// This file weighs whether two sets of records share more than chance would.

// strength is how sure it is that some records are the same ones.
type strength int

const (
	none strength = iota
	// weak is worth a warning.
	weak
	// likely is believed, unless different --source names say otherwise.
	likely
	strong
)

const (
	// shortRun is the fewest equal rows in a row that are likely to be the same ones, and longRun surely.
	shortRun, longRun = 3, 8
	// variety is how many different values it takes for equal counts of them to mean anything.
	variety = 4
)

type records = []stage.Record

// strengthOf returns what it would show if another file had just these records.
func strengthOf(rs records) strength {
	switch {
	case slices.ContainsFunc(rs, func(r stage.Record) bool { return r.Mark != stage.Mark{} }):
		return strong
	case len(rs) >= longRun && len(tally(rs, byValue)) >= variety, len(rs) >= longRun*variety:
		return strong
	case len(rs) >= shortRun:
		return likely
	}
	return weak
}

// key is what records are matched by. The zero key matches nothing.
type key struct {
	value uint64
	mark  stage.Mark
}

func byValue(r stage.Record) key { return key{value: r.Value} }

func byHash(r stage.Record) key { return key{value: r.Hash} }

func byRow(r stage.Record) key { return key{r.Value, r.Mark} }

func byTimeAndValue(r stage.Record) key {
	return only(r.Second != 0, key{r.Value, stage.Mark{Second: r.Second}})
}

func byIDAndValue(r stage.Record) key { return only(r.ID != 0, key{r.Value, stage.Mark{ID: r.ID}}) }

func byTime(r stage.Record) key {
	return only(r.Second != 0, key{whoAndDay(r), stage.Mark{Second: r.Second}})
}

func byID(r stage.Record) key { return only(r.ID != 0, key{whoAndDay(r), stage.Mark{ID: r.ID}}) }

func byIDAndTime(r stage.Record) key {
	return only(r.ID != 0 && r.Second != 0, key{whoAndDay(r), r.Mark})
}

func whoAndDay(r stage.Record) uint64 { return uint64(r.Who)<<32 | uint64(r.Day) }

func only(when bool, k key) key {
	if when {
		return k
	}
	return key{}
}

func tally(rs records, by func(stage.Record) key) map[key]int {
	counts := map[key]int{}
	for _, r := range rs {
		counts[by(r)]++
	}
	delete(counts, key{})
	return counts
}

// comparison is the records of a file and of a source, on the days that both have.
type comparison struct {
	ours, theirs records
	days         int
	// kin is set if the two came from one path or under one name.
	kin bool
	// requests is set for an access log, where two servers can get the same request in the same second.
	requests bool
}

func compare(ours, theirs records, kin, requests bool) comparison {
	byDay := func(r stage.Record) key { return key{value: uint64(r.Day) + 1} }
	ourDays, theirDays := tally(ours, byDay), tally(theirs, byDay)
	c := comparison{kin: kin, requests: requests}
	c.ours = slices.DeleteFunc(slices.Clone(ours), func(r stage.Record) bool { return theirDays[byDay(r)] == 0 })
	c.theirs = slices.DeleteFunc(slices.Clone(theirs), func(r stage.Record) bool { return ourDays[byDay(r)] == 0 })
	c.days = len(tally(c.ours, byDay))
	return c
}

// shared counts the records that can be paired by a key.
func (c comparison) shared(by func(stage.Record) key) (n int) {
	theirs := tally(c.theirs, by)
	for k, count := range tally(c.ours, by) {
		n += min(count, theirs[k])
	}
	return n
}

func (c comparison) bothHave(by func(stage.Record) key) bool {
	has := func(r stage.Record) bool { return by(r) != key{} }
	return slices.ContainsFunc(c.ours, has) && slices.ContainsFunc(c.theirs, has)
}

func (c comparison) fewer() int { return min(len(c.ours), len(c.theirs)) }

// strength weighs all the evidence.
func (c comparison) strength() strength {
	if c.days == 0 {
		return none
	}
	numbered, timed := c.bothHave(byID), c.bothHave(byTime)
	s := c.byValues()
	if s < strong && (numbered || timed) {
		// A few equal values mean nothing where the marks could have agreed too.
		s = none
	}
	if numbered {
		s = max(s, c.byReceipts(timed))
	} else if c.sharesMarkedRecord(byID) {
		return strong
	}
	if timed {
		s = max(s, c.byTimes(numbered))
	} else if c.sharesMarkedRecord(byTime) {
		return strong
	}
	if c.kin && c.days > 1 && c.ours[0].Day != 0 {
		// A path that is overwritten with new rows shares at most the day of the change.
		s = max(s, weak)
	}
	return s
}

// sharesMarkedRecord finds a mark through the hash of its whole record, for a load in format 5, which kept no marks.
func (c comparison) sharesMarkedRecord(mark func(stage.Record) key) bool {
	theirs, n := tally(c.theirs, byHash), 0
	for _, r := range c.ours {
		if mark(r) != (key{}) && theirs[key{value: r.Former}] > 0 {
			n++
		}
	}
	// Two busy tills agree in a few times of day by chance.
	return n > 0 && (c.ours[0].ID != 0 || c.expectedTimes() < 0.01 || n >= shortRun && float64(n) > 5+5*c.expectedTimes())
}

// byReceipts allows for two tills that count their receipts alike: most of the numbers in common must be the same sales.
func (c comparison) byReceipts(timed bool) strength {
	common, sameValue, sameTime := c.shared(byID), c.shared(byIDAndValue), c.shared(byIDAndTime)
	switch {
	case common == 0:
		return none
	case timed && (2*sameTime >= common || c.shared(byRow) > 0 && c.expectedTimes() < 0.01):
		return strong
	case !timed && 2*sameValue >= common, sameValue >= variety && 4*sameValue >= 3*common:
		return strong
	case c.kin && !timed:
		return weak
	}
	return none
}

func (c comparison) byTimes(numbered bool) strength {
	n, expected := c.shared(byTimeAndValue), c.expectedTimes()
	if n == 0 {
		return strength(flag(c.kin && !numbered && 2*c.shared(byTime) >= c.fewer()))
	}
	// Where two exports overlap, nearly all the rows between their ends are in both.
	mostInCommon := 2*n > c.fewerInCommonHours()
	beyondChance := float64(n) > 5+5*expected
	toTheSecond := slices.ContainsFunc(c.ours, func(r stage.Record) bool { return r.Second%60 != 0 })
	switch {
	case numbered && n >= longRun && mostInCommon:
		return strong
	case numbered:
		// The receipt numbers differ.
		return strength(flag(n >= shortRun && mostInCommon))
	case c.requests:
		return strong * strength(flag(mostInCommon && (n >= shortRun || expected < 0.001 && c.shared(byHash) > 0)))
	case mostInCommon && n > 1, expected < 0.01 && (n > 1 || toTheSecond || c.shared(byHash) > 0):
		return strong
	case mostInCommon && expected >= 0.01 && c.kin, beyondChance, expected < 0.01 && c.kin:
		return weak
	}
	return none
}

// expectedTimes returns how many records would have the same values and time of day by chance.
func (c comparison) expectedTimes() float64 {
	pairs, theirs := 0.0, tally(c.theirs, byValue)
	for k, count := range tally(c.ours, byValue) {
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
	order := func(a, b stage.Record) int { return int(moment(a) - moment(b)) }
	from := max(moment(slices.MinFunc(c.ours, order)), moment(slices.MinFunc(c.theirs, order)))
	to := min(moment(slices.MaxFunc(c.ours, order)), moment(slices.MaxFunc(c.theirs, order)))
	count := func(rs records) (n int) {
		for _, r := range rs {
			n += int(flag(from <= moment(r) && moment(r) <= to))
		}
		return n
	}
	return min(count(c.ours), count(c.theirs))
}

// byValues weighs the stored values alone: by runs of them, and by how closely their counts agree.
func (c comparison) byValues() strength {
	n := c.shared(byValue)
	if n == 0 {
		return none
	}
	odds, undated := c.oddsOfEqualValues(), c.ours[0].Day == 0
	pairs := float64(len(c.ours)) * float64(len(c.theirs)) / float64(c.days)
	long := max(longRun, int(math.Ceil(math.Log(1e-6/pairs)/math.Log(odds))))
	unpaired, expected, different := c.unpaired()
	// Among few records the odds are only a guess.
	run, few := c.runAtAnEnd(), c.fewer() < 2*longRun
	switch {
	case n >= long && c.sharesRun(long), n >= longRun && different >= variety && 3*unpaired <= expected:
		return strong
	case run >= shortRun && (few || 4*math.Pow(odds, float64(run)) < 0.001) && (c.kin || !undated):
		return likely
	case c.kin && n > 1 && (2*unpaired <= expected && 2*n >= max(len(c.ours), len(c.theirs)) || c.days > 1 && 2*n >= c.fewer()):
		return likely
	case run >= shortRun && (few || c.kin), 3*unpaired <= expected && (n > 1 || !undated):
		return weak
	case n == c.fewer() && n > variety && c.days > 1, c.kin && (1.5*unpaired <= expected || c.fewer() <= shortRun && 2*n >= c.fewer() && !undated):
		return weak
	}
	return none
}

// oddsOfEqualValues estimates the chance that two records of one day have the same values.
func (c comparison) oddsOfEqualValues() float64 {
	equal, all := 0.5, 5.0
	for _, rs := range []records{c.ours, c.theirs} {
		perDay := map[cell.Day]float64{}
		for _, r := range rs {
			all += 2 * perDay[r.Day]
			perDay[r.Day]++
		}
		for _, count := range tally(rs, byValue) {
			equal += float64(count) * float64(count-1)
		}
	}
	return min(equal/all, 0.99)
}

// unpaired counts the records that have no equal on the other side, how many
// two unrelated tills would have, and the different values among all.
func (c comparison) unpaired() (found, expected float64, different int) {
	ours, both := tally(c.ours, byValue), tally(slices.Concat(c.ours, c.theirs), byValue)
	for k, count := range both {
		found += math.Abs(float64(2*ours[k] - count))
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

// runs yields a hash of each run of a length.
func runs(rs records, length int) func(yield func(uint64) bool) {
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
		if n == c.fewer() && n >= shortRun && c.sharesRun(n) && math.Pow(c.oddsOfEqualValues(), float64(n))*float64(len(a)+len(b)) < 0.001 {
			return n
		}
	}
	return 0
}

func sameValues(a, b records) bool {
	return slices.EqualFunc(a, b, func(a, b stage.Record) bool { return a.Value == b.Value })
}
