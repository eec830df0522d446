// Package notation reads single values as people write them: numbers, money, distances, durations, dates, times and
// page addresses. It takes a trimmed cell, and gives its value or the reason why it has none. It knows no format and no
// table.
//
// Some cells can be read in two ways, as 1,200 and 01/02/2026 can. So Numbers, Money, Durations and Dates each read one
// whole column, and let its other cells decide. Start with Doubt, which gathers that proof, and then Numbers.
package notation

import (
	"bytes"
	"fmt"

	"github.com/tally/tally/store/internal/cell"
)

// Numbers reads the numbers of one column. The column as a whole decides what 1,200 means.
type Numbers struct {
	Doubt
	// Likely is the decimal mark that the file's other columns show, if they do. It is the guess for a doubtful cell.
	Likely Reading
	// Grouped sets the guess for 1.200 where there is no Likely mark. With it that is 1200, and without it 1.2.
	Grouped bool
	// CommaIsFraction does the same for 1,200. With it that is 1.2, and without it 1200.
	CommaIsFraction bool
	// expectsThreeDecimals overrides Grouped, and makes both 1.200 and 1,200 fractions.
	expectsThreeDecimals bool

	// DoubtfulComma is set once a cell like 1,200 has been read, and DoubtfulPoint once one like 1.200 has.
	DoubtfulComma, DoubtfulPoint bool
	// DoubtfulFraction is set once such a cell has not ended in 000.
	DoubtfulFraction bool
}

// Read returns the value of a trimmed cell. It fails with ErrBlank, or for a cell that is no number.
//
// A cell is typed if its format stores it as a number, as JSON and workbooks do. Its mark is then a point, whatever the
// locale, and proves nothing about the column. A cell on NoLine proves nothing either.
func (n *Numbers) Read(line int, b []byte, typed bool) (cell.Decimal, error) {
	// Nearly all numbers are like 3 or 2.50, and need not be tried with both marks.
	whole, width := leadingNumber(b)
	if width > 0 && width <= maxQuickDigits {
		if width == len(b) {
			return cell.Decimal{Digits: int64(whole)}, nil
		}
		if d, ok := withShortFraction(whole, b[width:]); ok {
			possible := readings{first: b[width] == '.', second: b[width] == ','}
			if typed || n.choose(line, b, possible, Point) != Undecided {
				return d, nil
			}
		}
	}
	return n.readBothWays(line, b, typed)
}

// maxQuickDigits is the longest whole part that Read takes by itself. With two more places it still fits an int64.
const maxQuickDigits = 15

// withShortFraction joins a whole part with a fraction such as ".5" or ",50". Those cannot be a group of thousands.
func withShortFraction(whole int, fraction []byte) (cell.Decimal, bool) {
	digits, ok := cell.Digits(fraction[1:])
	if !ok || !isDecimalMark(fraction[0]) {
		return cell.Decimal{}, false
	}
	switch len(fraction) {
	case len(".5"):
		return cell.NewDecimal(int64(whole)*10+digits, 1), true
	case len(".50"):
		return cell.NewDecimal(int64(whole)*100+digits, 2), true
	}
	return cell.Decimal{}, false
}

// readBothWays is Read for any cell. It tries each decimal mark.
func (n *Numbers) readBothWays(line int, b []byte, typed bool) (cell.Decimal, error) {
	if len(b) == 0 {
		return cell.Decimal{}, cell.ErrBlank
	}
	withPoint, fitsPoint := cell.ParseDecimal(b, '.')
	if typed && fitsPoint {
		return withPoint, nil
	}
	withComma, fitsComma := cell.ParseDecimal(b, ',')
	if !fitsPoint && !fitsComma {
		return cell.Decimal{}, fmt.Errorf("%s is not a number", cell.Quote(b))
	}
	possible := readings{first: fitsPoint, second: fitsComma, areEqual: withPoint == withComma}
	if fitsPoint && fitsComma && !possible.areEqual {
		n.noteDoubtful(b, withPoint.Scale > 0 || withComma.Scale > 0)
	}
	switch n.choose(line, b, possible, n.guess(b)) {
	case Point:
		return withPoint, nil
	case Comma:
		return withComma, nil
	}
	return cell.Decimal{}, fmt.Errorf("%s has another decimal mark than the one given", cell.Quote(b))
}

func (n *Numbers) noteDoubtful(b []byte, hasFraction bool) {
	if contains(b, ',') {
		n.DoubtfulComma = true
	} else {
		n.DoubtfulPoint = true
	}
	if hasFraction {
		n.DoubtfulFraction = true
	}
}

// guess returns the decimal mark for a cell that could have either, in a column that has proved neither.
func (n *Numbers) guess(b []byte) Reading {
	if n.Likely != Undecided {
		return n.Likely
	}
	hasComma := contains(b, ',')
	switch {
	case n.CommaIsFraction && hasComma, n.expectsThreeDecimals && hasComma:
		return Comma
	case n.expectsThreeDecimals:
		return Point
	case n.Grouped && !hasComma:
		return Comma
	}
	return Point
}

// maxCount is the most scoops or views in one row. Nine billion such rows can be summed in an int64.
const maxCount = 1_000_000_000

// ReadCount is Read for a whole number, such as views. It also fails for a fraction, and for a count of over a billion.
func (n *Numbers) ReadCount(line int, b []byte, typed bool) (int64, error) {
	if len(b) == 0 {
		return 0, cell.ErrBlank
	}
	proofBefore := n.Proof
	d, err := n.Read(line, b, typed)
	count, isWhole := d.Whole()
	if err != nil || !isWhole {
		// A bad cell must not count as proof of the column's decimal mark.
		n.Proof = proofBefore
		return 0, fmt.Errorf("%s is not a whole number", cell.Quote(b))
	}
	if magnitude(count) > maxCount {
		return 0, beyondMaxCount(b)
	}
	return count, nil
}

// LooksLikeNumber reports whether a trimmed cell is a number with either decimal mark.
func LooksLikeNumber(b []byte) bool {
	_, err := new(Numbers).Read(anyLine, b, false)
	return err == nil
}

// HasLostDigits reports whether a trimmed cell is like 1.23E+17, which is what a spreadsheet leaves of a long id.
func HasLostDigits(b []byte) bool {
	start := len(b) - len("E+17")
	if start < 1 || b[start+1] != '+' {
		return false
	}
	return bytes.EqualFold(b[start:start+1], []byte("E")) && LooksLikeNumber(b)
}
