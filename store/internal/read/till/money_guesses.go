package till

import (
	"math"
	"regexp"
	"slices"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
)

// This file tells money by its values, under a header that says little or nothing.
// Values cannot tell revenue from cost, so they seldom do more than propose.

// RevenueGuesses and PriceGuesses name a column that plainly holds money, if no rule has taken one.
var (
	RevenueGuesses = []columns.Rule{{
		Header: columns.AnyBut(notRowMoney),
		Values: []columns.Check{columns.HasRecords, areMoney, {Holds: seemsRowMoney}},
		Merit:  meritAsRevenue,
		IfTied: columns.TakeFirst,
	}}
	PriceGuesses = []columns.Rule{{
		Header: columns.AnyBut(notMoney),
		Values: []columns.Check{columns.HasRecords, areMoney, {Holds: seemsPrice}},
		Merit:  magnitude,
		IfTied: columns.TakeFirst,
	}}
)

func seemsRowMoney(table *columns.Table, column int) bool {
	prices := pricesIn(table, column)
	// An order's total stands only on its first line.
	if prices.suggestsPrice() || magnitude(table, column) == 0 || !columns.IsFilled.Holds(table, column) {
		return false
	}
	isNoCount := !slices.Equal(table.Figures(column), quantitiesOf(table))
	growsWithScoops := prices.provesRowMoney() || dividesEvenly(quantitiesOf(table), table.Figures(column))
	return isPlainlyMoney(table, column) || (isNoCount && growsWithScoops)
}

func seemsPrice(table *columns.Table, column int) bool {
	revenue := table.Origin("revenue")
	hasRevenue := revenue.Flagged || revenue.IsGiven() || revenue.IsGivenUp
	if hasRevenue || magnitude(table, column) == 0 || !columns.IsFilled.Holds(table, column) {
		return false
	}
	return isPlainlyMoney(table, column) || table.Heading(column).Has(priceWords)
}

var (
	endsInCents    = regexp.MustCompile(`[.,]\d\d$`)
	endsInFraction = regexp.MustCompile(`\d[.,]\d\d?$`)
)

// isPlainlyMoney reports whether a column has a header of sales, a currency or cents. A spreadsheet drops a closing
// zero, so one decimal will do if each item keeps its amount.
func isPlainlyMoney(table *columns.Table, column int) bool {
	if table.Heading(column).Has(salesWords) || hasCurrency(table, column) || table.Mostly(column, endsInCents.Match) {
		return true
	}
	return slices.ContainsFunc(table.Values(column), endsInFraction.Match) && 2*pricesIn(table, column).share() > 1
}

func hasCurrency(table *columns.Table, column int) bool {
	hasSign := func(text []byte) bool { return notation.LooksLikeMoney(text) && !notation.LooksLikeNumber(text) }
	return notation.IsCurrency(table.Note(column)) || table.Mostly(column, hasSign)
}

// meritAsRevenue prefers a header of money, then money that is another column's less a discount, then money that grows
// with the scoops, and last the largest sum, since a cost and a tax are smaller than what was taken.
func meritAsRevenue(table *columns.Table, column int) float64 {
	sum := magnitude(table, column)
	return 4*columns.Point(table.Heading(column).Has(moneyWords)) +
		2*columns.Point(isAfterDiscount(table, column)) +
		columns.Point(pricesIn(table, column).provesRowMoney()) +
		sum/(sum+1)
}

// isAfterDiscount reports whether a column is another less a third, which is a discount since it is mostly zero.
// Most sales have a cost and a tax.
func isAfterDiscount(table *columns.Table, net int) bool {
	others := table.Unread(func(column int) bool { return column != net && table.Mostly(column, isMoney) })
	for _, discount := range others {
		off := table.Figures(discount)
		given := slices.DeleteFunc(slices.Clone(off), func(f float64) bool { return f == 0 || math.IsNaN(f) })
		if len(given) == 0 || 2*len(given) > len(off) {
			continue
		}
		isGross := func(gross int) bool { return differBy(table.Figures(gross), table.Figures(net), off) }
		if magnitude(table, discount) < magnitude(table, net) && slices.ContainsFunc(others, isGross) {
			return true
		}
	}
	return false
}

// differBy reports whether each gross figure is the net one and a discount, which has either sign or is blank.
func differBy(gross, net, discounts []float64) bool {
	for i, discount := range discounts {
		if math.IsNaN(discount) {
			discount = 0
		}
		if !math.IsNaN(net[i]) && !isNear(math.Abs(gross[i])-math.Abs(net[i]), math.Abs(discount)) {
			return false
		}
	}
	return true
}

// mayKeepPrices holds unless the sample has enough pairs to show that no item keeps a price in a column.
var mayKeepPrices = columns.Check{Holds: func(table *columns.Table, column int) bool {
	prices := pricesIn(table, column)
	return prices.pairs < fewestProofs || prices.kept > 0
}}

// isOnlyMoney holds for the one column that has a currency, if it is the scoops times a price.
var isOnlyMoney = columns.Check{
	Says: "no other column has a currency, and each item keeps its price",
	Holds: func(table *columns.Table, column int) bool {
		if !hasCurrency(table, column) {
			return false
		}
		for other := range len(table.Header) - table.View.Parts {
			if other != column && hasCurrency(table, other) {
				return false
			}
		}
		return pricesIn(table, column).provesRowMoney()
	},
}
