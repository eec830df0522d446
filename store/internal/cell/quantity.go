package cell

import "math"

// PerScoop is how many thousandths make a scoop. Quantities are counted in those, so that their sums are exact.
const PerScoop = 1000

// ScoopPlaces is how many decimals a quantity may have.
const ScoopPlaces = 3

// Quantity is an exact number of scoops: Whole + Thousandths / 1000. The two are apart so that a sum of whole numbers
// has all of 64 bits.
type Quantity struct {
	// Whole is rounded down, so Thousandths is from 0 to 999.
	Whole, Thousandths int64
}

// NewQuantity returns the sum of some whole scoops and of any number of thousandths.
func NewQuantity(whole, thousandths int64) Quantity {
	q := Quantity{Whole: whole + thousandths/PerScoop, Thousandths: thousandths % PerScoop}
	if q.Thousandths < 0 {
		q.Whole--
		q.Thousandths += PerScoop
	}
	return q
}

// QuantityNear returns the quantity that a float stands for. It undoes Float.
func QuantityNear(scoops float64) Quantity {
	whole := math.Floor(scoops)
	return NewQuantity(int64(whole), int64(math.Round((scoops-whole)*PerScoop)))
}

// IsWhole reports whether the quantity has no fraction.
func (q Quantity) IsWhole() bool { return q.Thousandths == 0 }

// Float returns the nearest float, which is how SQLite holds a fraction. Below a trillion it prints as the quantity.
func (q Quantity) Float() float64 {
	// Only the division rounds. Adding a fraction to Whole would round twice.
	return (float64(q.Whole)*PerScoop + float64(q.Thousandths)) / PerScoop
}
