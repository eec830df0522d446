package till

import (
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
)

// MeritAsItem says how likely a column of words is to name what was sold. An item keeps its price better than its
// category or its seller does, and there are more items than either.
func MeritAsItem(table *columns.Table, column int) float64 {
	distinct := table.Distinct(column)
	earlier := table.EarlierWithSame(column)
	best := 0.0
	for _, money := range moneyColumns(table) {
		if prices := comparePairs(earlier, quantitiesOf(table), table.Figures(money)); distinct > 1 {
			best = max(best, prices.share())
		}
	}
	// In a summary no item stands twice, and so no price can be kept.
	isSummary := distinct == len(table.Values(column))
	if isSummary {
		best = max(best, summaryMerit)
	}
	return best + float64(distinct)/float64(len(table.Sample)+1)/distinctShare
}

const (
	// summaryMerit puts a column whose words all differ ahead of a category, which keeps under half of its prices.
	summaryMerit = 0.5
	// distinctShare makes the variety of a column count for little beside its prices.
	distinctShare = 4
)

var codes = language.CluesAbout("code words", "time words")

// moneyColumns returns the unread columns that could hold prices. One that never varies shows nothing.
func moneyColumns(table *columns.Table) []int {
	return table.Unread(func(column int) bool {
		return !table.Heading(column).Has(codes) && table.Distinct(column) > 1 && table.Mostly(column, isMoney)
	})
}
