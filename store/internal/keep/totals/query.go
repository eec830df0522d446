package totals

import (
	"slices"

	"github.com/tally/tally/store/internal/calendar"
)

// Query is some of a log's rows, and how to sum them.
type Query struct {
	Log *Log
	// By is what each Total is for. With no parts, there is one Total.
	By Parts
	// Through is the last measure that is wanted. The later ones are left zero, except for Thousandths.
	Through Measure
	// Period, if it is set, leaves out the rows of other dates and those without one.
	Period calendar.Period
	// Only holds, for each of the log's Columns, the spellings that count. If it is nil, all do.
	Only [2][]string
}

// Key is what the rows of a Total share. A part that they are not summed by is zero.
type Key struct {
	// Names holds the spelling in each of the log's Columns.
	Names [2]string
	// Date is a day or a month.
	Date string
	// Weekday is 1 for Monday.
	Weekday int
	Hour    int
}

// Total is what the rows with one key come to.
type Total struct {
	Key
	Sums Sums
}

// Subtract takes the totals of some rows from those of more, which it changes. A key that has no row left goes.
func Subtract(all, some []Total) ([]Total, error) {
	less := make(map[Key]Sums, len(some))
	for _, total := range some {
		less[total.Key] = total.Sums
	}
	for i := range all {
		sums := less[all[i].Key]
		if add(all[i].Sums[:], sums[:], Minus) {
			return nil, errOverflow
		}
	}
	return slices.DeleteFunc(all, func(t Total) bool { return t.Sums[Rows] == 0 }), nil
}

// selectedParts returns the parts whose spellings Only limits.
func (q Query) selectedParts() (parts Parts) {
	for column, only := range q.Only {
		if only != nil {
			parts |= PartOf(column)
		}
	}
	return parts
}

// addsThousandths reports whether that measure is wanted besides those up to Through.
func (q Query) addsThousandths() bool {
	return q.Log == Sales && Amount <= q.Through && q.Through < Thousandths
}

// measureCount returns the number of measures up to Through that the log has.
func (q Query) measureCount() int { return min(int(q.Through)+1, len(q.Log.measures)) }
