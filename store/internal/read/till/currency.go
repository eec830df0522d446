package till

import (
	"slices"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
)

var currencyHeaders = language.About("currency headers")

// hasThreeDecimals reports whether a column of money is in a currency such as KWD, by its own header or by a column of
// currencies.
func hasThreeDecimals(table *columns.Table, money int) bool {
	names := append(columns.Words(table.Header[money]), table.Note(money))
	if slices.ContainsFunc(names, notation.HasThreeDecimals) {
		return true
	}
	column := slices.IndexFunc(table.Header, currencyHeaders.Has)
	namesSuch := func(code []byte) bool { return notation.HasThreeDecimals(string(code)) }
	return column >= 0 && table.Mostly(column, namesSuch)
}

var centWords = language.About("cent words")

// isInCents reports whether a column's header is like amount_cents, and its values have no fractions.
func isInCents(table *columns.Table, money int) bool {
	saysCents := slices.ContainsFunc(columns.Words(table.Header[money]), centWords.Has)
	return saysCents && !slices.ContainsFunc(table.Figures(money), hasFraction)
}
