package fields

import (
	"slices"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/subtotals"
	"github.com/tally/tally/store/internal/read/watch"
)

// This file recognises a table that has a column of amounts for each day, or for each sport. Package till recognises
// one with a column for each flavor. That is harder, since any word may be a flavor.

// fewestAcross is how many such columns it takes. One is just a column of amounts.
const fewestAcross = 2

// datesAcross returns the function that finds a column for each day, in a table that lacks a field's amounts.
func datesAcross(amount string) func(*columns.Table, []string) *columns.Across {
	return func(t *columns.Table, missing []string) *columns.Across {
		run := runOf(t, t.IsDated)
		if run == nil || !slices.Contains(missing, amount) {
			return nil
		}
		return &columns.Across{Columns: run, Amount: amount, Headers: "date"}
	}
}

// diaryAcross finds a column for each day or, in a diary that has no column of types, for each sport.
func diaryAcross(t *columns.Table, missing []string) *columns.Across {
	if dates := datesAcross("distance")(t, missing); dates != nil {
		return dates
	}
	run := runOf(t, func(column int) bool {
		name, _ := t.WithoutUnit(column)
		return language.Sport(name) != ""
	})
	if run == nil || !slices.Contains(missing, "type") {
		return nil
	}
	return &columns.Across{Columns: run, Amount: "distance", Headers: "type"}
}

// runOf returns the columns from the first whose header is of some kind to the last. It returns nil unless they all
// hold amounts, and any others among them are totals.
func runOf(t *columns.Table, isOfKind func(column int) bool) (run []int) {
	var ofKind []int
	for column := range t.Header {
		if isOfKind(column) {
			ofKind = append(ofKind, column)
		}
	}
	if len(ofKind) < fewestAcross {
		return nil
	}
	for column := ofKind[0]; column <= ofKind[len(ofKind)-1]; column++ {
		belongs := isOfKind(column) || subtotals.IsBareLabel(t.Header[column])
		// A count looks like a distance with no unit. Money and durations do not.
		holdsAmounts := t.Values(column) == nil || t.Mostly(column, watch.LooksLikeDistance)
		if !belongs || !holdsAmounts {
			return nil
		}
		run = append(run, column)
	}
	return run
}
