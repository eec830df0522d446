package till

import (
	"cmp"

	"github.com/tally/tally/store/internal/evidence"
)

// priceColumn decides, during one pass, whether a column of prices holds the money of one item or of the whole row.
type priceColumn struct {
	known *KnownRevenue
	// named is what its header says, and sample what the file's first records do.
	named  moneyKind
	sample pairCounts
	sales  pricedSales
}

const (
	// pairsToOverruleMemory is how many of a file's pairs must agree to outweigh another file's proof, although some
	// speak against them. One wrong quantity makes a pair with each other sale of its item, so a few show nothing.
	pairsToOverruleMemory = 20
	// pairsToOverruleHeader is how many must be in proportion before a guess takes Price for the row's money.
	// One or two may be so because a price was changed.
	pairsToOverruleHeader = 3
)

// meaning goes by the file's own proof, and else by a large majority of its pairs. Failing those it goes by what other
// files have proved, and last it guesses.
func (c *priceColumn) meaning() (evidence.Meaning, evidence.Basis) {
	if proved := c.known.pairs.provedMeaning(); proved != "" {
		return proved, evidence.Proof
	}
	if usual := c.known.pairs.majority(pairsToOverruleMemory); usual != "" {
		return usual, ""
	}
	if c.known.RememberedPrice != "" {
		return c.known.RememberedPrice, evidence.Memory
	}
	return c.guess(), evidence.Guess
}

// guess goes by the header, unless the file's pairs speak against that.
func (c *priceColumn) guess() evidence.Meaning {
	all := c.known.pairs
	switch {
	case all.areOnlyEqual():
		return evidence.PerItem
	case all.inProportion >= pairsToOverruleHeader && all.inProportion > 2*all.equal:
		return evidence.PerRow
	case c.named == perItem:
		return cmp.Or(c.sample.majority(pairsToOverruleHeader), evidence.PerItem)
	}
	return cmp.Or(c.sample.majority(1), evidence.PerRow)
}

// learn ends a pass, after which meaning goes by all the sales.
func (c *priceColumn) learn() { c.known.pairs = c.sales.pairs() }
