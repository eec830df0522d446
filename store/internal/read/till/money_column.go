package till

import (
	"slices"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
)

// moneyKind is what a header says its column of money holds.
type moneyKind uint8

const (
	// perRow is the money of the whole row. perItem is the price of one scoop, unless the rows show otherwise.
	perRow moneyKind = iota
	perItem
	// perRowOrItem and perRowOrOrder are the row's money, unless the rows show otherwise.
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
