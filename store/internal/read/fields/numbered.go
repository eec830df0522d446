package fields

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
)

// This file chooses the column of a row's receipt or id.

var (
	numberWords, numberFillers = words("number words"), words("number fillers")
	receipts, numberedReceipts = words("receipt"), words("receipt", "receipt numbered")
	workouts                   = words("workout numbered")
)

func chooseReceipt(t *columns.Table, _ []int) ([]int, error) {
	// Shopify heads its orders' numbers as Name, and writes them as #1001.
	hashed := t.Unread(func(column int) bool { return t.Header[column] == "Name" && t.Mostly(column, isHashed) })
	alone := slices.DeleteFunc(t.Headed(receipts), func(column int) bool { return !t.Mostly(column, isCode) })
	return firstFilled(t, slices.Concat(hashed, numbered(t, numberedReceipts), alone)), nil
}

func chooseActivityID(t *columns.Table, _ []int) ([]int, error) {
	// Under a bare Id or No, a short number is that of the row or the runner.
	bare := slices.DeleteFunc(t.Headed(numberWords), func(column int) bool {
		return t.CountsRows(column) || !t.Mostly(column, func(b []byte) bool { return isCode(b) && len(b) > 5 })
	})
	// A number that several workouts share is that of their type or their runner.
	return firstFilled(t, slices.DeleteFunc(append(numbered(t, workouts), bare...), t.Repeats)), nil
}

// numbered returns the columns whose header is one of some things and a word for a number, the best first.
func numbered(t *columns.Table, things language.List) []int {
	places := map[int]int{}
	found := t.Unread(func(column int) bool {
		header := language.Fold(strings.Join(slices.DeleteFunc(columns.Words(t.Header[column]), numberFillers.Has), ""))
		for cut := range header {
			first, second := header[:cut], header[cut:]
			for range 2 {
				if thing, number := things.PlaceOfFolded(first), numberWords.PlaceOfFolded(second); thing > 0 && number > 0 {
					places[column] = thing<<10 + number
				}
				first, second = second, first
			}
		}
		return places[column] > 0
	})
	slices.SortStableFunc(found, func(a, b int) int { return places[a] - places[b] })
	return found
}

// firstFilled returns the first column that has values, other than those that a spreadsheet has rounded.
func firstFilled(t *columns.Table, candidates []int) []int {
	for _, column := range candidates {
		if t.Mostly(column, func(b []byte) bool { return !cell.IsRounded(b) }) {
			return []int{column}
		}
	}
	return nil
}

// isCode tells a number or a code from an amount of money, a date or a time.
func isCode(b []byte) bool {
	return bytes.ContainsAny(b, "0123456789") && !strings.ContainsAny(cell.PlainCode(string(b)), ".,:")
}

func isHashed(b []byte) bool { return b[0] == '#' && isCode(b) }
