// Package evidence names the two things that a till's headers leave open, and that only its rows can show: whose money
// a price is, and whether a refund has a row of its own. Reading finds them out, and the ledger remembers them.
// The values of its constants are stored.
package evidence

// Basis is why a file was read as it was. It is empty where no other file has a say, as when a flag decided.
type Basis string

const (
	// Proof is for a file whose own rows prove the reading.
	Proof Basis = "proof"
	// Memory is for one that was read as another file with its headers has proved.
	Memory Basis = "memory"
	// Guess is for one that had neither.
	Guess Basis = "guess"
)

// Meaning is whose money a price is. It is empty if the header leaves no doubt, or there is no money.
type Meaning string

const (
	// PerItem is the price of one scoop.
	PerItem Meaning = "item"
	// PerRow is the money of the whole row.
	PerRow Meaning = "row"
)

// Price says how a file's money was read.
type Price struct {
	// Column is the key of the header of the money's column. It is set only if that column may hold the price of one
	// item, because its header or a flag says so.
	Column string
	Means  Meaning
	Basis  Basis
}
