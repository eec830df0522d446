package notation

import (
	"fmt"
	"math/big"

	"github.com/tally/tally/store/internal/cell"
)

// ReadScoops is Read for a quantity, which may have a fraction. It drops what a spreadsheet's floats have added, so
// 0.30000000000000004 is 0.3. A number that truly has more than three decimals keeps them. It also fails for one of
// over a billion.
func (n *Numbers) ReadScoops(line int, b []byte, typed bool) (cell.Decimal, error) {
	d, err := n.Read(line, b, typed)
	if err != nil {
		return cell.Decimal{}, err
	}
	if d.Scale > cell.ScoopPlaces {
		if nearest, isNear := d.Nearest(cell.ScoopPlaces); isNear {
			d = cell.NewDecimal(nearest, cell.ScoopPlaces)
		}
	}
	// Digits is never less than the number, so the first test spares most rows the second.
	if magnitude(d.Digits) > maxCount && max(d.Float(), -d.Float()) > maxCount {
		return cell.Decimal{}, beyondMaxCount(b)
	}
	return d, nil
}

func beyondMaxCount(b []byte) error {
	return fmt.Errorf("%s is beyond the limit of a billion", cell.Quote(b))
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
