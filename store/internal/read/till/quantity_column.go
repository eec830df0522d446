package till

import (
	"bytes"
	"slices"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
)

// This file has the rules for the column of a quantity, where no whole header names it.

var (
	soldWords     = language.CluesAbout("sold words")
	countWords    = language.CluesAbout("count words")
	quantityWords = language.CluesAbout("quantity words")
	notQuantity   = language.CluesAbout(
		"not revenue", "not sold", "other figures", "code words", "time words", "sales words", "price words",
	)
	notQuantityOrMoney = language.CluesAbout(
		"not revenue", "not sold", "other figures", "code words", "time words", "sales words", "price words",
		"money words",
	)
	notCount = language.CluesAbout(
		"not revenue", "not sold", "other figures", "code words", "time words", "price words", "money words",
		"currency words", "cent words",
	)
	quantityCompanions = language.CluesAbout(
		"quantity words", "count words", "total words", "net words", "gross words", "sale words", "product words",
	)
)

// QuantityRules take a quantity by a word within its header. Net comes before gross here too.
var QuantityRules = []columns.Rule{
	quantityRule(columns.Anywhere, quantityWords, netMoneyWords),
	quantityRule(columns.Anywhere, quantityWords),
	quantityRule(columns.Nowhere, countWords, language.CluesAbout("sold words", "product words")),
	quantityRule(columns.InFront, soldWords),
}

func quantityRule(unknown columns.Leeway, needs ...language.Clues) columns.Rule {
	wording := columns.Wording{Needs: needs, Allows: quantityCompanions, Against: notCount, Unknown: unknown}
	values := []columns.Check{columns.AreNumbers, IsNoMoneySold}
	return columns.Rule{Header: wording.Nominate, Values: values, Merit: meritAsNet}
}

// IsNoMoneySold fails for figures like 12.50 under a header that says only that they were sold. Those may as well be
// money as kilograms.
var IsNoMoneySold = columns.Check{Holds: func(table *columns.Table, column int) bool {
	heading := table.Heading(column)
	saysOnlySold := heading.Has(soldWords) && !heading.Has(quantityWords) && !heading.Has(countWords)
	looksLikeMoney := table.Mostly(column, endsInCents.Match) && !table.Mostly(column, isWholeCount)
	return !saysOnlySold || !looksLikeMoney
}}

// QuantityGuesses name a column of counts that some money grows with, or else one that a header hints at, or else one
// whose commonest value is 1, or else the only one.
var QuantityGuesses = []columns.Rule{
	quantityGuess(columns.AnyBut(notQuantity), func(table *columns.Table, column int) bool {
		return evidenceAsQuantity(table, column) > 0
	}),
	quantityGuess(columns.Wording{
		Needs:   []language.Clues{language.CluesAbout("quantity words", "count words", "sold words")},
		Against: notCount,
		Unknown: columns.Anywhere,
	}.Nominate, func(*columns.Table, int) bool { return true }),
	quantityGuess(columns.AnyBut(notQuantityOrMoney), func(table *columns.Table, column int) bool {
		return isMostOftenOne(table, column) && !hasCountsBeside(table, column)
	}),
	quantityGuess(columns.AnyBut(notQuantity), func(table *columns.Table, column int) bool {
		counts := table.Unread(func(other int) bool { return mayCount(table, other) })
		return len(counts) == 1 && !eachItemKeeps(table, column)
	}),
}

func quantityGuess(header columns.HeaderTest, holds func(*columns.Table, int) bool) columns.Rule {
	return columns.Rule{
		Header: header,
		Values: []columns.Check{{Holds: mayCount}, {Holds: holds}},
		Merit: func(table *columns.Table, column int) float64 {
			varies := table.Distinct(column) > 1
			return evidenceAsQuantity(table, column) + columns.Point(varies && isMostOftenOne(table, column))
		},
		IfTied: columns.TakeFirst,
	}
}

// mostGuessedScoops is the largest number in a column that is guessed to be a quantity. A larger one is a code.
const mostGuessedScoops = 99_999

