package till

import (
	"bytes"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
)

// This file says what a price most likely means, for a file that proves neither meaning.

// clearPairs is how many pairs must agree to outweigh the examples against them. One or two may do so because a price
// was changed.
const clearPairs = 3

// pairCounts counts pairs of sales that have one flavor and different quantities.
type pairCounts struct {
	pairs int64
	// equal counts those that have the same money, and inProportion those whose money grows with the quantity.
	equal, inProportion int64
}

// comparePrices pairs each record of a sample with the first of its flavor, and compares their money in a column.
func comparePrices(sample []*record.Record, peeker *peek.Peeker, column int, numbers notation.Numbers) pairCounts {
	money := notation.Money{Numbers: numbers}
	moneyTimes := func(r *record.Record, quantity int64) int64 {
		amount, _ := money.Read(0, cell.Trim(r.Cell(column)), false)
		cents, _ := notation.Cents(amount, quantity)
		return cents
	}
	var e pairCounts
	firstOf := map[string]*record.Record{}
	for _, r := range sample {
		flavor := string(peeker.Name(r))
		first, ok := firstOf[flavor]
		if !ok {
			firstOf[flavor] = r
			continue
		}
		firstQuantity, _ := peeker.Amount(first)
		quantity, _ := peeker.Amount(r)
		if quantity == firstQuantity || quantity <= 0 || firstQuantity <= 0 {
			continue
		}
		e.pairs++
		if bytes.Equal(first.Cell(column), r.Cell(column)) {
			e.equal++
			continue
		}
		// Multiplying crosswise compares the two prices without rounding either.
		if product := moneyTimes(first, quantity); product > 0 && product == moneyTimes(r, firstQuantity) {
			e.inProportion++
		}
	}
	return e
}

// clearMeaning returns the meaning that most of the pairs have, if those are enough. Otherwise it returns "".
func (e pairCounts) clearMeaning() evidence.Meaning {
	switch {
	case e.isMost(e.equal) && e.equal >= clearPairs:
		return evidence.PerItem
	case e.isMost(e.inProportion) && e.inProportion >= clearPairs:
		return evidence.PerRow
	}
	return ""
}

func (e pairCounts) isMost(pairs int64) bool { return 2*pairs > e.pairs }
