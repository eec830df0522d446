package overlap

import (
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

// How often chance may give some evidence, for it still to count.
const rare, veryRare, hardlyEver = 1e-2, 1e-3, 1e-6

// onlyIf returns a strength if a condition holds, and otherwise none.
func onlyIf(condition bool, s strength) strength {
	if condition {
		return s
	}
	return none
}

// strengthOf returns what it would show if another file had just these records.
func strengthOf(rs records) strength {
	switch {
	case slices.ContainsFunc(rs, func(r stage.Record) bool { return r.Mark != stage.Mark{} }):
		return strong
	case len(rs) >= longRun && len(countBy(rs, byValue)) >= variety, len(rs) >= longRun*variety:
		return strong
	case len(rs) >= shortRun:
		return likely
	}
	return weak
}

// comparison is the records of a file and of a source, on the days that both have.
type comparison struct {
	ours, theirs records
	days         int
	// kin is set if the two came from one path or under one name.
	kin bool
	// requests is set for an access log, where two servers can get the same request in the same second.
	requests bool
	// sampled is set if a side had too many records to hold them all.
	sampled bool
}

func compare(ours, theirs records, kin, requests bool) comparison {
	byDay := func(r stage.Record) key { return key{value: uint64(r.Day) + 1} }
	ourDays, theirDays := countBy(ours, byDay), countBy(theirs, byDay)
	c := comparison{kin: kin, requests: requests}
	c.ours = filter(ours, func(r stage.Record) bool { return theirDays[byDay(r)] > 0 })
	c.theirs = filter(theirs, func(r stage.Record) bool { return ourDays[byDay(r)] > 0 })
	c.days = len(countBy(c.ours, byDay))
	return c
}

// shared counts the records that can be paired by a key.
func (c comparison) shared(by func(stage.Record) key) (n int) {
	theirs := countBy(c.theirs, by)
	for k, count := range countBy(c.ours, by) {
		n += min(count, theirs[k])
	}
	return n
}

func (c comparison) bothHave(by func(stage.Record) key) bool {
	has := func(r stage.Record) bool { return by(r) != key{} }
	return slices.ContainsFunc(c.ours, has) && slices.ContainsFunc(c.theirs, has)
}

// dated reports whether the records have days. There must be some.
func (c comparison) dated() bool { return c.ours[0].Day != 0 }

// fewer and more count the records of the smaller side, and of the larger.
func (c comparison) fewer() int { return min(len(c.ours), len(c.theirs)) }

func (c comparison) more() int { return max(len(c.ours), len(c.theirs)) }

// lacking counts their records beyond ours, on each day between the ends of a span.
func (c comparison) lacking(span cell.Span) (n int64) {
	surplus := map[cell.Day]int64{}
	for _, r := range c.theirs {
		surplus[r.Day]++
	}
	for _, r := range c.ours {
		surplus[r.Day]--
	}
	for day, count := range surplus {
		if span.First < day && day < span.Last {
			n += max(count, 0)
		}
	}
	return n
}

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
	if c.kin && !numbered && !timed && c.areNewTotals() {
		s = max(s, weak)
	}
	if c.kin && c.days > 1 && c.dated() {
		// A path that is overwritten with new rows shares at most the day of the change.
		s = max(s, weak)
	}
	return s
}
