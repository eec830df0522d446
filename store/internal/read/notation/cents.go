package notation

import (
	"math/big"
	"math/bits"

	"github.com/tally/tally/store/internal/cell"
)

// This file multiplies a price by a quantity, exactly.

// maxCents is the most money in one row. Nine million such rows can be summed in an int64.
const maxCents = 1e12

const centsInOne = 100

// Cents returns a price times a count, in hundredths. It rounds half away from zero, and reports false if the result is
// over ten billion.
func Cents(price cell.Decimal, count int64) (int64, bool) {
	divisor := uint64(price.Denominator())
	// The product is taken in 128 bits. The quotient fits in 64 only if the high half is less than the divisor.
	high, low := bits.Mul64(magnitude(price.Digits), magnitude(count)*centsInOne)
	if high >= divisor {
		return 0, false
	}
	cents, remainder := bits.Div64(high, low, divisor)
	if cents > maxCents {
		return 0, false
	}
	if 2*remainder >= divisor {
		cents++
	}
	if signsDiffer := (price.Digits < 0) != (count < 0); signsDiffer {
		return -int64(cents), true
	}
	return int64(cents), true
}

// CentsFor is Cents for a quantity that may have a fraction. The product is exact until it is rounded to the cent.
func CentsFor(price, quantity cell.Decimal) (int64, bool) {
	if quantity.Scale == 0 {
		return Cents(price, quantity.Digits)
	}
	// The product may have 36 digits, and 30 of them after the point.
	product := new(big.Int).SetUint64(magnitude(quantity.Digits))
	product.Mul(product, new(big.Int).SetUint64(magnitude(price.Digits)))
	product.Mul(product, big.NewInt(centsInOne))
	divisor := new(big.Int).Mul(big.NewInt(price.Denominator()), big.NewInt(quantity.Denominator()))
	half := new(big.Int).Rsh(divisor, 1)
	cents := product.Quo(product.Add(product, half), divisor)
	if !cents.IsInt64() || cents.Int64() > maxCents {
		return 0, false
	}
	if signsDiffer := (price.Digits < 0) != (quantity.Digits < 0); signsDiffer {
		return -cents.Int64(), true
	}
	return cents.Int64(), true
}
