package logs

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/tally/tally/store/internal/db"
)

// IDs is a range of row ids. It is empty if Last is below First.
type IDs struct{ First, Last int64 }

// NoIDs is an empty range.
var NoIDs = IDs{First: 1, Last: 0}

// Joined returns the least range that holds the ids of both.
func (ids IDs) Joined(other IDs) IDs {
	switch {
	case other.isEmpty():
		return ids
	case ids.isEmpty():
		return other
	}
	return IDs{First: min(ids.First, other.First), Last: max(ids.Last, other.Last)}
}

func (ids IDs) isEmpty() bool { return ids.Last < ids.First }

// Len counts the ids of a range that is not empty.
func (ids IDs) Len() int64 { return ids.Last - ids.First + 1 }

// AllIDs holds every id that a row can have.
var AllIDs = IDs{First: math.MinInt64, Last: math.MaxInt64}

// AllBut returns the ranges that hold every id outside some others, of which none may be empty.
func AllBut(ranges []IDs) (rest []IDs) {
	next := AllIDs.First
	for _, ids := range merged(ranges) {
		if ids.First > next {
			rest = append(rest, IDs{First: next, Last: ids.First - 1})
		}
		if ids.Last == AllIDs.Last {
			return rest
		}
		next = ids.Last + 1
	}
	return append(rest, IDs{First: next, Last: AllIDs.Last})
}

// merged returns the ids of some ranges as ranges that do not overlap, in order.
func merged(ranges []IDs) (all []IDs) {
	byFirst := func(a, b IDs) int { return cmp.Compare(a.First, b.First) }
	for _, ids := range slices.SortedFunc(slices.Values(ranges), byFirst) {
		if last := len(all) - 1; last >= 0 && ids.First <= all[last].Last {
			all[last] = all[last].Joined(ids)
		} else {
			all = append(all, ids)
		}
	}
	return all
}

// ofLoads returns the condition that a row has one of the ids, and is of one of some loads.
func (ids IDs) ofLoads(loads []int64) string {
	// The plus keeps SQLite on the range of ids, if the user has an index on load_id.
	return fmt.Sprintf("id BETWEEN %d AND %d AND +load_id IN (SELECT value FROM json_each('%s'))",
		ids.First, ids.Last, db.JSON(loads))
}
