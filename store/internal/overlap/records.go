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

func byNames(r stage.Record) key { return key{value: uint64(r.Names)<<32 | uint64(r.Day)} }

func byHash(r stage.Record) key { return key{value: r.Hash} }

func byMarkAndValue(r stage.Record) key { return key{r.Value, r.Mark} }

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

// only returns a key if a condition holds, and otherwise the zero key.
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
	added, gone = differenceBy(ours, theirs, byMarkAndValue)
	return differenceBy(added, gone, byValue)
}

// differenceBy returns the records that each side has beyond the other, by a key. Of several
// that are equal it picks those where the two sides part, so that the rest keep their order.
func differenceBy(ours, theirs records, by func(stage.Record) key) (added, gone records) {
	// surplus is positive for a key that we have more of, and negative for one that they have.
	surplus := countBy(ours, by)
	for _, r := range theirs {
		surplus[by(r)]--
	}
	var moved records
	for len(ours) > 0 && len(theirs) > 0 {
		our, their := by(ours[0]), by(theirs[0])
		switch {
		case our == their:
			ours, theirs = ours[1:], theirs[1:]
		case surplus[our] > 0:
			surplus[our]--
			added, ours = append(added, ours[0]), ours[1:]
		case surplus[their] < 0:
			surplus[their]++
			gone, theirs = append(gone, theirs[0]), theirs[1:]
		default:
			moved, ours = append(moved, ours[0]), ours[1:]
		}
	}
	ours, theirs = withoutPairs(append(moved, ours...), theirs, by)
	return append(added, ours...), append(gone, theirs...)
}

// withoutPairs drops the records that both sides have, by a key. The rest stay in order.
func withoutPairs(a, b records, by func(stage.Record) key) (_, _ records) {
	return unpaired(a, countBy(b, by), by), unpaired(b, countBy(a, by), by)
}

// unpaired returns the records beyond those that others counts, and uses up those counts.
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

func allNumbered(rs records) bool {
	return !slices.ContainsFunc(rs, func(r stage.Record) bool { return r.ID == 0 })
}
