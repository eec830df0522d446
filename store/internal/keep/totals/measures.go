package totals

import (
	"errors"
	"math"

	"github.com/tally/tally/store/internal/cell"
)

// Measure is one of the sums that a total holds.
type Measure int

// The measures. Visits have the first two, and sales the first four and Thousandths.
const (
	// Rows counts the rows.
	Rows Measure = iota
	// Amount is in scoops, metres or views. It has each sale's scoops rounded down: Sums.Scoops has them exactly.
	Amount
	// Extra is in cents or seconds.
	Extra
	// Known counts the sales that have cents, or the workouts that have a distance.
	Known
	// Paced counts the workouts that have both a distance and a duration.
	Paced
	// PacedAmount and PacedExtra are the metres and the seconds of those workouts.
	PacedAmount
	PacedExtra
)

// Thousandths is the fifth measure of sales: the fractions of a scoop that Amount leaves out. It is never negative, so
// it is 0 only if every sale is whole. A query that wants Amount gets this too.
const Thousandths = Known + 1

// Sums is what some rows come to, by Measure.
type Sums [PacedExtra + 1]int64

// Scoops returns the exact quantity of some sales.
func (s *Sums) Scoops() cell.Quantity { return cell.NewQuantity(s[Amount], s[Thousandths]) }

// Null stands for a number that a row lacks.
const Null = math.MinInt64

// measureSale sets what one sale adds to a total.
func measureSale(s *Sums, scoops cell.Quantity, cents int64) {
	s[Rows] = 1
	s[Amount] = orZero(scoops.Whole)
	s[Thousandths] = scoops.Thousandths
	s[Extra] = orZero(cents)
	s[Known] = oneIf(cents != Null)
}

// measureWorkout sets what one workout adds to a total. A distance or duration that is not positive is unknown.
func measureWorkout(s *Sums, distance cell.Quantity, seconds int64) {
	metres := distance.Whole
	s[Rows] = 1
	s[Amount] = max(metres, 0)
	s[Extra] = max(seconds, 0)
	s[Known] = oneIf(metres > 0)
	s[Paced] = oneIf(metres > 0 && seconds > 0)
	s[PacedAmount] = s[Paced] * s[Amount]
	s[PacedExtra] = s[Paced] * s[Extra]
}

// measureVisit sets what one visit adds to a total.
func measureVisit(s *Sums, views cell.Quantity, _ int64) {
	s[Rows] = 1
	s[Amount] = orZero(views.Whole)
}

func orZero(n int64) int64 {
	if n == Null {
		return 0
	}
	return n
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

// The signs with which rows are counted.
const (
	Plus  int64 = 1
	Minus int64 = -1
)

var errOverflow = errors.New("a sum is too large for 64 bits: some row holds an absurd number")

// add adds more to sums or, with the sign Minus, subtracts it. It reports whether any sum overflowed.
func add(sums, more []int64, sign int64) (overflowed bool) {
	// A sum has overflowed if its sign differs from that of both its terms. XOR finds that without a branch.
	var signsDiffer int64
	for i, before := range sums {
		term := sign * more[i]
		sum := before + term
		signsDiffer |= (sum ^ before) & (sum ^ term)
		sums[i] = sum
	}
	return signsDiffer < 0
}
