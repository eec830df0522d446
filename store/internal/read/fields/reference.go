package fields

import (
	"bytes"
	"cmp"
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

// chooseReceipt takes Shopify's order number, or else a column like "Order ID", or else one like "Order".
func chooseReceipt(t *columns.Table, _ []int) ([]int, error) {
	shopify := t.Unread(func(column int) bool {
		return t.Header[column] == "Name" && t.Mostly(column, isShopifyOrder)
	})
	thingAlone := only(t.Headed(receiptHeaders), func(column int) bool { return t.Mostly(column, isCode) })
	return firstUsable(t, slices.Concat(shopify, numberedColumns(t, saleThings), thingAlone)), nil
}

// chooseActivityID takes a column like "Activity ID", or else one like "ID".
func chooseActivityID(t *columns.Table, _ []int) ([]int, error) {
	numberAlone := only(t.Headed(numberWords), func(column int) bool {
		return !t.CountsRows(column) && t.Mostly(column, isLongCode)
	})
	candidates := slices.Concat(numberedColumns(t, workoutThings), numberAlone)
	// A number that several workouts share is that of their type or their runner.
	distinct := only(candidates, func(column int) bool { return !t.Repeats(column) })
	return firstUsable(t, distinct), nil
}

// firstUsable returns the first of some columns that has values which a spreadsheet has not rounded to 1.23E+17.
func firstUsable(t *columns.Table, candidates []int) []int {
	isIntact := func(b []byte) bool { return !notation.IsRounded(b) }
	return first(candidates, func(column int) bool { return t.Mostly(column, isIntact) })
}

// numberedHeader is a header of a thing and a number word. It holds the place of each in its list, from 1.
type numberedHeader struct{ thing, number int }

// numberedColumns returns the unread columns whose header is one of some things and a number word. Those of the best
// thing come first, and among them those of the best number word.
func numberedColumns(t *columns.Table, things language.List) []int {
	headers := map[int]numberedHeader{}
	found := t.Unread(func(column int) bool {
		header, ok := parseNumberedHeader(t.Header[column], things)
		headers[column] = header
		return ok
	})
	slices.SortStableFunc(found, func(a, b int) int {
		return cmp.Or(headers[a].thing-headers[b].thing, headers[a].number-headers[b].number)
	})
	return found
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

// isCode tells a number or a code from a word, an amount of money or a time.
func isCode(b []byte) bool {
	return bytes.ContainsAny(b, "0123456789") && !strings.ContainsAny(cell.PlainCode(string(b)), ".,:")
}

// minActivityID is the shortest code that counts under a bare ID or No. A shorter one is that of the row or the runner.
const minActivityID = 6

func isLongCode(b []byte) bool { return len(b) >= minActivityID && isCode(b) }

// isShopifyOrder reports whether a cell is like #1001.
func isShopifyOrder(b []byte) bool { return bytes.HasPrefix(b, []byte("#")) && isCode(b) }
