package dataset

import (
	"slices"
	"strings"
)

// The headers here are in lower case, without spaces or punctuation. They decide a record's
// mark, which is stored, so they are kept apart from the words of package language, which grow.

// ClockHeaders head a time of day that stands apart from its date.
var ClockHeaders = []string{"time", "starttime", "saletime", "transactiontime", "ordertime", "время", "час", "uhrzeit", "zeit", "heure", "hora", "ora", "tijd"}

var (
	// numbered lists the things that get one number each.
	numbered = strings.Fields(`receipt invoice order transaction ticket bill check sale payment activity workout
		чек чека заказ заказа beleg bon rechnung facture commande factura pedido recibo scontrino ordine`)
	numberWords = []string{"id", "no", "number", "num", "nr", "nummer", "numero", "uuid", "guid", "ref", "номер"}
)

// IDRank is how surely a header is that of numbers which identify a row.
type IDRank int

// The ranks.
const (
	NoID IDRank = iota
	// VagueID says only that the column holds numbers.
	VagueID
	// NamedID says what they number, such as receipts.
	NamedID
)

// RankID ranks a header. A customer's or a shop's id does not identify a row.
func RankID(header string) IDRank {
	if slices.Contains(numberWords, header) {
		return VagueID
	}
	for _, word := range numberWords {
		if slices.Contains(numbered, strings.TrimSuffix(header, word)) || slices.Contains(numbered, strings.TrimPrefix(header, word)) {
			return NamedID
		}
	}
	return NoID
}