// fewestRowNumbers is how many records must count up by one before that is their numbering. The quantities of a short
// file may be 1, 2 and 3.
const fewestRowNumbers = 4

// mayCount reports whether a column has whole numbers that are no codes, under a header that is no date.
func mayCount(table *columns.Table, column int) bool {
	isLarge := func(figure float64) bool { return figure > mostGuessedScoops }
	isRowNumber := len(table.Sample) >= fewestRowNumbers && table.CountsRows(column)
	if isRowNumber || notation.LooksLikeDate([]byte(table.Header[column])) {
		return false
	}
	// 300.00 is money, although some tills write 1.00 for a quantity.
	if table.Mostly(column, endsInCents.Match) && !isMostOftenOne(table, column) {
		return false
	}
	return table.Mostly(column, isWholeCount) && !slices.ContainsFunc(table.Figures(column), isLarge)
}

func isWholeCount(text []byte) bool {
	return columns.IsCount(bytes.TrimPrefix(text, []byte("-")))
}

// evidenceAsQuantity counts the most pairs of sales that prove some money to be a column times a price. In a summary,
// money that divides evenly counts as one.
func evidenceAsQuantity(table *columns.Table, column int) float64 {
	quantities := table.Figures(column)
	others := slices.DeleteFunc(moneyColumns(table), func(money int) bool {
		return money == column || slices.Equal(table.Figures(money), quantities)
	})
	most := 0
	divides := func(money int) bool { return dividesEvenly(quantities, table.Figures(money)) }
	if slices.ContainsFunc(others, divides) && !eachItemKeeps(table, column) {
		most = 1
	}
	for _, item := range possibleItems(table) {
		earlier := table.EarlierWithSame(item)
		for _, money := range others {
			prices := comparePairs(earlier, quantities, table.Figures(money))
			// Each of two columns that are in proportion proves the other, and the quantity is the smaller.
			if prices.provesRowMoney() && magnitude(table, column) < magnitude(table, money) {
				most = max(most, prices.proofs)
			}
		}
	}
	return float64(most)
}

// possibleItems returns the column of the flavor or, while there is none, every unread column of words.
func possibleItems(table *columns.Table) []int {
	if flavor := table.Origin("flavor").Columns; flavor != nil {
		return flavor
	}
	return table.Unread(func(column int) bool { return table.Mostly(column, columns.IsWords) })
}

// eachItemKeeps reports whether a column has one figure for each item, as a price has and a quantity has not.
func eachItemKeeps(table *columns.Table, column int) bool {
	ones := oneEach(table)
	return slices.ContainsFunc(possibleItems(table), func(item int) bool {
		prices := comparePairs(table.EarlierWithSame(item), ones, table.Figures(column))
		return prices.pairs >= fewestProofs && prices.mostAreKept()
	})
}

func isMostOftenOne(table *columns.Table, column int) bool {
	times := map[float64]int{}
	most := 0
	for _, figure := range table.Figures(column) {
		times[figure]++
		most = max(most, times[figure])
	}
	return times[1] == most
}

// hasCountsBeside reports whether a column stands next to another like it, as in a table with one for each flavor.
func hasCountsBeside(table *columns.Table, column int) bool {
	return table.Unread(func(other int) bool {
		isBeside := other == column-1 || other == column+1
		return isBeside && mayCount(table, other) && !eachItemKeeps(table, other)
	}) != nil
}

// OneScoopEach proposes the quantity of a table that has no column for it. It returns "1" if each record seems to be
// one sale, since each item keeps its money, or since items repeat and no column could count them. Otherwise it
// returns "".
func OneScoopEach(table *columns.Table) string {
	isPrice := func(column int) bool { return !table.Heading(column).Has(notMoney) && eachItemKeeps(table, column) }
	hasNoNumbers := table.Unread(func(column int) bool { return mayCount(table, column) }) == nil
	listsSales := table.Origin("flavor").Columns != nil && table.Repeats(table.Origin("flavor").Columns[0])
	if slices.ContainsFunc(moneyColumns(table), isPrice) || (hasNoNumbers && listsSales) {
		return "1"
	}
	return ""
}
