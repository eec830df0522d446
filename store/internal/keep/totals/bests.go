package totals

import (
	"math"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
)

// This file finds the longest workout and the best pace, and bests_answer.go answers from them. A group is the
// workouts with a distance that share the spellings of a runner and a type, whatever their dates.

// These are the measures of a total of bests. Its Rows is 1, however many workouts it stands for.
const (
	// Longest is the greatest distance.
	Longest = Amount
	// paceBits holds the bits of what Sums.Pace returns.
	paceBits = Extra
)

// Pace returns the fewest seconds for a kilometre in a total of bests, or 0 if none of its workouts has a pace.
func (s *Sums) Pace() float64 { return math.Float64frombits(uint64(s[paceBits])) }

func bestSums(longest int64, pace float64) Sums {
	return Sums{Rows: 1, Longest: longest, paceBits: int64(math.Float64bits(pace))}
}

var bestsTable = &groupTable{
	name:          "tally_bests",
	keyColumns:    []string{"runner", "type"},
	figureColumns: []string{"longest", "pace"},
	members:       "amount > 0",
	// min gives NULL if either pace is NULL, and coalesce then takes the other.
	merge: `
		longest = max(longest, excluded.longest),
		pace = coalesce(min(pace, excluded.pace), pace, excluded.pace)`,
	isSpoilt: "gone.longest >= kept.longest OR gone.pace <= kept.pace",

	keyOf: namesOf,
	add:   func(g *group, workout member) { g.addWorkout(workout.id, workout.amount.Whole, workout.extra) },
	cells: func(s Sums) []db.Value { return []db.Value{db.Int(s[Longest]), s.PaceValue()} },
	sums:  func(cells []db.Value) Sums { return bestSums(cells[0].Integer, cells[1].Real) },
}

// PaceValue is Pace as a cell, which is NULL if there is none.
func (s *Sums) PaceValue() db.Value {
	if s.Pace() == 0 {
		return db.Value{}
	}
	return db.Value{Kind: api.Real, Real: s.Pace()}
}

func namesOf(workout member) groupKey { return groupKey{first: workout.first, other: workout.second} }

const (
	metresInKm = 1000
	// leastPacedMetres keeps out a sprint or a stray fix of the GPS, which would beat any real pace. The view
	// tally_best_rows has the same number.
	leastPacedMetres = 1000
)

// addWorkout counts a workout that has a distance. Its seconds may be Null.
func (g *group) addWorkout(id, metres, seconds int64) {
	g.include(id)
	best := g.sums.Pace()
	if metres >= leastPacedMetres && seconds > 0 {
		// The view takes the same two steps, and so comes to the very same float.
		pace := metresInKm * float64(seconds) / float64(metres)
		if best == 0 || pace < best {
			best = pace
		}
	}
	g.sums = bestSums(max(g.sums[Longest], metres), best)
}

// addBests counts those of some workouts that have a distance. pairs has the number of each one's names.
func (s *summary) addBests(rows []Row, pairs []int32) {
	missing := len(s.pairs.list) - len(s.bests)
	s.bests = append(s.bests, make([]group, missing)...)
	s.bytes += bytesPerGroup * missing
	for i := range rows {
		if row := &rows[i]; row.Amount.Whole > 0 {
			s.bests[pairs[i]].addWorkout(row.ID, row.Amount.Whole, row.Extra)
		}
	}
}

// bestsByNames yields what addBests has counted.
func (s *summary) bestsByNames(yield func(groupKey, *group) bool) {
	for pair := range s.bests {
		g := &s.bests[pair]
		names := s.namesIn(First|Second, int32(pair))
		if g.sums[Rows] > 0 && !yield(groupKey{first: names[0], other: names[1]}, g) {
			return
		}
	}
}
