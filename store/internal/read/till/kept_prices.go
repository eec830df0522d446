package till

import (
	"math"
	"slices"

	"github.com/tally/tally/store/internal/read/columns"
)

// This file judges columns by the best evidence that sales have: an item keeps its price.

// keptPrices counts the pairs of sales of one item, and what their money shows.
type keptPrices struct {
	pairs int
	// kept counts the pairs that have the same money for each scoop, and proofs those of them with two quantities.
	kept, proofs int
	// flat counts the pairs that have the same money, although their quantities differ.
	flat int
}

// comparePairs compares each record i of the sample with the record earlier[i], which is of the same item, or is -1.
func comparePairs(earlier []int, quantities, money []float64) (k keptPrices) {
	for i, j := range earlier {
		// A NaN fails these tests too.
		if j < 0 || !(quantities[i] > 0 && quantities[j] > 0 && money[i] > 0 && money[j] > 0) {
			continue
		}
		k.pairs++
		differ := quantities[i] != quantities[j]
		if isNear(money[i]/quantities[i], money[j]/quantities[j]) {
			k.kept++
			if differ {
				k.proofs++
			}
		} else if money[i] == money[j] {
			k.flat++
		}
	}
	return k
}

// halfCent is the most that a till's rounding changes an amount by.
const halfCent = 0.005

// isNear reports whether two amounts are within half a cent.
func isNear(a, b float64) bool { return math.Abs(a-b) < halfCent }

func hasFraction(figure float64) bool { return figure > math.Floor(figure) }

// fewestProofs is how many pairs must grow with their quantity to prove a row's money. One may do so by chance.
const fewestProofs = 2

func (k keptPrices) mostAreKept() bool { return 2*k.kept > k.pairs }

// provesRowMoney reports whether the money plainly is the quantity times a price.
func (k keptPrices) provesRowMoney() bool { return k.mostAreKept() && k.proofs >= fewestProofs }

// suggestsPrice reports whether the money seems to be that of one item.
func (k keptPrices) suggestsPrice() bool { return k.flat > k.proofs && 2*(k.kept+k.flat) > k.pairs }

// share returns the part of the pairs that keep a price, as the row's money or as an item's.
func (k keptPrices) share() float64 {
	return float64(k.kept-k.proofs+max(k.proofs, k.flat)) / float64(max(k.pairs, 1))
}

// pricesIn returns what a column of money shows, for the flavors and scoops that a table has.
func pricesIn(table *columns.Table, money int) keptPrices {
	flavor := table.Origin("flavor").Columns
	if flavor == nil {
		return keptPrices{}
	}
	return comparePairs(table.EarlierWithSame(flavor[0]), quantitiesOf(table), table.Figures(money))
}

// quantitiesOf returns the scoops of each record in the sample. With no column for them, each is 1.
func quantitiesOf(table *columns.Table) []float64 {
	if scoops := table.Origin("scoops").Columns; len(scoops) == 1 {
		return table.Figures(scoops[0])
	}
	return oneEach(table)
}

// oneEach returns a quantity of 1 for each record in the sample.
func oneEach(table *columns.Table) []float64 { return slices.Repeat([]float64{1}, len(table.Sample)) }

// magnitude returns the sum of a column in the sample, whatever the signs.
func magnitude(table *columns.Table, column int) (sum float64) {
	for _, figure := range table.Figures(column) {
		if !math.IsNaN(figure) {
			sum += math.Abs(figure)
		}
	}
	return sum
}

// fewestDivided is how many quantities of over two must divide their money before that is evidence. Any even sum can be
// halved, and one or two others may come out even by chance.
const fewestDivided = 3

// dividesEvenly reports whether the money of a summary, in which no item stands twice, comes to whole cents for each
// scoop. If the money itself is whole, so must that price be.
func dividesEvenly(quantities, money []float64) bool {
	partsOfOne := 1.0
	if slices.ContainsFunc(money, hasFraction) {
		partsOfOne = 100
	}
	tried, divided := 0, 0
	for i, quantity := range quantities {
		if !(quantity > 2 && money[i] > 0) || money[i] == quantity {
			continue
		}
		tried++
		if price := partsOfOne * money[i] / quantity; math.Abs(price-math.Round(price)) < 1e-6 {
			divided++
		}
	}
	return divided >= fewestDivided && 2*divided > tried
}
