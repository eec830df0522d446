package web

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/problem"
)

var (
	viewWords        = language.About("view clues")
	otherNumberWords = language.About("other numbers")
)

// commonStatuses are the numbers that mark a column as one of statuses, whatever its header.
var commonStatuses = []int64{200, 206, 301, 302, 304, 403, 404, 500}

// checkViews refuses a report whose views no header names, although a column plainly holds them.
func checkViews(table *columns.Table) error {
	if views := table.Origin("views"); views.Flagged || views.IsGiven() {
		return nil
	}
	likely := table.Unread(func(column int) bool { return seemsToHoldViews(table, column) })
	if likely == nil {
		return nil
	}
	return &problem.Problem{
		Line:  table.HeaderLine(),
		Cause: fmt.Sprintf("no header names the views, and %s seems to hold them", table.Label(likely[0])),
		Remedies: []problem.Remedy{
			columns.MapRemedy("if it does, add", "views", likely[0]),
			problem.WithFlag("if each row is one view, add", "set", "views=1"),
		},
	}
}

func seemsToHoldViews(table *columns.Table, column int) bool {
	header := table.Header[column]
	words := columns.Words(header)
	namesOtherNumbers := slices.ContainsFunc(words, otherNumberWords.Has) && !slices.ContainsFunc(words, viewWords.Has)
	if namesOtherNumbers || !table.Mostly(column, isCount) {
		return false
	}
	if viewWords.OccursIn(header) {
		return true
	}
	return isSummary(table) && !table.CountsRows(column) && !table.Mostly(column, isCommonStatus)
}

func isCount(text []byte) bool {
	numbers := notation.Numbers{Grouped: true}
	n, err := numbers.ReadCount(0, text, false)
	return err == nil && n >= 0
}

func isCommonStatus(text []byte) bool { return slices.Contains(commonStatuses, statusCode(text)) }

// isSummary reports whether the first records seem to sum visits rather than list them:
// there are several, none has the page and day of another, and none has a time of day.
func isSummary(table *columns.Table) bool {
	page := table.Origin("page_code")
	date := table.Origin("date")
	seen := map[string]bool{}
	for _, r := range table.Sample {
		key := string(page.Text(r)) + "\x00" + string(date.Text(r))
		if seen[key] {
			return false
		}
		seen[key] = true
	}
	hasTimes := table.HasTimes(date) || table.Origin("time").Columns != nil
	return len(seen) > 1 && !hasTimes
}
