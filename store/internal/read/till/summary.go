package till

import (
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/peek"
)

var (
	refundedItemsHeaders = language.About("refunded items")
	netWords             = language.About("net")
)

// RefundedItems returns the column whose numbers are to be subtracted from the quantity, or -1.
// A quantity that a flag maps is taken as it stands.
func RefundedItems(table *columns.Table, peeker *peek.Peeker) int {
	column := findRefundedItems(table, peeker)
	if column >= 0 && table.Origin("scoops").Flagged && !table.IsUnrevised {
		table.Revisions.KeepsRefunds = true
		return -1
	}
	return column
}

// findRefundedItems returns the column that counts each record's refunded items, or -1.
// Only a summary has one, where a record stands for many sales.
func findRefundedItems(table *columns.Table, peeker *peek.Peeker) int {
	quantity := table.Origin("scoops").Columns
	if len(quantity) != 1 || table.AcrossField != "" {
		return -1
	}
	isAlreadyNet := slices.ContainsFunc(columns.Words(table.Header[quantity[0]]), netWords.Has)
	if isAlreadyNet {
		return -1
	}
	if named := table.Headed(refundedItemsHeaders); named != nil {
		return named[0]
	}
	// Under a bare "Returned" there may as well be money, or a yes or no.
	for _, column := range table.Headed(refundedWords) {
		if countsRefunds(table, peeker, column) {
			return column
		}
	}
	return -1
}

// countsRefunds reports whether the first records are those of a summary, and a column could count their refunds.
func countsRefunds(table *columns.Table, peeker *peek.Peeker, column int) bool {
	isQuestion := strings.HasSuffix(table.Header[column], "?")
	hasAny := slices.ContainsFunc(table.Values(column), func(text []byte) bool { return string(text) != "0" })
	if isQuestion || !hasAny || slices.ContainsFunc(table.Sample, peeker.HasIdentifiers) {
		return false
	}
	for _, r := range table.Sample {
		text := cell.Trim(r.Cell(column))
		if len(text) == 0 {
			continue
		}
		refunded, isWhole := cell.Digits(text)
		sold, _ := peeker.Amount(r)
		if !isWhole || refunded > sold/peek.One {
			return false
		}
	}
	return true
}
