package overlap

import (
	"slices"

	"github.com/tally/tally/store/internal/stage"
)

// This file counts and pairs records.

type records = []stage.Record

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

func countBy(rs records, by func(stage.Record) key) map[key]int {
	counts := map[key]int{}
	for _, r := range rs {
		counts[by(r)]++
	}
	delete(counts, key{})
	return counts
}

// difference returns the records and rows that have no equal in stored values on
// the other side. Of several that are equal, those with the same mark are paired first.
func difference(ours, theirs records) (added, gone records) {
	for _, by := range []func(stage.Record) key{byRow, byValue} {
		ours, theirs = unpaired(ours, countBy(theirs, by), by), unpaired(theirs, countBy(ours, by), by)
	}
	return ours, theirs
}

func unpaired(rs records, others map[key]int, by func(stage.Record) key) records {
	return filter(rs, func(r stage.Record) bool {
		others[by(r)]--
		return others[by(r)] < 0
	})
}

func filter(rs records, keep func(stage.Record) bool) records {
	return slices.DeleteFunc(slices.Clone(rs), func(r stage.Record) bool { return !keep(r) })
}

func partition(rs records, test func(stage.Record) bool) (pass, fail records) {
	return filter(rs, test), filter(rs, func(r stage.Record) bool { return !test(r) })
}

func allTimed(rs records) bool {
	return !slices.ContainsFunc(rs, func(r stage.Record) bool { return r.Second == 0 })
}
