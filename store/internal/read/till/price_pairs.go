package till

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/evidence"
)

// pricedSales gathers all of a file's sales, so that they can show what its column of prices means.
// Its zero value is ready.
type pricedSales struct {
	// placeOf finds a sale in the list, by its item as that is spelt.
	placeOf map[pricedSale]int
	// list has each item by its key.
	list []repeatedSale
}

// repeatedSale is a sale, and how often a file has it.
type repeatedSale struct {
	pricedSale
	times int64
}

// pricedSale is a sale of a positive quantity for positive money.
type pricedSale struct {
	// item digests its name.
	item uint64
	// quantity is in thousandths.
	quantity int64
	money    cell.Decimal
}

// add takes a sale, until it has mostPrices that differ.
func (p *pricedSales) add(item []byte, quantity int64, money cell.Decimal) {
	// A gift is free in any quantity, and a refund may be of any part.
	if quantity <= 0 || money.Digits <= 0 || len(p.list) == mostPrices {
		return
	}
	sale := pricedSale{item: xxh3.Hash(item), quantity: quantity, money: money}
	if place, ok := p.placeOf[sale]; ok {
		p.list[place].times++
		return
	}
	if p.placeOf == nil {
		p.placeOf = map[pricedSale]int{}
	}
	p.placeOf[sale] = len(p.list)
	sale.item = xxh3.HashString(cell.Key(string(item)))
	p.list = append(p.list, repeatedSale{pricedSale: sale, times: 1})
}

// pairs pairs each sale with every other of its item that has another quantity.
func (p *pricedSales) pairs() (found allPairs) {
	sales := slices.SortedFunc(slices.Values(p.list), func(a, b repeatedSale) int {
		return cmp.Or(cmp.Compare(a.item, b.item), cmp.Compare(a.quantity, b.quantity))
	})
	// smaller holds the sales of the present item that have a smaller quantity than the present one. next is the first
	// that is not in it.
	var smaller saleSet
	next := 0
	for i, sale := range sales {
		if i == 0 || sale.item != sales[i-1].item {
			smaller = newSaleSet()
			next = i
		}
		for sales[next].quantity < sale.quantity {
			smaller.add(sales[next])
			next++
		}
		found.add(sale, smaller)
	}
	return found
}

// moneyEach divides only once, so that two sales in exact proportion give the very same float.
func (s pricedSale) moneyEach() float64 {
	return float64(s.money.Digits) / (float64(s.money.Denominator()) * float64(s.quantity))
}

// isWeighedAtPriceOf reports whether two sales have a fraction, and money that differs just as one price for each item
// would make it. A till rounds such money to the cent, so it is seldom in exact proportion.
func (s pricedSale) isWeighedAtPriceOf(other pricedSale) bool {
	areWhole := s.quantity%cell.PerScoop == 0 && other.quantity%cell.PerScoop == 0
	if areWhole || s.money == other.money {
		return false
	}
	return math.Abs(s.moneyEach()-other.moneyEach()) <= halfCent/float64(s.quantity)+halfCent/float64(other.quantity)
}

// midway is the geometric mean of the money and moneyEach. As the quantity grows, it falls if the money stays nearly
// equal, and rises if the money is nearly in proportion.
func (s pricedSale) midway() float64 {
	return s.money.Float() / math.Sqrt(float64(s.quantity)/cell.PerScoop)
}

// saleSet holds enough of some sales to pair another with all of them at once.
type saleSet struct {
	count                   int64
	withMoney               map[cell.Decimal]int64
	withMoneyEach           map[float64]int64
	leastMidway, mostMidway float64
	// least is the sale that was added first.
	least pricedSale
}

func newSaleSet() saleSet {
	return saleSet{withMoney: map[cell.Decimal]int64{}, withMoneyEach: map[float64]int64{}, leastMidway: math.Inf(1)}
}

func (s *saleSet) add(sale repeatedSale) {
	if s.count == 0 {
		s.least = sale.pricedSale
	}
	s.count += sale.times
	s.withMoney[sale.money] += sale.times
	s.withMoneyEach[sale.moneyEach()] += sale.times
	s.leastMidway = min(s.leastMidway, sale.midway())
	s.mostMidway = max(s.mostMidway, sale.midway())
}

// allPairs describes all the pairs in a file.
type allPairs struct {
	pairCounts
	// These are set if some pair's money is nearer to being equal than to being in proportion, and the reverse.
	someNearerToEqual, someNearerToProportion bool
	// separateEqual counts the equal pairs, but only once those that one odd sale makes with all the others.
	separateEqual int64
}

// add pairs a sale with those of its item that have a smaller quantity.
func (p *allPairs) add(sale repeatedSale, smaller saleSet) {
	p.pairs += sale.times * smaller.count
	p.equal += sale.times * smaller.withMoney[sale.money]
	p.separateEqual += min(sale.times, smaller.withMoney[sale.money])
	inProportion := smaller.withMoneyEach[sale.moneyEach()]
	// To try every pair of weighed sales would take too long.
	if inProportion == 0 && smaller.count > 0 && sale.isWeighedAtPriceOf(smaller.least) {
		inProportion = 1
	}
	p.inProportion += sale.times * inProportion
	p.someNearerToEqual = p.someNearerToEqual || sale.midway() < smaller.mostMidway
	p.someNearerToProportion = p.someNearerToProportion || sale.midway() > smaller.leastMidway
}

// equalPairsForProof is how many separate pairs with equal money prove a price for each item. A till that writes the
// row's money has one such pair after a quantity is corrected, or two scoops are sold for the price of one.
const equalPairsForProof = 2

// provedMeaning returns the meaning that the pairs prove, or "". Two with equal money prove a price for each item, and
// one whose money is in proportion proves the row's money. Either holds only if no pair lies nearer to the other.
// So a small discount counts neither for nor against.
func (p allPairs) provedMeaning() evidence.Meaning {
	switch {
	case p.separateEqual >= equalPairsForProof && p.areOnlyEqual():
		return evidence.PerItem
	case p.inProportion > 0 && !p.someNearerToEqual:
		return evidence.PerRow
	}
	return ""
}

// areOnlyEqual reports whether some pair has equal money, and none speaks against that.
func (p allPairs) areOnlyEqual() bool { return p.equal > 0 && !p.someNearerToProportion }
