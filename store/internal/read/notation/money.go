package notation

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
)

// Money reads the amounts of one column, as tills write them: $1,200.00, -$2.50, (2.50), 1.000,00 €, 450円 or 50p.
type Money struct {
	Numbers
	// InCents is set if the numbers count hundredths.
	InCents bool
	// HasThreeDecimals is set if the column's currency has them. A cell may also name such a currency itself.
	HasThreeDecimals bool

	affixes cell.Memo[affix]
	// Currencies are those that the amounts so far have named.
	Currencies Currencies
}

// Read returns the value of a trimmed cell, without its currency. Its arguments are those of Numbers.Read.
func (m *Money) Read(line int, b []byte, typed bool) (cell.Decimal, error) {
	amount, err := m.readAsWritten(line, b, typed)
	if m.InCents {
		// A part of a cent is cut off, since none is stored.
		amount = cell.NewDecimal(amount.Digits/amount.Denominator(), 2)
	}
	return amount, err
}

func (m *Money) readAsWritten(line int, b []byte, typed bool) (cell.Decimal, error) {
	b = cell.Narrow(b)
	prefix, number, suffix := splitAmount(b)
	if len(suffix) > 0 {
		if d, ok := readHundredths(prefix, number, suffix); ok {
			return d, nil
		}
	}
	before := m.affix(prefix)
	after := m.affix(suffix)
	// A spreadsheet's format for accounts shows zero as "$ -".
	if len(number) == 0 && before.isNegative {
		return cell.Decimal{}, nil
	}
	if before.isNoMoney || after.isNoMoney {
		return cell.Decimal{}, notAnAmount(b)
	}
	m.expectsThreeDecimals = m.HasThreeDecimals || before.hasThreeDecimals || after.hasThreeDecimals
	d, err := m.Numbers.Read(line, number, typed)
	if err != nil {
		return cell.Decimal{}, notAnAmount(b)
	}
	m.Currencies.see(before.currency)
	m.Currencies.see(after.currency)
	if before.isNegative || after.isNegative {
		d.Digits = -d.Digits
	}
	return d, nil
}

// affix is readAffix, remembered.
func (m *Money) affix(text []byte) affix {
	if len(text) == 0 {
		return affix{}
	}
	return m.affixes.Of(text, readAffix)
}

func notAnAmount(b []byte) error { return fmt.Errorf("%s is not an amount of money", cell.Quote(b)) }

// splitAmount cuts a cell before its first digit and after its last. A cell with no digit is all prefix.
func splitAmount(b []byte) (prefix, number, suffix []byte) {
	start := 0
	for start < len(b) && !cell.IsDigit(b[start]) {
		start++
	}
	end := len(b)
	for end > start && !cell.IsDigit(b[end-1]) {
		end--
	}
	// The point of .50 is part of the number, and that of Rs.50 is not.
	if start > 0 && b[start-1] == '.' && !bytes.ContainsFunc(b[:start], unicode.IsLetter) {
		start--
	}
	return b[:start], b[start:end], b[end:]
}

// readHundredths reads the parts of an amount such as 50p or -75 ¢.
func readHundredths(prefix, number, suffix []byte) (cell.Decimal, bool) {
	if !isHundredth(string(cell.Trim(suffix))) {
		return cell.Decimal{}, false
	}
	hundredths, ok := cell.Digits(number)
	switch string(prefix) {
	case "":
		return cell.NewDecimal(hundredths, 2), ok
	case "-":
		return cell.NewDecimal(-hundredths, 2), ok
	}
	return cell.Decimal{}, false
}

// affix is what the text before or after a number says about an amount.
type affix struct {
	// isNoMoney is set for text that has no place beside an amount, such as the k of 1.2k.
	isNoMoney        bool
	isNegative       bool
	hasThreeDecimals bool
	currency         currencyName
}

func readAffix(text string) affix {
	// The dash of 5,- and of India's 500/- stands for no cents.
	for _, noCents := range []string{",--", ".--", ",-", ".-", ",–", ".–", "/-", "/="} {
		text = strings.TrimPrefix(text, noCents)
	}
	name := strings.TrimFunc(text, func(r rune) bool {
		// Arabic and Hebrew amounts have invisible marks of direction.
		return unicode.IsSpace(r) || unicode.Is(unicode.Bidi_Control, r) || strings.ContainsRune("-−–+()'.", r)
	})
	if name != "" && !isCurrencyOfAmount(name) {
		return affix{isNoMoney: true}
	}
	return affix{
		isNegative: strings.ContainsAny(text, "-−–("), hasThreeDecimals: HasThreeDecimals(name),
		currency: currencyNameIn(name),
	}
}

// maxAmountBytes is the longest cell that MarkShownBy takes for an amount. A longer one is text, or a list of numbers.
const maxAmountBytes = 29

// MarkShownBy returns the decimal mark that the numbers and amounts among some trimmed cells prove. It is Undecided if
// they prove neither, or both.
func MarkShownBy(cells [][]byte) Reading {
	var money Money
	for _, b := range cells {
		if len(b) <= maxAmountBytes && bytes.ContainsAny(b, ".,") {
			// Only the proof matters, and a cell that is no amount leaves none.
			_, _ = money.Read(anyLine, b, false)
		}
	}
	return money.Proved()
}

// LooksLikeMoney reports whether a trimmed cell is an amount with a digit in it, with or without a currency.
func LooksLikeMoney(b []byte) bool {
	if !bytes.ContainsFunc(b, unicode.IsDigit) {
		return false
	}
	_, err := new(Money).Read(anyLine, b, false)
	return err == nil
}
