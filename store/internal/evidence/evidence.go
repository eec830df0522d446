// Package evidence names the two things that a till's headers leave open, and that only its rows can show: whose money
// a price is, and whether a refund has a row of its own. Reading finds them out, and the ledger remembers them.
// The values of its constants are stored.
package evidence

// Basis is why a file was read as it was. It is empty if there is nothing to remember, as when a flag decided.
type Basis string

const (
	// Proof is for a file whose own rows prove the reading.
	Proof Basis = "proof"
	// Memory is for one that was read as another file with its headers has proved.
	Memory Basis = "memory"
	// Guess is for one that had neither, and whose rows would differ under the other reading.
	Guess Basis = "guess"
)

// IsOpen reports whether it is for other files to decide the reading.
func (b Basis) IsOpen() bool { return b == Guess || b == Memory }

// Meaning is whose money a price is. It is empty if that is not known, or makes no difference.
type Meaning string

const (
	// PerItem is the price of one scoop.
	PerItem Meaning = "item"
	// PerRow is the money of the whole row.
	PerRow Meaning = "row"
)

// Price says how a file's money was read.
type Price struct {
	// Column is the key of its header. It is empty unless that names a price, and no flag says what kind.
	Column string  `db:"price_column"`
	Means  Meaning `db:"price_means"`
	Basis  Basis   `db:"price_basis"`
}
