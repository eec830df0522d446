package subtotals

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/problem"
)

// skippedNotes tells of the subtotals on some lines.
func skippedNotes(lines []int) []problem.Problem {
	switch len(lines) {
	case 0:
		return nil
	case 1:
		return []problem.Problem{{Line: lines[0], Cause: "skipped a totals row"}}
	}
	cause := fmt.Sprintf("skipped %d totals rows, of which this is the first", len(lines))
	return []problem.Problem{{Line: slices.Min(lines), Cause: cause}}
}

// proseNotes tells of the text on some lines, which are in order.
func proseNotes(lines []int) []problem.Problem {
	if len(lines) == 0 {
		return nil
	}
	cause := "skipped " + problem.Plural(int64(len(lines)), "line") + " of text below the totals"
	return []problem.Problem{{Line: lines[0], Cause: cause}}
}

// storedNote tells of a candidate that was stored. header names the column of its label for a flag.
func storedNote(c candidate, header string) problem.Problem {
	const cause = "%q is labelled as a total, but is not the sum of the rows beside it, and so was stored"
	return problem.Problem{
		Line:     c.line,
		Cause:    fmt.Sprintf(cause, c.label),
		Remedies: []problem.Remedy{problem.WithFlag("if it is a total, add", "where", header+"!="+c.label)},
	}
}
