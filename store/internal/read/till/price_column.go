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

// meaning goes by the file's own proof, and else by a clear majority in its first records or in all its sales.
// Failing those it goes by what other files have proved, and last it guesses.
func (c *priceColumn) meaning() (evidence.Meaning, evidence.Basis) {
	if proved := c.known.pairs.provedMeaning(); proved != "" {
		return proved, evidence.Proof
	}
	if usual := cmp.Or(c.sample.clearMeaning(), c.known.pairs.clearMeaning()); usual != "" {
		return usual, ""
	}
	if c.known.RememberedPrice != "" {
		return c.known.RememberedPrice, evidence.Memory
	}
	if c.named == perItem || c.sample.isMost(c.sample.equal) {
		return evidence.PerItem, evidence.Guess
	}
	return evidence.PerRow, evidence.Guess
}

// learn ends a pass, after which meaning goes by all the sales.
func (c *priceColumn) learn() { c.known.pairs = c.sales.pairs() }
