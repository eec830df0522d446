package notation_test

import (
	"math/big"
	"testing"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
)

func exactly(d cell.Decimal) *big.Rat { return big.NewRat(d.Digits, d.Denominator()) }

// roundedTimes returns a number times a factor, with a half rounded away from zero.
func roundedTimes(x *big.Rat, factor int64) *big.Int {
	rounded, _ := new(big.Int).SetString(x.Mul(x, big.NewRat(factor, 1)).FloatString(0), 10)
	return rounded
}

func FuzzScoopsAndTheirMoneyAreExact(f *testing.F) {
	f.Add("0.5", "2.01")
	f.Add("-0.3333333", "30")
	f.Add("0.999", "10010010010.01")
	f.Add("0.999", "10010010010.02")
	f.Add("999999999.123456789", "-0.123456789012345")
	f.Add("1e30", "1")
	f.Fuzz(func(t *testing.T, scoopsText, priceText string) {
		scoops, err := new(notation.Numbers).ReadScoops(1, []byte(scoopsText), false)
		price, isPrice := cell.ParseDecimal([]byte(priceText), '.')
		if err != nil || !isPrice {
			return
		}
		thousandths, _ := scoops.Nearest(cell.ScoopPlaces)
		if want := roundedTimes(exactly(scoops), cell.PerScoop); want.Cmp(big.NewInt(thousandths)) != 0 {
			t.Errorf("%s has %d thousandths, want %s", scoops, thousandths, want)
		}
		cents, fits := notation.CentsFor(price, scoops)
		want := roundedTimes(new(big.Rat).Mul(exactly(price), exactly(scoops)), 100)
		isInLimit := want.CmpAbs(big.NewInt(1e12)) <= 0
		if fits && want.Cmp(big.NewInt(cents)) != 0 {
			t.Errorf("%s times %s is %d cents, want %s", scoops, price, cents, want)
		}
		if scoops.Scale > 0 && fits != isInLimit {
			t.Errorf("%s times %s is %s cents, and fits is %t", scoops, price, want, fits)
		}
	})
}
