package reload

import (
	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/internal/keep/match"
)

// Meanings is what a version of sales took its columns to mean, and why. The rule makes no use of it. Package load
// reads later files by it.
type Meanings struct {
	// These are the fields of an evidence.Price.
	PriceColumn string           `db:"price_column"`
	PriceMeans  evidence.Meaning `db:"price_means"`
	PriceBasis  evidence.Basis   `db:"price_basis"`
	// Refunds is why a sale that is marked as refunded was kept, or passed over. Only a guess passes over any.
	Refunds evidence.Basis `db:"refunds_basis"`
	// Refunded counts those that it passed over, from RefundedFirst to RefundedLast. Of a file that has grown, it
	// counts only the new ones.
	Refunded      int64
	RefundedFirst match.Moment `db:"refunded_first"`
	RefundedLast  match.Moment `db:"refunded_last"`
	// Supersedes is the ID of the version that it has grown from or stands in place of, or 0.
	// What that one proved counts only if this one proves it too.
	Supersedes int64
}
