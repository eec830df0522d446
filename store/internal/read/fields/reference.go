package fields

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
)

// This file chooses the column of a row's reference: a receipt, or an activity's id. Its header is mostly a thing and a
// number word, as in "Order ID" and "No. of bill".

var (
	numberWords = language.About("number words")
	// numberFillers may stand between the two, and are passed over.
	numberFillers = language.About("number fillers")

	saleThings    = language.About("receipt", "receipt numbered")
	workoutThings = language.About("workout numbered")
	// receiptHeaders are the things that head a receipt even without a number word.
	receiptHeaders = language.About("receipt")
)

// receiptRules take Shopify's order number, or else a column like "Order ID", or else one like "Order", or else one
// like "Sales Receipt No".
var receiptRules = []columns.Rule{
	referenceRule(
		columns.Where("", func(header string) bool { return header == "Name" }),
		columns.ValuesAre("numbers of orders", isShopifyOrder),
	),
	referenceRule(numbered(saleThings)),
	referenceRule(columns.Known(receiptHeaders), columns.ValuesAre("codes", isReferenceCode)),
	referenceRule(columns.Wording{
		Needs:  []language.Clues{language.CluesAbout("receipt"), language.CluesAbout("number words")},
		Allows: language.CluesAbout("sale words"),
	}.Nominate, columns.ValuesAre("codes", isReferenceCode)),
}

// activityRules take a column like "Activity ID", or else one like "ID". A number that several workouts share is that
// of their type or their runner.
var activityRules = []columns.Rule{
	referenceRule(numbered(workoutThings), doNotRepeat),
	referenceRule(columns.Known(numberWords), columns.ValuesAre("long codes", isLongCode), doNotCountRows, doNotRepeat),
}

var (
	doNotRepeat    = unless((*columns.Table).Repeats)
	doNotCountRows = unless((*columns.Table).CountsRows)
)

// referenceRule returns a rule for a column that has values which a spreadsheet has not rounded to 1.23E+17.
func referenceRule(header columns.HeaderTest, more ...columns.Check) columns.Rule {
	areIntact := columns.Check{Holds: func(t *columns.Table, column int) bool {
		return t.Mostly(column, func(b []byte) bool { return !notation.HasLostDigits(b) })
	}}
	return columns.Rule{Header: header, Values: append(more, areIntact), IfTied: columns.TakeFirst}
}

// isReference reports whether a header is that of a receipt or a workout, with or without a number word.
func isReference(header string) bool {
	_, isNumbered := parseNumberedHeader(header, saleThings)
	return isNumbered || saleThings.Has(header) || workoutThings.Has(header)
}

// numberedHeader is a header of a thing and a number word. It holds the place of each in its list, from 1.
type numberedHeader struct{ thing, number int }

// numbered nominates the headers that are one of some things and a number word. Those of the best thing come first, and
// among them those of the best number word.
func numbered(things language.List) columns.HeaderTest {
	return func(h columns.Heading) columns.Nomination {
		header, ok := parseNumberedHeader(h.Text, things)
		if !ok {
			return columns.Nomination{}
		}
		// No list has as many words as this, so the thing decides first.
		const placesPerThing = 1 << 16
		return columns.Nomination{Place: header.thing*placesPerThing + header.number, Why: columns.KnownHeader}
	}
}

// parseNumberedHeader splits a header into a thing and a number word, in either order. It tries a cut at every letter,
// since German writes the two as one word: Belegnummer. If several cuts fit, the last wins.
func parseNumberedHeader(text string, things language.List) (header numberedHeader, ok bool) {
	words := slices.DeleteFunc(columns.Words(text), numberFillers.Has)
	folded := language.Fold(strings.Join(words, ""))
	for cut := range folded {
		left, right := folded[:cut], folded[cut:]
		for _, candidate := range [...]numberedHeader{
			{thing: things.PlaceOfFolded(left), number: numberWords.PlaceOfFolded(right)},
			{thing: things.PlaceOfFolded(right), number: numberWords.PlaceOfFolded(left)},
		} {
			if candidate.thing > 0 && candidate.number > 0 {
				header = candidate
			}
		}
	}
	return header, header.thing > 0
}

// isReferenceCode tells a number or a code from a word, an amount of money or a time.
func isReferenceCode(b []byte) bool {
	return bytes.ContainsAny(b, "0123456789") && !strings.ContainsAny(cell.PlainCode(string(b)), ".,:")
}

// minActivityID is the length of the shortest code that is taken for an activity's id under a bare ID or No. A shorter
// one numbers the row or the runner.
const minActivityID = 6

func isLongCode(b []byte) bool { return len(b) >= minActivityID && isReferenceCode(b) }

// isShopifyOrder reports whether a cell is like #1001.
func isShopifyOrder(b []byte) bool { return bytes.HasPrefix(b, []byte("#")) && isReferenceCode(b) }
