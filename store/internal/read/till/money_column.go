package till

import (
	"bytes"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
)

// moneyKind is what a column of money holds.
type moneyKind uint8

const (
	// perRow is the money of the whole row, and perItem the price of one scoop.
	perRow moneyKind = iota
	perItem
	// perRowOrItem is settled by the first records, and perRowOrOrder by the whole file.
	perRowOrItem
	perRowOrOrder
)

// moneyHeaders are in the order in which they are taken.
var moneyHeaders = []struct {
	headers language.List
	kind    moneyKind
}{
	{language.About("net sales", "line total"), perRow},
	// Toast and SumUp call the money of a row its price.
	{language.About("net or unit price"), perRowOrItem},
	// Shopify's Lineitem price must beat its Total, which is the order's.
	{language.About("line price"), perItem},
	{language.About("total"), perRowOrOrder},
	{language.About("gross sales"), perRow},
	{language.About("gross or unit price"), perRowOrItem},
	{language.About("price"), perItem},
}

// moneyNotes may qualify a header of money, as a currency may. With any other note, as in Total (kg), it is none.
var moneyNotes = language.About("money notes")

// chooseMoney returns the first column that holds money, and what its header says of it. Failing that it returns the
// first that should hold a row's money, whose cells then get a warning. Failing that too, it returns nil.
// It passes over the columns that are ruledOut and, unless mayTakePrice is set, those of prices.
func chooseMoney(table *columns.Table, ruledOut []int, mayTakePrice bool) ([]int, moneyKind) {
	var unreadable []int
	for _, named := range moneyHeaders {
		if named.kind == perItem && !mayTakePrice {
			continue
		}
		for _, column := range table.Headed(named.headers) {
			if !isMoneyNote(table.Note(column)) || slices.Contains(ruledOut, column) {
				continue
			}
			if slices.ContainsFunc(table.Values(column), isMoney) {
				return []int{column}, named.kind
			}
			if unreadable == nil && named.kind != perItem {
				unreadable = []int{column}
			}
		}
	}
	return unreadable, perRow
}

func isMoneyNote(note string) bool {
	return note == "" || notation.IsCurrency(note) || notation.HasThreeDecimals(note) || moneyNotes.Has(note)
}

func isMoney(text []byte) bool {
	_, err := new(notation.Money).Read(0, text, false)
	return err == nil
}

// pairsToOverrulePrice is how many pairs must be in proportion before a column that is headed Price is taken for the
// row's money. One or two may be so because a price was changed.
const pairsToOverrulePrice = 3

// priceEvidence counts pairs of sales that have one flavor and different quantities.
type priceEvidence struct {
	pairs int
	// equal counts those that have the same money, and inProportion those whose money grows with the quantity.
	equal, inProportion int
}

// comparePrices pairs each record of a sample with the first of its flavor, and compares their money in a column.
func comparePrices(sample []*record.Record, peeker *peek.Peeker, column int, numbers notation.Numbers) priceEvidence {
	money := notation.Money{Numbers: numbers}
	moneyTimes := func(r *record.Record, quantity int64) int64 {
		amount, _ := money.Read(0, cell.Trim(r.Cell(column)), false)
		cents, _ := notation.Cents(amount, quantity)
		return cents
	}
	var e priceEvidence
	firstOf := map[string]*record.Record{}
	for _, r := range sample {
		flavor := string(peeker.Name(r))
		first, ok := firstOf[flavor]
		if !ok {
			firstOf[flavor] = r
			continue
		}
		firstQuantity, _ := peeker.Amount(first)
		quantity, _ := peeker.Amount(r)
		if quantity == firstQuantity || quantity <= 0 || firstQuantity <= 0 {
			continue
		}
		e.pairs++
		if bytes.Equal(first.Cell(column), r.Cell(column)) {
			e.equal++
			continue
		}
		// Multiplying crosswise compares the two prices without rounding either.
		if product := moneyTimes(first, quantity); product > 0 && product == moneyTimes(r, firstQuantity) {
			e.inProportion++
		}
	}
	return e
}

// settle returns what a column holds, given what its header says.
func (e priceEvidence) settle(named moneyKind) moneyKind {
	mostAreEqual := 2*e.equal > e.pairs
	mostAreInProportion := 2*e.inProportion > e.pairs
	switch {
	case named == perRowOrItem && mostAreEqual:
		return perItem
	case named == perItem && mostAreInProportion && e.inProportion >= pairsToOverrulePrice:
		return perRow
	}
	return named
}
