package logs

import (
	"fmt"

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

// ofLoads returns the condition that a row has one of the ids, and is of one of some loads.
func (ids IDs) ofLoads(loads []int64) string {
	// The plus keeps SQLite on the range of ids, if the user has an index on load_id.
	return fmt.Sprintf("id BETWEEN %d AND %d AND +load_id IN (SELECT value FROM json_each('%s'))",
		ids.First, ids.Last, db.JSON(loads))
}
