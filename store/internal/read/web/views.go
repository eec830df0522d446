package web

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

var viewClues, otherNumbers = language.About("view clues"), language.About("other numbers")

// checkViews refuses a report whose views no header names, although a column plainly holds them.
func checkViews(t *columns.Table) error {
	if views := t.Origin("views"); views.Flagged || views.IsGiven() {
		return nil
	}
	likely := t.Unread(func(column int) bool {
		words := columns.Words(t.Header[column])
		if slices.ContainsFunc(words, otherNumbers.Has) && !slices.ContainsFunc(words, viewClues.Has) || !t.Mostly(column, isCount) {
			return false
		}
		return viewClues.Within(t.Header[column]) || isSummary(t) && !t.CountsRows(column) && !t.Mostly(column, isCommonStatus)
	})
	if likely == nil {
		return nil
	}
	return &input.Error{
		Line:     t.HeaderLine(),
		Cause:    fmt.Sprintf("no header names the views, and %s seems to hold them", t.Label(likely[0])),
		Remedies: []problem.Remedy{columns.MapWay("if it does, add", "views", likely[0]), problem.WithFlag("if each row is one view, add", "set", "views=1")},
	}
}

func isCount(b []byte) bool {
	n, err := (&cell.Numbers{Grouped: true}).ReadCount(0, b, false)
	return err == nil && n >= 0
}

func isCommonStatus(b []byte) bool {
	return slices.Contains([]int64{200, 206, 301, 302, 304, 403, 404, 500}, statusCode(b))
}

// isSummary reports whether the rows seem to sum visits rather than list them:
// there are several, none has the page and day of another, and none has a time of day.
func isSummary(t *columns.Table) bool {
	seen, date := map[string]bool{}, t.Origin("date")
	for _, r := range t.Sample {
		seen[string(t.Origin("page_code").Text(r))+"\x00"+string(date.Text(r))] = true
	}
	return len(seen) > 1 && len(seen) == len(t.Sample) && !t.HasTimes(date) && t.Origin("time").Columns == nil
}
