package notation

import (
	"fmt"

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
