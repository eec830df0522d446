package cell

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// Numbers reads the numbers of one column, which as a whole decides what 1,200 means.
type Numbers struct {
	Doubt
	// Grouped makes a doubtful mark more likely to group digits than to start a fraction.
	Grouped bool
	// Likely is the mark that other columns show, if they do. It decides where this one proves none.
	Likely Reading

	// DoubtfulComma and DoubtfulPoint record cells like 1,200 and like 1.200.
	DoubtfulComma, DoubtfulPoint bool
	// DoubtfulFraction records such a cell that does not end in 000.
	DoubtfulFraction bool
}

// Read returns the value of a trimmed cell. A typed cell is a number in its
// file's own syntax, so its mark is a point and says nothing of the column.
func (n *Numbers) Read(line int, b []byte, typed bool) (Decimal, error) {
	whole, width := leadingNumber(b)
	switch places := len(b) - width - 1; {
	case width == 0 || width > 15:
	case width == len(b):
		return Decimal{Digits: int64(whole)}, nil
	// Most other numbers are like 2.50, and need not be tried both ways.
	case (places == 1 || places == 2) && (b[width] == '.' || b[width] == ','):
		fraction, ok := Digits(b[width+1:])
		if ok && (typed || n.choose(line, b, b[width] == '.', b[width] == ',', false, Point) != Undecided) {
			return Decimal{int64(whole)*powersOfTen[places] + fraction, places}.withoutTrailingZeros(), nil
		}
	}
	if len(b) == 0 {
		return Decimal{}, ErrBlank
	}
	point, isPoint := ParseDecimal(b, '.')
	if typed && isPoint {
		return point, nil
	}
	comma, isComma := ParseDecimal(b, ',')
	usual := Point
	if isPoint && isComma && point != comma {
		hasComma := bytes.IndexByte(b, ',') >= 0
		n.DoubtfulComma = n.DoubtfulComma || hasComma
		n.DoubtfulPoint = n.DoubtfulPoint || !hasComma
		n.DoubtfulFraction = n.DoubtfulFraction || point.Scale+comma.Scale > 0
		if n.Grouped && !hasComma {
			usual = Comma
		}
	}
	switch n.choose(line, b, isPoint, isComma, point == comma, cmp.Or(n.Likely, usual)) {
	case Point:
		return point, nil
	case Comma:
		return comma, nil
	}
	if isPoint || isComma {
		return Decimal{}, fmt.Errorf("%s has another decimal mark than the one given", Quote(b))
	}
	return Decimal{}, fmt.Errorf("%s is not a number", Quote(b))
}

// maxCount is the most scoops or views in one row.
const maxCount = 1_000_000_000

// ErrFraction reports a count that is not whole.
var ErrFraction = errors.New("is a fractional quantity, and only whole numbers are stored")

// ReadCount is Read for a number that is Whole, and within a billion of zero.
func (n *Numbers) ReadCount(line int, b []byte, typed bool) (int64, error) {
	proof := n.Proof
	d, err := n.Read(line, b, typed)
	whole, isWhole := d.Digits, d.Scale == 0
	if !isWhole {
		whole, isWhole = d.Whole()
	}
	switch {
	case len(b) == 0:
		return 0, ErrBlank
	case err != nil:
		return 0, fmt.Errorf("%s is not a whole number", Quote(b))
	case !isWhole:
		// A bad cell must not count as evidence of the column's decimal mark.
		n.Proof = proof
		return 0, fmt.Errorf("%s %w", Quote(b), ErrFraction)
	case whole > maxCount || whole < -maxCount:
		return 0, fmt.Errorf("%s is beyond the limit of a billion", Quote(b))
	}
	return whole, nil
}

// MarkShownBy returns the decimal mark that some trimmed cells prove, if they prove just one.
func MarkShownBy(cells [][]byte) Reading {
	var money Money
	for _, b := range cells {
		if bytes.ContainsAny(b, ".,") && len(b) < 30 {
			_, _ = money.Read(1, b, false)
		}
	}
	return money.Proved()
}

// LooksLikeNumber reports whether a trimmed cell is a number in some reading.
func LooksLikeNumber(b []byte) bool {
	_, err := new(Numbers).Read(1, b, false)
	return err == nil
}

// IsRounded reports whether a trimmed cell is like 1.23E+17, which is what a spreadsheet leaves of a long id.
func IsRounded(b []byte) bool {
	n := len(b)
	return n > 4 && b[n-3] == '+' && b[n-4]|' ' == 'e' && LooksLikeNumber(b)
}

// PlainCode returns a receipt's or workout's number without what a spreadsheet does to one: 1001 for 01001, 1001.0 and 1,001.
func PlainCode(code string) string {
	if strings.ContainsAny(code, ".,' \u00a0\u202f") {
		if n, err := (&Numbers{Grouped: true}).Read(0, []byte(code), false); err == nil && n.Scale == 0 && n.Digits < huge {
			return n.String()
		}
	}
	return strings.TrimLeft(code, "0")
}
