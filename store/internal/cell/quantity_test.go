package cell_test

import (
	"strconv"
	"testing"

	"github.com/tally/tally/store/internal/cell"
)

func TestQuantityIsRoundedDown(t *testing.T) {
	for thousandths, want := range map[int64]cell.Quantity{
		2250: {Whole: 7, Thousandths: 250}, -250: {Whole: 4, Thousandths: 750}, -7000: {Whole: -2},
	} {
		if got := cell.NewQuantity(5, thousandths); got != want {
			t.Errorf("5 and %d thousandths make %+v, want %+v", thousandths, got, want)
		}
	}
}

func TestQuantitySurvivesAsAFloat(t *testing.T) {
	for _, whole := range []int64{0, 3, -1, 4095, 999_999_999, 999_999_999_999, -999_999_999_999} {
		for thousandths := range int64(cell.PerScoop) {
			q := cell.NewQuantity(whole, thousandths)
			want := cell.NewDecimal(whole*cell.PerScoop+thousandths, 3).String()
			printed := strconv.FormatFloat(q.Float(), 'f', -1, 64)
			if back := cell.QuantityNear(q.Float()); printed != want || back != q {
				t.Fatalf("%s prints as %s, and comes back as %+v", want, printed, back)
			}
		}
	}
}
