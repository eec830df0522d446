package till

import (
	"slices"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/subtotals"
	"github.com/tally/tally/store/problem"
)

// fewestAcross is how many columns of counts must stand together to be taken for flavors. One is just a quantity.
const fewestAcross = 2

// plainMoneyHeaders head columns that are no flavors, even if their numbers are whole.
var plainMoneyHeaders = language.About("net sales", "line total", "total", "gross sales", "price")

// figureWords show that a column holds a figure about the sales, such as their discounts, and counts no flavor.
var figureWords = language.CluesAbout("not revenue", "not sold", "sales words", "money words", "quantity words")

// namesAnotherThing knows headers such as "Place" and "Notes". A column that is blank in the sample may count a flavor,
// but not under one of those.
var namesAnotherThing = columns.Wording{
	Needs: []language.Clues{language.CluesAbout("place words", "details", "other people")},
}.Nominate

// SuggestAcross returns the remedy for a table that lacks some fields and seems to have a column for each flavor.
// For any other it returns nil.
func SuggestAcross(table *columns.Table, missing []string) []problem.Remedy {
	hasHeader := table.HeaderRow != nil || table.View.Named
	// With a column of quantities, the other numbers are figures about those sales.
	if !hasHeader || !slices.Contains(missing, "flavor") || !slices.Contains(missing, "scoops") {
		return nil
	}
	flavors := longestRun(table, countColumns(table))
	isBlank := func(column int) bool { return table.Values(column) == nil }
	if len(slices.DeleteFunc(slices.Clone(flavors), isBlank)) < fewestAcross {
		return nil
	}
	first, last := table.FlagName(flavors[0]), table.FlagName(flavors[len(flavors)-1])
	remedy := problem.Choice("if there is a column for each flavor", "across", first+".."+last)
	if slices.Contains(missing, "kiosk") {
		remedy.Flags = append(remedy.Flags, problem.Flag{Name: "set", Value: "kiosk=NAME"})
	}
	return []problem.Remedy{remedy}
}

// countColumns returns the unread columns that could each count a flavor. They may be blank.
func countColumns(table *columns.Table) []int {
	money := table.Headed(plainMoneyHeaders)
	return table.Unread(func(column int) bool {
		header := table.Header[column]
		namesAFigure := slices.Contains(money, column) || table.Heading(column).Has(figureWords)
		if header == "" || subtotals.IsBareLabel(header) || namesAFigure || notation.NamesPeriod(header) {
			return false
		}
		if table.Values(column) == nil {
			return namesAnotherThing(table.Heading(column)).Place == 0
		}
		return table.Mostly(column, isCount)
	})
}

func isCount(text []byte) bool {
	_, err := new(notation.Numbers).ReadCount(notation.NoLine, text, false)
	return err == nil
}

// longestRun returns the most of some columns that stand side by side and are not all blank.
func longestRun(table *columns.Table, ascending []int) (longest []int) {
	start := 0
	hasValues := false
	for i, column := range ascending {
		if i > 0 && column != ascending[i-1]+1 {
			start = i
			hasValues = false
		}
		hasValues = hasValues || table.Values(column) != nil
		if run := ascending[start : i+1]; hasValues && len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}
