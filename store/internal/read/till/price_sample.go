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

// pairCounts counts pairs of sales that have one flavor and different quantities.
type pairCounts struct {
	pairs int64
	// equal counts those that have the same money, and inProportion those whose money grows with the quantity.
	equal, inProportion int64
}

// comparePrices pairs each record of a sample with the first of its flavor, and compares their money in a column.
func comparePrices(sample []*record.Record, peeker *peek.Peeker, column int, numbers notation.Numbers) pairCounts {
	money := notation.Money{Numbers: numbers}
	saleOf := func(r *record.Record) pricedSale {
		quantity, _ := peeker.Amount(r)
		amount, _ := money.Read(notation.NoLine, cell.Trim(r.Cell(column)), false)
		return pricedSale{quantity: quantity, money: amount}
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
		a, b := saleOf(first), saleOf(r)
		if a.quantity == b.quantity || a.quantity <= 0 || b.quantity <= 0 {
			continue
		}
		e.pairs++
		if bytes.Equal(first.Cell(column), r.Cell(column)) {
			e.equal++
			continue
		}
		if a.isInProportionTo(b) {
			e.inProportion++
		}
	}
	return e
}

// isInProportionTo reports whether two sales have positive money that grows with their quantities.
func (s pricedSale) isInProportionTo(other pricedSale) bool {
	if s.money.Digits <= 0 || other.money.Digits <= 0 {
		return false
	}
	return s.moneyEach() == other.moneyEach() || s.isWeighedAtPriceOf(other)
}

// majority returns the meaning that over half of the pairs have, and at least so many. Otherwise it returns "".
func (e pairCounts) majority(least int64) evidence.Meaning {
	isEnough := func(agreeing int64) bool { return 2*agreeing > e.pairs && agreeing >= least }
	switch {
	case isEnough(e.equal):
		return evidence.PerItem
	case isEnough(e.inProportion):
		return evidence.PerRow
	}
	return ""
}
