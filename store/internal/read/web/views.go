package web

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/problem"
)

// checkViews refuses a report whose views no header names, although a column plainly holds them.
func checkViews(table *columns.Table) error {
	likely := table.Guess("views").Columns
	if likely == nil {
		return nil
	}
	return &problem.Problem{
		Line:  table.HeaderLine(),
		Cause: fmt.Sprintf("no header names the views, and %s seems to hold them", table.Label(likely[0])),
		Remedies: []problem.Remedy{
			columns.MapChoice("if it does", "views", likely[0]),
			problem.Choice("if each row is one view", "set", "views=1"),
		},
	}
}

// commonStatuses are the numbers that mark a column as one of statuses, whatever its header.
var commonStatuses = []int64{200, 206, 301, 302, 304, 403, 404, 500}

// IsCommonStatus reports whether a trimmed cell is one of the statuses that a server most often answers with.
func IsCommonStatus(text []byte) bool { return slices.Contains(commonStatuses, statusCode(text)) }
