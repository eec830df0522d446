package subtotals

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/problem"
)

// skippedNotes tells of the records of one kind on some lines.
func skippedNotes(lines []int, kind string) []problem.Problem {
	switch len(lines) {
	case 0:
		return nil
	case 1:
		return []problem.Problem{{Line: lines[0], Cause: "skipped a " + kind}}
	}
	cause := fmt.Sprintf("skipped %d %ss, of which this is the first", len(lines), kind)
	return []problem.Problem{{Line: slices.Min(lines), Cause: cause}}
}

// proseNotes tells of the text on some lines, which are in order.
func proseNotes(lines []int) []problem.Problem {
	if len(lines) == 0 {
		return nil
	}
	cause := "skipped " + problem.Plural(len(lines), "line") + " of text below the totals"
	return []problem.Problem{{Line: lines[0], Cause: cause}}
}

// storedNote tells of a candidate that was stored. header names the column of its label for a flag.
func storedNote(c candidate, header string) problem.Problem {
	const cause = "%q is labelled as a total, but is not the sum of the rows beside it, and so was stored"
	return problem.Problem{
		Line:     c.line,
		Cause:    fmt.Sprintf(cause, c.label),
		Remedies: []problem.Remedy{problem.Choice("if it is a total", "where", header+"!="+c.label)},
	}
}

// indentNotes tells of a record that stands like the totals of its table, and was stored. The line is 0 for none.
func indentNotes(line int) []problem.Problem {
	if line == 0 {
		return nil
	}
	return []problem.Problem{{
		Line:  line,
		Cause: "this row stands above indented rows as the totals do, but is not their sum, and so was stored",
		Hint:  "if it is a total, correct it or leave it out with --where",
	}}
}
